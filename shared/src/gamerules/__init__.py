"""What the game packages share: requirement trees, a random generator and one error family."""

from gamerules.errors import (
    DocumentError,
    Fault,
    GameRulesError,
    LimitError,
    MissingExtraError,
    UnknownNameError,
)
from gamerules.intervals import Interval
from gamerules.rng import Rng

__all__ = [
    "DocumentError",
    "Fault",
    "GameRulesError",
    "Interval",
    "LimitError",
    "MissingExtraError",
    "Rng",
    "UnknownNameError",
]
