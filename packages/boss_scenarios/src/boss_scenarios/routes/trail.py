"""One state of a search, and comparing it with others."""

from collections.abc import Iterator

import attrs

from boss_scenarios.model.resources import Resources
from boss_scenarios.model.world import Place
from boss_scenarios.requirements.facts import BLUE_SUIT, FLASH_SUIT, SUITS, Facts
from boss_scenarios.routes.edges import Edge
from boss_scenarios.routes.graph import Vertex

# With a spare bit above each amount, one subtraction compares all five.
GUARDS = sum(1 << 20 * field + 19 for field in range(5))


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


def champions(trails: list[Trail], matters: Facts) -> list[Trail]:
    """Return the fullest trail, and the one with the most of each thing. The earlier wins a tie."""
    rows = [
        (*t.has, t.has.total_energy, t.facts & FLASH_SUIT, t.facts & BLUE_SUIT, gains, 0)
        for t in trails
        for gains in [(t.facts & matters & ~SUITS).bit_count()]
    ]
    ties = [(trail.worth, -at) for at, trail in enumerate(trails)]
    best = {-max(zip(column, ties, strict=True))[1][1] for column in zip(*rows, strict=True)}
    return [trails[at] for at in sorted(best)]
