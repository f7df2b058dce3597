"""Shortening a solution until it is proved that nothing shorter wins."""

import contextlib
import heapq
import itertools
from collections import deque
from collections.abc import Hashable

from dungeon.game import Game, history_of, world_of
from dungeon.model.actions import Action
from dungeon.model.catalogue import EntityType
from dungeon.model.choices import Status
from dungeon.model.grid import Cell, around
from dungeon.solver.emptied import can_be_emptied, emptied, moved_to, room
from dungeon.solver.exhaustion import every_action, may_revive, ways_out
from dungeon.solver.itineraries import Stop, retrace
from dungeon.solver.lines import Line, Win
from dungeon.solver.objections import Objections
from dungeon.solver.reach import spawn_periods
from gamerules import LimitError
from gamerules.plumbing.budget import Budget, OutOfBudget


def shorten(
    game: Game, solution: tuple[Action, ...], budget: Budget
) -> tuple[tuple[Action, ...], bool]:
    """Return the shortest win that is found, and whether none can be shorter under this seed."""
    if len(solution) <= 1:
        return solution, True
    with contextlib.suppress(OutOfBudget, LimitError):
        objections = Objections(game, budget)
        if can_be_emptied(objections):
            least, stops = _least_without_creatures(game, objections, len(solution), budget)
            solution = min(solution, retrace(Line(game, budget), stops) or solution, key=len)
            if len(solution) == least:
                return solution, True
        # Positions that look alike may have different pasts to travel to.
        if history_of(game) is None:
            return _breadth_first(game, objections, solution, budget), True
    return solution, False


def _least_without_creatures(
    game: Game, objections: Objections, known: int, budget: Budget
) -> tuple[int, list[Stop]]:
    """Return the fewest actions that win the emptied game, and their stops if that beats `known`.

    Whatever wins the real game wins that one in no more actions, so this is a lower bound.
    """
    entry, revives = world_of(game).setup.layout.entry, may_revive(game, objections)
    first_revival = _first_revival(game, objections)
    order = itertools.count()
    queue = [(0, next(order), emptied(game, objections), tuple[Stop, ...]())]
    settled: set[Hashable] = set()
    while queue and queue[0][0] < known:
        length, _, position, stops = heapq.heappop(queue)
        if position.status is Status.WON:
            return length, list(stops)
        if (key := position.position_key()) in settled:
            continue
        settled.add(key)
        if objections.strand(world_of(position).scenery.terrain.boulders):
            continue
        cells = room(position, budget)
        walks = _distances(position, cells)
        for cell, action, after in ways_out(position, cells):
            budget.spend(8)
            further = (*stops, Stop(cell, action))
            heapq.heappush(queue, (length + walks[cell] + 1, next(order), after, further))
        if revives and position.is_open(entry):
            back = moved_to(position, entry)
            heapq.heappush(queue, (max(length, first_revival), next(order), back, stops))
    return known, []


def _first_revival(game: Game, objections: Objections) -> int:
    """Return a tick before which the ring cannot have taken the player back to the entry."""
    if objections.reach.creatures:
        return 0
    periods = spawn_periods(game)
    if len(periods) == 1 and not game.entities(
        EntityType.ONE_RING, EntityType.ZOMBIE_TOAST_SPAWNER
    ):
        # Creatures come one at a time: one to drop the ring, and another to kill its bearer.
        return 2 * periods[0]
    return min(periods, default=0)


def _distances(position: Game, cells: set[Cell]) -> dict[Cell, int]:
    assert position.cell is not None
    found, queue = {position.cell: 0}, [position.cell]
    for cell in queue:
        for near in around(cell):
            if near in cells and near not in found:
                found[near] = found[cell] + 1
                queue.append(near)
    return found


def _breadth_first(
    game: Game, objections: Objections, solution: tuple[Action, ...], budget: Budget
) -> tuple[Action, ...]:
    """Try every line of the real game that is shorter than the solution."""
    # The tick matters only if something can spawn in time, or if an extension might read it.
    timed = objections.reach.unknowns or any(p < len(solution) for p in spawn_periods(game))
    queue, seen = deque([Line(game, budget)]), set[Hashable]()
    try:
        while queue and queue[0].length + 1 < len(solution):
            line = queue.popleft()
            for after in line.branches(every_action(line.game)):
                budget.spend(2)
                world = world_of(after.game)
                key = after.game.position_key(), world.rng.state, timed and world.tick
                if key not in seen:
                    seen.add(key)
                    queue.append(after)
    except Win as win:
        return win.actions
    return solution
