"""One leg of a walk: a short search from where Samus stands to what she can gain next."""

import functools
from collections.abc import Iterator
from typing import NamedTuple

from boss_scenarios.model.world import Place
from boss_scenarios.requirements.samus import Context
from boss_scenarios.routes.goals import Arrival
from boss_scenarios.routes.quick_search import QuickSearch
from boss_scenarios.routes.situation import each_bit
from boss_scenarios.routes.trail import Trail
from boss_scenarios.routes.trip import Start, picking_up, with_item
from boss_scenarios.seeds.errands import Errands
from boss_scenarios.seeds.signposts import by_steps

_PATIENCE = 80
"""The steps that a search may spend on a plan, beyond two for each of the plan's own."""


class Position(NamedTuple):
    """Samus just after a gain."""

    trail: Trail
    context: Context
    taken: frozenset[Place] = frozenset()
    progress: int = 0
    """How many items and flags she has gained."""
    opening: bool = False
    """Whether all that she has just gained is an open door."""

    def root(self) -> Trail:
        """Return the trail with which the next leg begins."""
        return Trail(self.trail.vertex, self.trail.has, self.trail.facts, self.trail)


class Legs:
    """The gains of a seed, and its goal, from any position."""

    def __init__(self, start: Start, arrival: Arrival, errands: Errands) -> None:
        self._contents, self._bits = start.world.contents, start.rules.bits
        self._arrival, self._errands = arrival, errands
        self._with_item = functools.cache(with_item)

    def gains(self, position: Position, search: QuickSearch) -> Iterator[Position]:
        """Yield each gain that a search from a position comes to, and each arrival."""
        bits, lacking = self._bits, self._bits.lasting & ~position.trail.facts
        for trail in self._guided(position, search):
            if self._arrival.by(trail):
                yield position._replace(trail=trail, opening=False)
            new = trail.sets & lacking
            if flags := (new & bits.all_flags).bit_count():
                search.hold()
            if trail.facts & bits.all_at_hand:
                yield from self._pickups(position, trail)
            if new:
                progress = position.progress + flags
                yield position._replace(trail=trail, progress=progress, opening=not flags)

    def _guided(self, position: Position, search: QuickSearch) -> Iterator[Trail]:
        """Yield all the trails of a search, which heads along one plan after another."""
        trails = iter(search)
        for plan in self._errands.plans(position.trail, position.taken, position.progress):
            search.reorder(plan.order)
            for _ in range(_PATIENCE + 2 * plan.steps):
                if (trail := next(trails, None)) is None:
                    return
                yield trail
        search.reorder(by_steps)
        yield from trails

    def _pickups(self, position: Position, trail: Trail) -> Iterator[Position]:
        bits, before = self._bits, position.context
        for bit in each_bit(trail.facts & bits.all_at_hand):
            place = bits.at_hand[bit]
            if place not in position.taken and (item := self._contents.get(place)):
                has, after, _ = picking_up(item, trail.has, before, self._with_item(before, item))
                facts = trail.facts | bits.bit(item) | bits.taken([place])
                took = Trail(trail.vertex, has, facts, trail, worth=trail.worth, took=place)
                yield Position(took, after, position.taken | {place}, position.progress + 1)
