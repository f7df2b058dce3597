"""The minicons that a game offers."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

import attrs

from gamerules import GameRulesError
from gamerules.plumbing.documents import as_int
from gamerules.plumbing.names import Names, fold
from gamerules.plumbing.text import printable, show
from minicon_sim.limits import MAX_ROSTER
from minicon_sim.model.fields import Length, stated, tuple_of
from minicon_sim.model.game import Game
from minicon_sim.model.match import Match, Settings
from minicon_sim.model.minicons import Minicon

ROSTER_VERSION = 2
_ARCADIA_SIZE = 5

_LEVELLED = re.compile(r"(?P<name>.+)@(?P<level>[^@]*)")
T = TypeVar("T")


def split_level(name: str, known: Names[T]) -> tuple[T, int | None]:
    """Return what a name such as `Cinder` or `Cinder@3` stands for, and its level if it has one."""
    if isinstance(name, str) and known.get(name) is None and (at := _LEVELLED.fullmatch(name)):
        return known.find(at["name"].strip()), as_int(at["level"])
    return known.find(name), None


def _as_minicons(minicons: Iterable[Minicon]) -> tuple[Minicon, ...]:
    found = tuple_of(Minicon, minicons, "minicons")
    seen = set()
    for minicon in found:
        name = fold(minicon.name)
        if not name:
            raise GameRulesError("every minicon of a roster needs a name")
        if name in seen:
            raise GameRulesError(f"two minicons are named {show(minicon.name)}")
        seen.add(name)
    return found


@attrs.frozen(cache_hash=True)
class Roster:
    """Minicons with different names, and the game that they play.

    `roster["cinder"]` finds one, in any letter case, and `"Cinder@3"` is that minicon at level 3.
    """

    minicons: tuple[Minicon, ...] = attrs.field(
        converter=_as_minicons, validator=Length(MAX_ROSTER)
    )
    game: Game = attrs.field(default=Game(), validator=attrs.validators.instance_of(Game))
    _names: Names[Minicon] = attrs.field(init=False, eq=False, repr=False)

    @_names.default
    def _index(self) -> Names[Minicon]:
        return Names("minicon", {minicon.name: minicon for minicon in self.minicons})

    def __attrs_post_init__(self) -> None:
        self.settings.check_types(self)
        self.check_budget(self.game.size or 1)

    @property
    def settings(self) -> Settings:
        """The settings of this game's matches."""
        return self.game.settings

    @property
    def size(self) -> int:
        """The number of minicons in a lineup: the game's, or else 5."""
        return self.game.size or _ARCADIA_SIZE

    def affords(self, lineup: Iterable[Minicon]) -> bool:
        """Say whether a lineup's costs are within the game's budget, if it has one."""
        return self.game.budget is None or sum(each.cost for each in lineup) <= self.game.budget

    def within_budget(self, lineup: tuple[Minicon, ...]) -> tuple[Minicon, ...]:
        """Return a lineup, or raise if it costs more than the game's budget."""
        if not self.affords(lineup):
            raise GameRulesError(
                f"{printable(', '.join(each.name for each in lineup))} costs"
                f" {sum(each.cost for each in lineup)}, past the budget of {self.game.budget}"
            )
        return lineup

    def check_budget(self, size: int) -> None:
        """Raise if every lineup of that many different minicons is past the budget."""
        cheapest = sorted(self, key=lambda minicon: minicon.cost)[:size]
        if not self.affords(cheapest):
            raise GameRulesError(
                f"no lineup of {size} meets the budget of {self.game.budget}:"
                f" the cheapest costs {sum(each.cost for each in cheapest)}"
            )

    def match(
        self, attacker: str | Iterable[str | Minicon], defender: str | Iterable[str | Minicon]
    ) -> Match:
        """Return a match of this game. The lineups are named as for `lineup`, and must be legal."""
        lineups = (self.within_budget(self.lineup(each)) for each in (attacker, defender))
        return Match(*lineups, settings=self.settings)

    def lineup(self, names: str | Iterable[str | Minicon]) -> tuple[Minicon, ...]:
        """Return the named minicons in order. The names may be one text, with commas between.

        A `Minicon` among the names stands for itself.
        """
        if isinstance(names, str):
            names = [name for name in names.split(",") if name.strip()]
        return tuple(name if isinstance(name, Minicon) else self[name] for name in names)

    def to_json(self) -> dict[str, Any]:
        """Return the roster as its file holds it."""
        minicons = [each.to_json() | stated({"origin": each.origin or None}) for each in self]
        return {"version": ROSTER_VERSION, "game": self.game.to_json(), "minicons": minicons}

    def __getitem__(self, name: str) -> Minicon:
        minicon, level = split_level(name, self._names)
        return minicon if level is None else minicon.at_level(level)

    def __contains__(self, item: object) -> bool:
        return self._names.get(item) is not None if isinstance(item, str) else item in self.minicons

    def __iter__(self) -> Iterator[Minicon]:
        return iter(self.minicons)

    def __len__(self) -> int:
        return len(self.minicons)

    def __str__(self) -> str:
        return "\n".join([*str(self.game).splitlines(), *map(str, self)])
