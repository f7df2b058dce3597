"""Finding that a goal can be got to, and then a short way to it."""

import contextlib
from collections.abc import Callable, Iterable
from typing import NamedTuple

import attrs

from boss_scenarios.requirements.facts import SUITS, Facts
from boss_scenarios.routes.fixpoint import Fixpoint
from boss_scenarios.routes.garbage import collection_paused
from boss_scenarios.routes.goals import Goal
from boss_scenarios.routes.search import Search
from boss_scenarios.routes.trail import Trail
from boss_scenarios.routes.trip import Start
from gamerules.plumbing.budget import Budget, OutOfBudget

_STEPS_TO_SHORTEN = 30_000
_STEPS_A_ROOM = 3
_STEPS_A_TRICK = 2
_PLAIN = ("comeInNormally", "leaveNormally")


class Found(NamedTuple):
    """A search, the trail by which it met its goal if it did, and what was banked by then."""

    search: Search
    end: Trail | None
    banked: Facts


@collection_paused()
def find(start: Start, goal: Goal, *, and_back: bool = False) -> Found:
    """Search until the goal is met, or nothing more is gained. The trail ends at the goal."""
    arrival = goal.test(start)
    fixpoint = Fixpoint(start, barred=arrival.facts)
    fixpoint.search.be_thorough(start.rules.matters)
    arrivals = filter(arrival.by, fixpoint)
    end = next((each for each in arrivals if not and_back or fixpoint.way_back(each)), None)
    return Found(fixpoint.search, end, fixpoint.search.banked)


@collection_paused()
def find_cheapest(start: Start, goal: Goal) -> Found:
    """Return the way to a goal that leaves the most, in one visit if it can be paid in one."""
    arrival, alone = goal.test(start), Search(start.rules, start.context, start.trails())
    fixpoint = Fixpoint(start, barred=arrival.facts)
    for search, trails in ((alone, alone), (fixpoint.search, fixpoint)):
        ends = {}
        for trail in filter(arrival.by, trails):
            ends[trail] = search.banked
            search.hold()
        if ends:
            best = max(ends, key=lambda trail: (trail.has.rank, -trail.steps))
            return Found(search, best, ends[best])
    return Found(search, None, search.banked)


@collection_paused()
def shortest(start: Start, goal: Goal, found: Found, *, and_back: bool) -> Found:
    """Return a short trail for the whole of a trip that is known to be possible.

    If it can, it goes to an item itself, without glitched suits, and opens the coloured doors on
    its way.
    """
    assert found.end
    shells = sum(bit for bit, unlock in start.rules.bits.unlocks.items() if unlock.lock is None)
    for plainly in (True, False):
        for banked in dict.fromkeys((found.banked & ~shells, found.banked)):
            roots = attrs.evolve(start, facts=start.facts | banked).trails()
            order, work = _lengths(start, goal, and_back), Budget(_STEPS_TO_SHORTEN)
            search = Search(start.rules, start.context, roots, order=order, work=work)
            with contextlib.suppress(OutOfBudget):
                if end := _complete(search, start, goal, and_back, plainly=plainly):
                    return Found(found.search, end, banked)
    if not and_back:
        return found
    there = attrs.evolve(found.end, facts=found.end.facts | found.banked, dropped=False)
    search = Search(start.rules, start.context, [there])
    return found._replace(end=_complete(search, start, goal, and_back, plainly=False))


def way_from(start: Start, roots: Iterable[Trail], goal: Goal) -> Trail | None:
    """Return a trail to a goal that has few steps, from any of some others."""
    search = Search(start.rules, start.context, roots, order=_lengths(start, goal, False))
    return _complete(search, start, goal, False, plainly=False)


def _complete(
    search: Search, start: Start, goal: Goal, and_back: bool, *, plainly: bool
) -> Trail | None:
    arrival, bits = goal.test(start), start.rules.bits
    for trail in search:
        if plainly and trail.facts & SUITS:
            search.hold()
        elif trail.facts & bits.returning:
            if trail.vertex in start.homes:
                return trail
        elif arrival.by(trail):
            afar = arrival.facts & bits.all_at_hand and trail.edge and not trail.edge.move.in_place
            if not (plainly and afar):
                if not and_back:
                    return trail
                search.offer(attrs.evolve(trail, facts=trail.facts | bits.returning))
    return None


def _lengths(start: Start, goal: Goal, and_back: bool) -> Callable[[Trail], float]:
    """Return a guess at the steps of a whole trip that begins with a trail."""
    rules, returning = start.rules, start.rules.bits.returning
    there = rules.rooms_away(goal.rooms)
    back = rules.rooms_away(home.room for home in start.homes)
    return_trip = min(back[room] for room in goal.rooms) * and_back

    def length(trail: Trail) -> float:
        room = trail.vertex.room
        left = back[room] if trail.facts & returning else there[room] + return_trip
        if trail.edge:
            # A route should not use a trick for nothing.
            strat = trail.edge.move.strat
            conditions = filter(None, (strat.entrance_condition, strat.exit_condition))
            trail.steps += _STEPS_A_TRICK * sum(each.kind not in _PLAIN for each in conditions)
        return trail.steps + _STEPS_A_ROOM * left - trail.worth / 8

    return length
