"""Everything that decides a battle: two players and the settings."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

import attrs

from gamerules import GameRulesError, UnknownNameError
from gamerules.plumbing.names import Choice, suggestion
from gamerules.plumbing.plain import Plain, pick
from gamerules.plumbing.text import show
from gamerules.plumbing.validators import Bounded
from minicon_sim.limits import MAX_FIGURE, MAX_LINEUP, MAX_ROUNDS
from minicon_sim.model.fields import Length, tuple_of
from minicon_sim.model.minicons import Minicon, family
from minicon_sim.model.types import TypeChart, arcadia_chart, as_chart, as_multiplier

MATCH_VERSION = 2
LINEUP_LENGTH = Length(MAX_LINEUP)


class Side(Choice):
    """A player's role. The attacker is the one who asked for the match."""

    ATTACKER = "attacker"
    DEFENDER = "defender"

    @property
    def other(self) -> "Side":
        """The opposing side."""
        return Side.DEFENDER if self is Side.ATTACKER else Side.ATTACKER


def _as_strong(value: Fraction | float | str) -> Fraction:
    if not (multiplier := as_multiplier(value)):
        raise GameRulesError(f"type_multiplier must be above 0, not {show(value)}")
    return multiplier


@attrs.frozen(kw_only=True, cache_hash=True)
class Settings(Plain):
    """The rules that a game may set. A multiplier is exact: `1.2` and `"6/5"` are equal.

    `types` is a game's own chart, which replaces Arcadia's four types and their multiplier.
    """

    type_multiplier: Fraction = attrs.field(default=Fraction(6, 5), converter=_as_strong)
    round_limit: int = attrs.field(default=100, validator=Bounded(1, limit=MAX_ROUNDS))
    types: TypeChart | None = attrs.field(default=None, converter=as_chart)

    @property
    def chart(self) -> TypeChart:
        """The chart in force: `types`, or else Arcadia's."""
        return self.types or arcadia_chart(self.type_multiplier)

    def check_types(self, minicons: Iterable[Minicon]) -> None:
        """Raise unless the chart has the type of each minicon, and of all that they summon."""
        chart = self.chart
        for each in family(*minicons):
            if each.type not in chart:
                raise UnknownNameError(
                    f"{show(each.name)} has the unknown type {show(each.type)}"
                    f"{suggestion(each.type, chart)}"
                )


DEFAULT_SETTINGS = Settings()


def as_lineup(lineup: Iterable[Minicon]) -> tuple[Minicon, ...]:
    return tuple_of(Minicon, lineup, "lineup")


@attrs.frozen
class Player(Plain):
    """A lineup, front first, and the trophies that decide who begins with priority."""

    lineup: tuple[Minicon, ...] = attrs.field(converter=as_lineup, validator=LINEUP_LENGTH)
    trophies: int = attrs.field(default=0, validator=Bounded(0, limit=MAX_FIGURE))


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

    def __attrs_post_init__(self) -> None:
        self.settings.check_types(self.attacker.lineup + self.defender.lineup)

    @property
    def priority(self) -> Side:
        """The side that begins with priority: the one with fewer trophies, or else the attacker."""
        return Side.DEFENDER if self.defender.trophies < self.attacker.trophies else Side.ATTACKER

    def to_json(self) -> dict[str, Any]:
        """Return the match as its file holds it."""
        return {"version": MATCH_VERSION} | pick(self, "attacker", "defender", "settings")
