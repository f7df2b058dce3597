"""One state of a search, and comparing it with others."""

import functools
import operator
from collections.abc import Iterator

import attrs

from boss_scenarios.model.resources import Resources
from boss_scenarios.model.world import Place
from boss_scenarios.requirements.facts import SUITS, Facts
from boss_scenarios.routes.edges import Edge
from boss_scenarios.routes.graph import Vertex
from boss_scenarios.routes.situation import each_bit

# With a spare bit above each amount, one subtraction compares all five.
GUARDS = sum(1 << 20 * field + 19 for field in range(5))
_WORTH = operator.attrgetter("worth")


def packed(has: Resources) -> int:
    """Return five amounts as one number, for `covers`."""
    energy, reserve_energy, missiles, supers, power_bombs = has
    return energy | reserve_energy << 20 | missiles << 40 | supers << 60 | power_bombs << 80


def covers(more: int, less: int) -> bool:
    """Return whether one packed amount is at least as much of everything as another."""
    return (more | GUARDS) - less & GUARDS == GUARDS


@attrs.define(eq=False, weakref_slot=False)
class Trail:
    """One state at one vertex, and the way that Samus got there."""

    vertex: Vertex
    has: Resources
    facts: Facts
    before: "Trail | None" = attrs.field(default=None, repr=False)
    edge: Edge | None = None
    unset: Facts = 0
    """The flags that the way may rely on not being set."""
    steps: int = 0
    key: int = 0
    """`has`, packed."""
    worth: float = 0
    """How full Samus is. It orders the search, and decides what is put off."""
    queued: bool = False
    dropped: bool = False
    took: Place | None = None
    """The node whose item she has just taken, if that is how she came by this state."""

    @property
    def sets(self) -> Facts:
        """The facts that the last move set."""
        return self.edge.sets if self.edge else 0

    def __iter__(self) -> "Iterator[Trail]":
        """Yield each trail on the way, from the start to this one."""
        trails, trail = [self], self
        while trail.before:
            trails.append(trail := trail.before)
        return reversed(trails)


def champions(trails: list[Trail], matters: Facts) -> set[Trail]:
    """Return the fullest trail, and the one with the most of each thing. The earlier wins a tie.

    So it is again among those with each gain, which she may have paid for in several ways.
    """
    ranked = sorted(trails, key=_WORTH, reverse=True)
    best = _richest(ranked)
    if differing := functools.reduce(operator.or_, [t.facts ^ ranked[0].facts for t in ranked]):
        best.add(max(ranked, key=lambda t: (t.facts & matters & ~SUITS).bit_count()))
        for bit in each_bit(differing & matters):
            having = [trail for trail in ranked if trail.facts & bit]
            best |= {having[0]} if bit & SUITS else _richest(having)
    return best


def _richest(ranked: list[Trail]) -> set[Trail]:
    amounts = [*zip(*[trail.has for trail in ranked], strict=True)]
    amounts.append(tuple(map(operator.add, *amounts[:2])))
    return {ranked[0], *[ranked[each.index(max(each))] for each in amounts]}
