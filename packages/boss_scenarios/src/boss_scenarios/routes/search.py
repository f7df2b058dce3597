"""The search for the states in which Samus can be at each vertex."""

import heapq
import itertools
import operator
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import NamedTuple

import attrs

from boss_scenarios.limits import MAX_ROUTE_STEPS
from boss_scenarios.model.resources import Resources
from boss_scenarios.model.world import Place
from boss_scenarios.requirements.samus import Samus
from boss_scenarios.routes.doors import Gain, Unlock
from boss_scenarios.routes.goals import Goal
from boss_scenarios.routes.graph import Move, Vertex
from boss_scenarios.routes.situation import beats, changed, opening
from boss_scenarios.routes.walker import Walker
from gamerules.plumbing.budget import Budget

_NO_FLAGS: frozenset[str] = frozenset()
_SUIT_WORTH = 0.25
_STEPS_TO_SHORTEN = 30_000
# A small world can afford to keep more of the trade-offs between energy and ammo.
_STATES_IN_ALL, _FEWEST_STATES, _STATES_INDOORS = 10_000, 8, 32


@attrs.define(eq=False)
class Trail:
    """One state at one vertex, and the way that Samus got there."""

    vertex: Vertex
    samus: Samus
    before: "Trail | None" = attrs.field(default=None, repr=False)
    move: Move | None = None
    unset: frozenset[str] = _NO_FLAGS
    """The flags that the way may rely on not being set."""
    sets: frozenset[str] = _NO_FLAGS
    """The flags that strats on the way set, which hold only from the next round."""
    worth: float = 0
    """How full Samus is. It orders the search, and decides nothing else."""
    queued: bool = False
    dropped: bool = False

    def __iter__(self) -> "Iterator[Trail]":
        """Yield each trail on the way, from the start to this one."""
        trails, trail = [self], self
        while trail.before:
            trails.append(trail := trail.before)
        return reversed(trails)


class Trip(NamedTuple):
    """Where a search begins, what it looks for, and where it must then get back to."""

    starts: tuple[Vertex, ...]
    samus: Samus
    goal: Goal | None = None
    back_to: Place | None = None
    indoors: bool = False
    """Whether it stays in one room."""


class Search:
    """One round of a search, with the flags and doors that the walker holds.

    It takes the fullest state first, so that few are beaten after they were followed. Given a
    guess at the `length` of the whole trip by way of a trail, it takes the shortest first.
    """

    def __init__(
        self, walker: Walker, trip: Trip, length: Callable[[Trail], int] | None = None
    ) -> None:
        self.walker, self.trip, self._length = walker, trip, length
        self.kept: dict[Vertex, dict[Hashable, list[Trail]]] = defaultdict(dict)
        """The states that nothing has beaten, by vertex and then by the state of the room."""
        self._admitted: dict[int, int] = defaultdict(int)
        self._queue: list[tuple[float, int, Trail]] = []
        self._order = itertools.count()
        self._arrivals: list[Trail] = []
        self._work = Budget(_STEPS_TO_SHORTEN if length else MAX_ROUTE_STEPS, "a route")
        share = _STATES_INDOORS if trip.indoors else _STATES_IN_ALL // len(walker.graph.world.nodes)
        self._most_states = max(_FEWEST_STATES, share)
        """How many states a vertex takes before it keeps only the best at something."""
        full = walker.context.capacity
        energy = 1 / full.total_energy
        ammo = (1 / max(1, n) for n in (full.missiles, full.supers, full.power_bombs))
        self._weights = (energy, energy, *ammo)
        self.begin()

    def begin(self) -> None:
        """Put Samus at each start."""
        for vertex in self.trip.starts:
            self._offer(Trail(vertex, self.trip.samus))

    def arrivals(self) -> Iterator[Trail]:
        """Search on, and yield each trail that completes the trip."""
        while self._queue:
            trail = heapq.heappop(self._queue)[-1]
            trail.queued = False
            if not trail.dropped:
                self._work.spend()
                self._follow(trail)
                if self._arrivals:
                    yield from sorted(self._arrivals, key=rank, reverse=True)
                    self._arrivals.clear()

    def trails_at(self, vertex: Vertex) -> Iterable[Trail]:
        """Return the trails that are kept at a vertex."""
        return itertools.chain(*self.kept.get(vertex, {}).values())

    def enqueue(self, trail: Trail) -> None:
        """Have a trail followed, or followed again."""
        if not trail.queued:
            trail.queued = True
            priority = -trail.worth
            if self._length:
                priority = self._length(trail) - trail.worth / 8
            heapq.heappush(self._queue, (priority, next(self._order), trail))

    def stood(self, trail: Trail) -> None:
        """Note that Samus stands at a node."""

    def achieved(self, move: Move, samus: Samus) -> Samus:
        """Note what a move gained, and return Samus as she goes on."""
        shut = move.unlock and move.unlock not in self.walker.held
        return opening(samus, move.unlock) if move.unlock and shut else samus

    def missed(self, vertex: Vertex, gains: list[Gain]) -> None:
        """Note that a vertex would be worth another look with any of some gains."""

    def _follow(self, trail: Trail) -> None:
        vertex, samus, walker = trail.vertex, trail.samus, self.walker
        goal = None if samus.situation.returning else self.trip.goal
        missed = walker.missed
        missed.clear()
        if vertex.leaving is None:
            self.stood(trail)
            if goal and goal.stands(vertex.place, samus, walker):
                self._reached_goal(attrs.evolve(trail, queued=False))
            elif vertex.place == self.trip.back_to and not goal:
                self._arrivals.append(trail)
            self.missed(vertex, missed)
        for move, rule in walker.usable(vertex):
            missed.clear()
            ends, unset = walker.take(move, rule, samus), trail.unset
            if missed:
                self.missed(vertex, missed)
                flags = {gain for gain in missed if not isinstance(gain, Unlock)}
                if not flags.isdisjoint(trail.sets):
                    continue
                unset = unset if flags <= unset else unset | flags
            for end in ends:
                sets = trail.sets | move.flags if move.flags else trail.sets
                done = goal and goal.done_by(move, end)
                left = self.achieved(move, end) if move.gains else end
                if move.target.leaving and left.situation.opened:
                    left = changed(left, opened=frozenset())
                if done or move.target is not vertex or left is not samus:
                    onward = Trail(move.target, left, trail, move, unset, sets)
                    self._reached_goal(onward) if done else self._offer(onward)

    def _reached_goal(self, trail: Trail) -> None:
        if self.trip.back_to is None:
            self._arrivals.append(trail)
        else:
            won = trail.move.flags - self.walker.held if trail.move else _NO_FLAGS
            trail.samus = changed(trail.samus, returning=True, won=won)
            self._offer(trail)

    def _offer(self, trail: Trail) -> None:
        """Keep a trail and have it followed, unless one that is kept beats it."""
        if self.trip.indoors and trail.move and trail.vertex.leaving:
            return
        samus, now = trail.samus, trail.samus.situation
        alike = now.cleared, now.opened, now.returning, now.won
        kept = self.kept[trail.vertex].setdefault(alike, [])
        for other in kept:
            if beats(other.samus, samus):
                return
        trail.worth = sum(map(operator.mul, samus.resources, self._weights))
        trail.worth += _SUIT_WORTH * (now.flash_suit + now.blue_suit)
        rivals = [trail, *(other for other in kept if not beats(samus, other.samus))]
        if self._admitted[id(kept)] >= self._most_states and len(rivals) > 1:
            rivals = _champions([*rivals[1:], trail])
            if trail not in rivals:
                return
        self._admitted[id(kept)] += 1
        for other in kept:
            # A search for the shortest still follows a state that a longer way has beaten.
            other.dropped = other not in rivals and not self._length
        kept[:] = rivals
        self.enqueue(trail)

    def forget(self, flags: frozenset[str]) -> set[Vertex]:
        """Drop the trails that rely on one of some flags being unset, and return their vertices."""
        vertices = set()
        for vertex, by_room_state in self.kept.items():
            for kept in by_room_state.values():
                valid = [trail for trail in kept if flags.isdisjoint(trail.unset)]
                if len(valid) < len(kept):
                    kept[:], self._admitted[id(kept)] = valid, len(valid)
                    vertices.add(vertex)
        return vertices


def rank(trail: Trail) -> tuple[int, ...]:
    """Return a key by which a trail that leaves more is greater."""
    return trail.samus.resources.rank


def _champions(trails: list[Trail]) -> list[Trail]:
    """Return the fullest trail, and the one with the most of each thing. The earlier wins a tie."""
    rows = [(*_amounts(trail.samus), 0) for trail in trails]
    best = {
        max(range(len(trails)), key=lambda at: (column[at], trails[at].worth))
        for column in zip(*rows, strict=True)
    }
    return [trails[at] for at in sorted(best)]


def _amounts(samus: Samus) -> tuple[int, ...]:
    has: Resources = samus.resources
    now = samus.situation
    return (*has, has.total_energy, now.charge, now.flash_suit, now.blue_suit)
