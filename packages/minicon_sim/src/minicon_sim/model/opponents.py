"""Lineups that are met with some frequency."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

import attrs

from gamerules import GameRulesError
from gamerules.plumbing.documents import as_fraction
from gamerules.plumbing.text import printable, show
from minicon_sim.model.match import LINEUP_LENGTH, as_lineup
from minicon_sim.model.minicons import Minicon


def _as_weight(value: Fraction | float | str) -> Fraction:
    if (weight := as_fraction(value)) < 0:
        raise GameRulesError(f"a weight must be at least 0, not {show(value)}")
    return weight


def names_of(lineup: Iterable[Minicon]) -> str:
    """Return a lineup as it is typed."""
    return printable(", ".join(minicon.name for minicon in lineup))


@attrs.frozen
class Opponent:
    """One lineup of a field. Its `weight` says how often it is met, beside the others."""

    lineup: tuple[Minicon, ...] = attrs.field(converter=as_lineup, validator=LINEUP_LENGTH)
    weight: Fraction = attrs.field(default=Fraction(1), converter=_as_weight)

    def to_json(self) -> dict[str, Any]:
        """Return the names and the weight, as a field file holds them."""
        return {"lineup": [minicon.name for minicon in self.lineup], "weight": float(self.weight)}

    def __str__(self) -> str:
        return names_of(self.lineup)
