"""Requirement trees: all-of, any-of and not, over leaves that a game defines.

>>> bow = Spend("wood") & Spend("arrow", 3)
>>> outcomes(bow, Counts(wood=2, arrow=3))
(Counts({'wood': 1}),)
>>> describe(unmet(bow, Counts(wood=1)))
'3 arrow'
"""

from gamerules.requirements.counts import Counts, Has, Spend
from gamerules.requirements.evaluation import (
    best_outcome,
    first_outcome,
    outcomes,
    predicate,
    unmet,
)
from gamerules.requirements.tree import AllOf, AnyOf, Condition, Leaf, Named, Not, Requirement
from gamerules.requirements.words import describe

__all__ = [
    "AllOf",
    "AnyOf",
    "Condition",
    "Counts",
    "Has",
    "Leaf",
    "Named",
    "Not",
    "Requirement",
    "Spend",
    "best_outcome",
    "describe",
    "first_outcome",
    "outcomes",
    "predicate",
    "unmet",
]
