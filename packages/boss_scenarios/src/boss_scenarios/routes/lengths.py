"""Guessing how long a whole trip will be, so as to search for a short one."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from boss_scenarios.model.world import World
from boss_scenarios.routes.graph import Move
from boss_scenarios.routes.search import Search, Trail, Trip

_STEPS_A_ROOM = 3
_STEPS_A_TRICK = 2
_PLAIN = ("comeInNormally", "leaveNormally")


def lengths(world: World, trip: Trip, explored: Search | None) -> Callable[[Trail], int]:
    """Return a guess at the steps of a trip that begins with a trail. What was explored is free."""
    assert trip.goal
    there = _rooms_away(world, trip.goal.rooms)
    back = _rooms_away(world, [trip.back_to.room]) if trip.back_to else {}
    return_trip = min((back[room] for room in trip.goal.rooms if room in back), default=0)

    def rooms_left(room: int, returning: bool) -> int:
        away = (back if returning else there).get(room, len(world.rooms))
        return away if returning else away + return_trip

    free = {
        (vertex, trail.samus.situation.returning)
        for vertex in (explored.kept if explored else ())
        for trail in (explored.trails_at(vertex) if explored else ())
    }
    nearest = min((rooms_left(v.place.room, leg) for v, leg in free), default=None)
    so_far: dict[Trail, int] = {}

    def length(trail: Trail) -> int:
        leg = trail.samus.situation.returning
        steps = so_far[trail.before] if trail.before else 0
        left = rooms_left(trail.vertex.place.room, leg)
        if nearest is not None and (trail.vertex, leg) in free:
            left = nearest
        elif trail.move:
            steps += _steps(trail.move)
        so_far[trail] = steps
        return steps + _STEPS_A_ROOM * left

    return length


def _steps(move: Move) -> int:
    """Return what a move counts for. A route should not use a trick for nothing."""
    conditions = (move.strat.entrance_condition, move.strat.exit_condition)
    return 1 + _STEPS_A_TRICK * sum(each.kind not in _PLAIN for each in conditions if each)


def _rooms_away(world: World, targets: Iterable[int]) -> dict[int, int]:
    """Return the fewest doors between each room and any of the targets."""
    before = defaultdict(list)
    for near, far in world.leads_to.items():
        before[far.room].append(near.room)
    away = dict.fromkeys(targets, 0)
    for room in (queue := list(away)):
        for other in before[room]:
            if other not in away:
                away[other] = away[room] + 1
                queue.append(other)
    return away
