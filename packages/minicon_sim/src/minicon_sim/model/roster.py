"""The minicons that a game offers."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

import attrs

from gamerules import GameRulesError
from gamerules.plumbing.documents import as_int
from gamerules.plumbing.names import Names, fold
from gamerules.plumbing.text import show
from minicon_sim.limits import MAX_ROSTER
from minicon_sim.model.fields import Length, tuple_of
from minicon_sim.model.minicons import Minicon

ROSTER_VERSION = 1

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
    """Minicons with different names. `roster["cinder"]` finds one, in any letter case.

    Wherever a name goes, `"Cinder@3"` is that minicon at level 3.
    """

    minicons: tuple[Minicon, ...] = attrs.field(
        converter=_as_minicons, validator=Length(MAX_ROSTER)
    )
    _names: Names[Minicon] = attrs.field(init=False, eq=False, repr=False)

    @_names.default
    def _index(self) -> Names[Minicon]:
        return Names("minicon", {minicon.name: minicon for minicon in self.minicons})

    def lineup(self, names: str | Iterable[str | Minicon]) -> tuple[Minicon, ...]:
        """Return the named minicons in order. The names may be one text, with commas between.

        A `Minicon` among the names stands for itself.
        """
        if isinstance(names, str):
            names = [name for name in names.split(",") if name.strip()]
        return tuple(name if isinstance(name, Minicon) else self[name] for name in names)

    def to_json(self) -> dict[str, Any]:
        """Return the roster as its file holds it."""
        return {"version": ROSTER_VERSION, "minicons": [each.to_json() for each in self]}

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
        return "\n".join(map(str, self))
