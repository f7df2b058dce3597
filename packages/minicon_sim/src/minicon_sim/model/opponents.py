"""Lineups that are met with some frequency."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any, Self

import attrs

from gamerules import GameRulesError
from gamerules.plumbing.documents import as_fraction
from gamerules.plumbing.plain import pick, plain
from gamerules.plumbing.text import printable, show
from minicon_sim.model.fields import BoundedOrNone
from minicon_sim.model.match import LINEUP_LENGTH, Settings, as_lineup
from minicon_sim.model.minicons import Minicon
from minicon_sim.model.roster import Roster

FIELD_VERSION = 2


def as_weight(value: Fraction | float | str) -> Fraction:
    if (weight := as_fraction(value)) < 0:
        raise GameRulesError(f"a weight must be at least 0, not {show(value)}")
    return weight


def names_of(lineup: Iterable[Minicon]) -> str:
    """Return a lineup as it is typed."""
    return printable(", ".join(minicon.name for minicon in lineup))


@attrs.frozen
class Opponent:
    """One lineup of a field. Its `weight` says how often it is met, beside the others.

    Its player's `trophies`, if they are known, decide who begins with priority.
    """

    lineup: tuple[Minicon, ...] = attrs.field(converter=as_lineup, validator=LINEUP_LENGTH)
    weight: Fraction = attrs.field(default=Fraction(1), converter=as_weight)
    trophies: int | None = attrs.field(default=None, kw_only=True, validator=BoundedOrNone(0))

    def to_json(self) -> dict[str, Any]:
        """Return the names and the weight, as a field file holds them."""
        return {"lineup": [minicon.name for minicon in self.lineup], "weight": float(self.weight)}

    def __str__(self) -> str:
        return names_of(self.lineup)


class Field(tuple[Opponent, ...]):
    """Opponents, with the `roster` and `settings` that they were found for, if that is known.

    `rules` are the lineup rules of that search, in words.
    """

    roster: Roster | None
    settings: Settings | None
    rules: str

    def __new__(
        cls,
        opponents: Iterable[Opponent],
        roster: Roster | None = None,
        settings: Settings | None = None,
        rules: str = "",
    ) -> Self:
        field = super().__new__(cls, opponents)
        field.roster, field.settings, field.rules = roster, settings, rules
        return field

    def to_json(self) -> dict[str, Any]:
        """Return the field as its file holds it. Only version 2 records what it was found for."""
        mix = {"mix": plain(tuple(self))}
        if self.roster is None or self.settings is None:
            return {"version": 1} | mix
        return {"version": FIELD_VERSION} | mix | pick(self, "rules", "settings", "roster")
