"""The search for one unbroken route through a seed, from one gain to the next.

At first Samus takes whatever she comes to, and goes back on it if that strands her. If that fails,
she takes only what she can get back from, puts off what closes a way, and leaps when there is
nothing else. Last of all she tries every order.
"""

import contextlib
import enum
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import TypeAlias

from boss_scenarios.requirements.facts import GENEROUS, Facts
from boss_scenarios.requirements.samus import Samus
from boss_scenarios.routes.goals import Goal
from boss_scenarios.routes.quick_search import QuickSearch
from boss_scenarios.routes.search import Search
from boss_scenarios.routes.trail import Trail, covers, packed
from boss_scenarios.routes.trip import Start
from boss_scenarios.routes.way_back import WayBack
from boss_scenarios.seeds.errands import Errands
from boss_scenarios.seeds.legs import Legs, Position
from gamerules.plumbing.budget import Budget, OutOfBudget

_Choice: TypeAlias = tuple[Position, WayBack]
"""A position, and her way back to the start or to where her last leap ended."""


class _Care(enum.Enum):
    EAGER = enum.auto()
    """She takes the first gain that she can get back from, and never thinks again."""
    PATIENT = enum.auto()
    """The same, but a gain that closes a way comes last, and she may think again about it."""
    EXHAUSTIVE = enum.auto()


class Walk:
    """Finds a route from the start to a goal that picks up what it needs."""

    def __init__(self, start: Start, goal: Goal, errands: Errands) -> None:
        self._start, self._errands = start, errands
        self._rules, self._bits, self._arrival = start.rules, start.rules.bits, goal.test(start)
        self._legs = Legs(start, self._arrival, errands)
        [root] = start.trails()
        self._first = Position(root, start.context)
        self.stranded: tuple[Position, Search] | None = None
        """The furthest position from which she found no way on, and her search from there."""

    def find(self, work: Budget) -> Trail | None:
        """Return the end of a route. Each manner gets a share of the work that is left."""
        manners: list[tuple[Callable[[], Trail | None], float]] = [
            (self._hastily, 1 / 4),
            (lambda: self._carefully(_Care.EAGER), 1 / 2),
            (lambda: self._carefully(_Care.PATIENT), 1 / 2),
            (lambda: self._carefully(_Care.EXHAUSTIVE), 1),
        ]
        for manner, share in manners:
            self._errands.forget()
            with contextlib.suppress(OutOfBudget), work.share(share) as self._work:
                if end := manner():
                    return end
        return None

    def _hastily(self) -> Trail | None:
        way, traps = [self._first], dict[Facts, int]()
        while not self._arrival.by((here := way[-1]).trail):
            search = QuickSearch(self._rules, here.context, [here.root()], work=self._work)
            if gain := self._first_gain(here, search, traps):
                way.append(gain)
                upgraded = gain.context.loadout.items != here.context.loadout.items
                if upgraded and self._sets(gain) not in traps:
                    self._errands.wake()
                continue
            # From wherever she can still get to, she was stranded already.
            around, undone = {vertex for vertex, _ in search.kept}, []
            while way[-1].trail.vertex in around:
                undone.append(way.pop())
                if not way:
                    return None
            for sets in map(self._sets, undone):
                traps[sets] = way[-1].progress
                self._errands.rest(sets, way[-1].progress, 2 * len(undone))
        return here.trail

    def _first_gain(
        self, here: Position, search: QuickSearch, traps: dict[Facts, int]
    ) -> Position | None:
        """Return a gain that has not lately stranded her, or else one that she may now survive."""
        last_resort = None
        for gain in self._legs.gains(here, search):
            if not gain.opening:
                sets = self._sets(gain)
                if sets not in traps or not sets & self._errands.resting(here.progress):
                    return gain
                if traps[sets] < here.progress:
                    last_resort = last_resort or gain
        if last_resort:
            self._errands.wake()
        return last_resort

    def _sets(self, gain: Position) -> Facts:
        """Return the one fact by which the errands know a gain."""
        bits, trail = self._bits, gain.trail
        if trail.took:
            return bits.bit(("at hand", trail.took))
        flags = bits.gaining(GENEROUS, trail.sets & bits.all_flags)
        return flags & -flags

    def _carefully(self, care: _Care) -> Trail | None:
        way_back = WayBack(self._rules, self._start.homes, self._work)
        stack: list[Iterator[_Choice]] = [iter([(self._first, way_back)])]
        seen = defaultdict[object, list[int]](list)
        while stack:
            if (choice := next(stack[-1], None)) is None:
                stack.pop()
                continue
            here, way_back = choice
            trail, key = here.trail, packed(here.trail.has)
            if self._arrival.by(trail):
                return trail
            alike = seen[trail.vertex, trail.facts, here.taken]
            if not any(covers(other, key) for other in alike):
                alike.append(key)
                self._work.spend()
                stack.append(self._choices(here, way_back, care))
        return None

    def _choices(self, here: Position, way_back: WayBack, care: _Care) -> Iterator[_Choice]:
        """Yield the positions to try next, the most promising first."""

        def is_safe(gain: Position) -> bool:
            trail = gain.trail
            return way_back.find(trail, trail.facts, Samus(trail.has, gain.context)) is not None

        search = Search(self._rules, here.context, [here.root()], work=self._work)
        way_back.forget_failures()
        doors, closing, leaps = [], [], []
        for gain in self._legs.gains(here, search):
            # She goes round opening doors only once nothing else is left to do.
            if gain.opening and not here.opening:
                doors.append(gain)
            elif care is _Care.EXHAUSTIVE or self._arrival.by(gain.trail):
                yield gain, way_back
            elif not is_safe(gain):
                leaps.append(gain)
            elif (
                care is _Care.PATIENT and gain.trail.facts & self._bits.closing & ~here.trail.facts
            ):
                closing.append(gain)
            else:
                yield gain, way_back
                return
        if self.stranded is None or here.progress > self.stranded[0].progress:
            self.stranded = here, search
        if care is _Care.EXHAUSTIVE:
            yield from ((door, way_back) for door in doors)
        elif door := next(filter(is_safe, doors), None):
            yield door, way_back
        else:
            yield from ((gain, way_back) for gain in self._one_for_each_gain(closing))
            for leap in self._one_for_each_gain([*leaps, *doors]):
                homes = (*self._start.homes, leap.trail.vertex)
                yield leap, WayBack(self._rules, homes, self._work)

    def _one_for_each_gain(self, positions: list[Position]) -> list[Position]:
        """Return the fullest position for each gain, pickups and flags first."""
        fullest: dict[object, Position] = {}
        for each in sorted(positions, key=lambda each: (each.opening, -each.trail.worth)):
            fullest.setdefault(each.trail.took or each.trail.sets & self._bits.lasting, each)
        return list(fullest.values())
