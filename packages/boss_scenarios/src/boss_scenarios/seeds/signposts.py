"""The edges that the sweep saw, as a map on which the walk plans where to look first.

A plan knows which items an edge used, but not what she has left to pay with. It only orders a
search, so a wrong one costs work but never gives a wrong route.
"""

import heapq
import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import TypeAlias

from boss_scenarios.requirements.facts import GENEROUS, Facts
from boss_scenarios.requirements.prices import FREE
from boss_scenarios.routes.edges import Edge
from boss_scenarios.routes.graph import Vertex
from boss_scenarios.routes.situation import each_bit
from boss_scenarios.routes.trail import Trail
from boss_scenarios.seeds.spheres import Spheres

STEPS_A_ROOM = 3
"""A door, the way through it, and the way to the next door."""

_HASTE = 7
"""What a plan counts for each room still to go. More than the truth finds a fair way sooner."""
_WEIGHT_OF_A_STEP_LEFT = 3
_STEPS_TO_PAY = 3
_STEPS_IN_DOUBT = 60
_STEPS_TO_BE_FULL = 12
_FAR = 10_000

_Point: TypeAlias = tuple[Vertex, Facts]
"""A vertex, and the obstacles that are cleared."""
_Link: TypeAlias = tuple[Vertex, Facts, Facts, Facts, int]
"""An edge's target, the items, flags and obstacles that it used, the obstacles that it keeps, what
it sets, and its length. A named tuple would take as long to make as all the rest."""


class Plan:
    """A way to a move that `sets` something."""

    def __init__(self, backwards: list[_Point], sets: Facts, obstacles: Facts) -> None:
        self.sets, self.steps, self._obstacles = sets, len(backwards), obstacles
        self._left = {point: left for left, point in enumerate(backwards)}

    def order(self, trail: Trail) -> float:
        """Return a search's order along the way. Each step that she strays is one more to go."""
        astray, on = [], trail
        while (left := self._left.get(point := (on.vertex, on.facts & self._obstacles))) is None:
            assert on.before
            astray.append(point)
            on = on.before
        for point in reversed(astray):
            left = self._left[point] = left + 1
        return by_steps(trail) + _WEIGHT_OF_A_STEP_LEFT * left


def by_steps(trail: Trail) -> float:
    """Return a search's order for what is near. Being fuller is worth a detour."""
    return trail.steps - _STEPS_TO_BE_FULL * trail.worth


class Signposts:
    """The edges from each vertex, with the items of each layer of a sweep."""

    def __init__(self, spheres: Spheres) -> None:
        self._spheres, self._rules = spheres, spheres.start.rules
        self.goal = self._rules.bits.bit(("goal",))
        """What the last move of the sweep's way to the goal sets, on this map."""
        self._doors = spheres.gains & sum(self._rules.bits.unlocks)
        self._seen = defaultdict[Vertex, list[Facts]](list)
        for search in spheres.searches:
            for trail in search.trails():
                self._seen[trail.vertex].append(trail.facts | search.banked)
        self._links: dict[Vertex, Iterable[_Link]] = {}

    def plan(self, here: Trail, sets: Facts, away: Mapping[int, int], most: float) -> Plan | None:
        """Return a way of at `most` some steps to a fact that is set some rooms `away`."""
        return self._plan(here, sets, away, most, _STEPS_IN_DOUBT)

    def sure_plan(self, here: Trail, sets: Facts) -> Plan | None:
        """Return a way to the nearest of some facts that uses nothing that she lacks."""
        return self._plan(here, sets, defaultdict(int), _FAR, _FAR) if sets else None

    def _plan(
        self, here: Trail, sets: Facts, away: Mapping[int, int], most: float, doubt: int
    ) -> Plan | None:
        bits, count = self._rules.bits, itertools.count()
        obstacles = bits.obstacles
        doubts = self._spheres.gains & ~bits.gaining(GENEROUS, here.facts) | obstacles
        came_from: dict[_Point, _Point | None] = {}
        been: dict[Vertex, Facts] = {}
        queue: list[tuple[int, int, int, _Point, _Point | None, Facts]] = [
            (0, next(count), 0, (here.vertex, here.facts & obstacles), None, 0)
        ]
        while queue:
            _, _, far, point, before, found = heapq.heappop(queue)
            if found:
                backwards = []
                while before:
                    backwards.append(before)
                    before = came_from[before]
                return Plan(backwards, found & -found, obstacles)
            vertex, cleared = point
            if vertex in been and not cleared & ~been[vertex]:
                continue
            came_from[point], been[vertex] = before, been.get(vertex, 0) | cleared
            lacking = doubts ^ cleared
            for target, uses, keep, gains, steps in self._links_from(vertex):
                after, found = cleared & keep | gains & obstacles, gains & sets
                if found or target not in been or after & ~been[target]:
                    steps += far + doubt * (uses & lacking).bit_count()
                    if steps + STEPS_A_ROOM * (rooms := away[target.room]) <= most:
                        guess = steps + _HASTE * rooms
                        heapq.heappush(
                            queue, (guess, next(count), steps, (target, after), point, found)
                        )
        return None

    def _links_from(self, vertex: Vertex) -> Iterable[_Link]:
        if vertex not in self._links:
            # Layers mostly agree, and then they share their edges.
            seen = {id(e := self._rules.edges(vertex, f)[1]): (e, f) for f in self._seen[vertex]}
            links = dict.fromkeys(self._link(e, f) for edges, f in seen.values() for e in edges)
            self._links[vertex] = links if vertex.leaving else dict.fromkeys(self._beyond(links))
        return self._links[vertex]

    def _beyond(self, links: Iterable[_Link]) -> Iterator[_Link]:
        """Yield some links, but with each one out of the room joined to those into the next."""
        for link in links:
            target, uses, _, sets, steps = link
            if target.is_plain_exit:
                for there, more, _, gains, further in self._links_from(target):
                    yield there, uses | more, 0, sets | gains, steps + further
            else:
                yield link

    def _link(self, edge: Edge, facts: Facts) -> _Link:
        spheres, obstacles = self._spheres, self._rules.bits.obstacles
        uses, sets, end = edge.reads & facts & (spheres.gains | obstacles), edge.sets, spheres.end
        if doors := uses & self._doors:
            # She opens a door when she comes to it.
            for door in each_bit(doors):
                uses |= spheres.used_for(spheres.first[door])
            uses &= ~self._doors
        if end and edge.target is end.vertex and sets & end.sets == end.sets:
            sets |= self.goal
        steps = 1 if edge.price is FREE else _STEPS_TO_PAY
        return edge.target, uses, edge.keep & obstacles, sets, steps
