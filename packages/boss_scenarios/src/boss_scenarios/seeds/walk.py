"""The search for one unbroken route through a seed.

Samus goes from one gain to the next, each time by a short search from where she stands. At first
she takes whatever she comes to. If that strands her, she takes only what she can get back from, and
leaps when there is none of that. Then she puts off what closes a way, and last of all she tries
every order.
"""

import contextlib
import enum
import functools
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from boss_scenarios.model.world import Place
from boss_scenarios.requirements.samus import Context, Samus
from boss_scenarios.routes.goals import Goal
from boss_scenarios.routes.search import Search
from boss_scenarios.routes.situation import each_bit
from boss_scenarios.routes.trail import Trail, covers, packed
from boss_scenarios.routes.trip import Start, picking_up, with_item
from boss_scenarios.routes.way_back import WayBack
from boss_scenarios.seeds.spheres import Errand
from gamerules.plumbing.budget import Budget, OutOfBudget

_STEPS_A_ROOM = 6
_STEPS_TO_BE_FULL = 12


class _Manner(enum.Enum):
    HASTY = enum.auto()
    """She takes the first gain that she comes to, and gives up where there is none."""
    EAGER = enum.auto()
    """She takes the first gain that she can get back from, and never thinks again."""
    PATIENT = enum.auto()
    """The same, but a gain that closes a way comes last, and she may think again about it."""
    EXHAUSTIVE = enum.auto()


class Position(NamedTuple):
    """Samus just after a gain."""

    trail: Trail
    context: Context
    taken: frozenset[Place]
    way_back: WayBack
    """To the start, or to where her last leap ended."""
    opening: bool = False
    """Whether she is going round opening doors, since nothing else was left to do."""


class Walk:
    """Finds a route from the start to a goal that picks up what it needs."""

    def __init__(self, start: Start, goal: Goal, errands: Sequence[Errand]) -> None:
        self._start, self._goal, self._errands = start, goal, errands
        self._bits, self._arrival = start.rules.bits, goal.test(start)
        self._with_item = functools.cache(with_item)
        self.stranded: tuple[Position, Search] | None = None
        """The furthest position from which she found no way on, and her search from there."""

    def find(self, work: Budget) -> Trail | None:
        """Return the end of a route. Each manner gets a share of the work."""
        for left, manner in zip(range(len(_Manner), 0, -1), _Manner, strict=True):
            with contextlib.suppress(OutOfBudget), work.share(1 / left) as self._work:
                if end := self._depth_first(manner):
                    return end
        return None

    def _depth_first(self, manner: _Manner) -> Trail | None:
        start, [root] = self._start, self._start.trails()
        way_back = WayBack(start.rules, start.homes, self._work)
        stack: list[Iterator[Position]] = [
            iter([Position(root, start.context, frozenset(), way_back)])
        ]
        seen = defaultdict[object, list[int]](list)
        while stack:
            if (position := next(stack[-1], None)) is None:
                stack.pop()
                continue
            trail, key = position.trail, packed(position.trail.has)
            if self._arrival.by(trail):
                return trail
            alike = seen[trail.vertex, trail.facts, position.taken]
            if not any(covers(other, key) for other in alike):
                alike.append(key)
                self._work.spend()
                stack.append(self._onward(position, manner))
        return None

    def _onward(self, position: Position, manner: _Manner) -> Iterator[Position]:
        """Yield the positions to try next, the most promising first."""
        bits, here, way_back = self._bits, position.trail, position.way_back
        root = Trail(here.vertex, here.has, here.facts, here)
        order = self._toward_an_errand(here)
        search = Search(self._start.rules, position.context, [root], order=order, work=self._work)
        way_back.forget_failures()
        doors, closing, leaps = [], [], []
        for trail in search:
            if self._arrival.by(trail):
                yield position._replace(trail=trail)
            new = trail.sets & bits.lasting & ~here.facts
            if not (new or trail.facts & bits.all_at_hand):
                continue
            gains = [*self._pickups(position, trail)]
            if new & bits.all_flags:
                search.hold()
            if new & bits.all_flags or (new and position.opening):
                gains.append(position._replace(trail=trail, opening=not new & bits.all_flags))
            elif new:
                doors.append(position._replace(trail=trail, opening=True))
            for gain in gains:
                if manner is _Manner.EXHAUSTIVE:
                    yield gain
                elif manner is not _Manner.HASTY and not self._is_safe(gain):
                    leaps.append(gain)
                elif manner is _Manner.PATIENT and gain.trail.facts & bits.closing & ~here.facts:
                    closing.append(gain)
                else:
                    yield gain
                    return
        if manner is _Manner.HASTY:
            return
        if self.stranded is None or self._progress(position) > self._progress(self.stranded[0]):
            self.stranded = position, search
        if manner is _Manner.EXHAUSTIVE:
            yield from doors
        elif door := next(filter(self._is_safe, doors), None):
            yield door
        else:
            yield from self._one_for_each_gain(closing)
            for leap in self._one_for_each_gain([*leaps, *doors]):
                homes = (*self._start.homes, leap.trail.vertex)
                yield leap._replace(way_back=WayBack(self._start.rules, homes, self._work))

    def _pickups(self, position: Position, trail: Trail) -> Iterator[Position]:
        bits, before = self._bits, position.context
        for bit in each_bit(trail.facts & bits.all_at_hand):
            place = bits.at_hand[bit]
            if place not in position.taken and (item := self._start.world.contents.get(place)):
                has, after, _ = picking_up(item, trail.has, before, self._with_item(before, item))
                facts = trail.facts | bits.bit(item) | bits.taken([place])
                took = Trail(trail.vertex, has, facts, trail, worth=trail.worth, took=place)
                yield Position(took, after, position.taken | {place}, position.way_back)

    def _is_safe(self, gain: Position) -> bool:
        trail = gain.trail
        return gain.way_back.find(trail, trail.facts, Samus(trail.has, gain.context)) is not None

    def _one_for_each_gain(self, positions: list[Position]) -> list[Position]:
        """Return the fullest position for each gain, pickups and flags first."""
        fullest: dict[object, Position] = {}
        for each in sorted(positions, key=lambda each: (each.opening, -each.trail.worth)):
            fullest.setdefault(each.trail.took or each.trail.sets & self._bits.lasting, each)
        return list(fullest.values())

    def _progress(self, position: Position) -> int:
        return len(position.taken) + (position.trail.facts & self._bits.all_flags).bit_count()

    def _toward_an_errand(self, here: Trail) -> Callable[[Trail], float]:
        """Return an order that heads for the nearest errand that she is ready for, or the goal."""
        rules, room = self._start.rules, here.vertex.place.room
        ready = [e for e in self._errands if here.facts & (e.gain | e.after) == e.after]
        tables = [rules.rooms_away([errand.room]) for errand in ready]
        away = min(tables, key=lambda each: each[room], default=rules.rooms_away(self._goal.rooms))
        return lambda trail: (
            trail.steps
            + _STEPS_A_ROOM * away[trail.vertex.place.room]
            - _STEPS_TO_BE_FULL * trail.worth
        )
