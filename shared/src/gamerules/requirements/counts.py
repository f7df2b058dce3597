"""The simplest state, named counts, and its two leaves."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

import attrs

from gamerules.plumbing.validators import Bounded
from gamerules.requirements.tree import Condition, Leaf

_COUNT = Bounded(0)


class Counts(Mapping[str, int]):
    """An immutable table of name to count. A name that is absent counts 0.

    Build it as a `Counter`: from a mapping, from names that may repeat, or from keywords.
    """

    __slots__ = ("_table",)

    def __init__(self, counts: Mapping[str, int] | Iterable[str] = (), /, **named: int) -> None:
        self._table = {name: count for name, count in Counter(counts, **named).items() if count}
        for name, count in self._table.items():
            _COUNT.check(name, count)

    def __getitem__(self, name: str) -> int:
        return self._table.get(name, 0)

    def __contains__(self, name: object) -> bool:
        return name in self._table

    def __iter__(self) -> Iterator[str]:
        return iter(self._table)

    def __len__(self) -> int:
        return len(self._table)

    def __hash__(self) -> int:
        return hash(frozenset(self._table.items()))

    def __repr__(self) -> str:
        return f"Counts({self._table})"

    def dominates(self, other: "Counts") -> bool:
        """Return whether this has at least as much of everything."""
        return all(self[name] >= count for name, count in other._table.items())


@attrs.frozen
class Has(Condition[Counts]):
    """Met when at least `count` of `name` are held."""

    name: str
    count: int = attrs.field(default=1, validator=_COUNT)

    def holds(self, state: Counts) -> bool:
        return state[self.name] >= self.count

    def __str__(self) -> str:
        return self.name if self.count == 1 else f"{self.count} {self.name}"


@attrs.frozen
class Spend(Leaf[Counts]):
    """Met by giving up `count` of `name`."""

    name: str
    count: int = attrs.field(default=1, validator=_COUNT)

    def outcomes(self, state: Counts) -> Iterable[Counts]:
        left = state[self.name] - self.count
        return (Counts({**state, self.name: left}),) if left >= 0 else ()

    def __str__(self) -> str:
        return f"{self.count} {self.name}"
