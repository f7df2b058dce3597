"""Everything that decides a battle: two players and the settings."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

import attrs

from gamerules import GameRulesError, LimitError
from gamerules.plumbing.documents import as_fraction
from gamerules.plumbing.names import Choice
from gamerules.plumbing.text import show
from gamerules.plumbing.validators import Bounded
from minicon_sim.limits import MAX_FIGURE, MAX_LINEUP, MAX_ROUNDS
from minicon_sim.model.fields import Length, tuple_of
from minicon_sim.model.minicons import Minicon

MATCH_VERSION = 1
LINEUP_LENGTH = Length(MAX_LINEUP)


class Side(Choice):
    """A player's role. The attacker is the one who asked for the match."""

    ATTACKER = "attacker"
    DEFENDER = "defender"

    @property
    def other(self) -> "Side":
        """The opposing side."""
        return Side.DEFENDER if self is Side.ATTACKER else Side.ATTACKER


def _as_multiplier(value: Fraction | float | str) -> Fraction:
    multiplier = as_fraction(value)
    if multiplier <= 0:
        raise GameRulesError(f"type_multiplier must be above 0, not {show(value)}")
    if max(multiplier.as_integer_ratio()) > MAX_FIGURE:
        raise LimitError(f"type_multiplier has a term past the limit of {MAX_FIGURE:,}")
    return multiplier


@attrs.frozen(kw_only=True, cache_hash=True)
class Settings:
    """The numbers that a game may tune. The multiplier is exact: `1.2` and `"6/5"` are equal."""

    type_multiplier: Fraction = attrs.field(default=Fraction(6, 5), converter=_as_multiplier)
    round_limit: int = attrs.field(default=100, validator=Bounded(1, limit=MAX_ROUNDS))

    def to_json(self) -> dict[str, Any]:
        """Return the settings as a match file holds them."""
        return {"type_multiplier": str(self.type_multiplier), "round_limit": self.round_limit}


DEFAULT_SETTINGS = Settings()


def as_lineup(lineup: Iterable[Minicon]) -> tuple[Minicon, ...]:
    return tuple_of(Minicon, lineup, "lineup")


@attrs.frozen
class Player:
    """A lineup, front first, and the trophies that decide who begins with priority."""

    lineup: tuple[Minicon, ...] = attrs.field(converter=as_lineup, validator=LINEUP_LENGTH)
    trophies: int = attrs.field(default=0, validator=Bounded(0, limit=MAX_FIGURE))

    def to_json(self) -> dict[str, Any]:
        """Return the player as a match file holds one."""
        return {"trophies": self.trophies, "lineup": [each.to_json() for each in self.lineup]}


def _as_player(player: Player | Iterable[Minicon]) -> Player:
    return player if isinstance(player, Player) else Player(player)


@attrs.frozen
class Match:
    """Two players, ready to fight. A bare lineup stands for a player with no trophies."""

    attacker: Player = attrs.field(converter=_as_player)
    defender: Player = attrs.field(converter=_as_player)
    settings: Settings = attrs.field(
        default=DEFAULT_SETTINGS, kw_only=True, validator=attrs.validators.instance_of(Settings)
    )

    @property
    def priority(self) -> Side:
        """The side that begins with priority: the one with fewer trophies, or else the attacker."""
        return Side.DEFENDER if self.defender.trophies < self.attacker.trophies else Side.ATTACKER

    def to_json(self) -> dict[str, Any]:
        """Return the match as its file holds it."""
        return {
            "version": MATCH_VERSION,
            "attacker": self.attacker.to_json(),
            "defender": self.defender.to_json(),
            "settings": self.settings.to_json(),
        }
