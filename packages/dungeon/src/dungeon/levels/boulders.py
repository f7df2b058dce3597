"""Boulder puzzles, made backwards: each boulder starts on its switch and is pulled away."""

from collections.abc import Set
from typing import NamedTuple

from dungeon.levels.floors import is_connected
from dungeon.levels.plans import Unfit
from dungeon.model.grid import Cell, Direction
from dungeon.solver.moves.lines import beyond
from gamerules import Rng


class Push(NamedTuple):
    """A step that pushes a boulder, and the cell from which to take it."""

    stand: Cell
    way: Direction


def pull_apart(
    floor: Set[Cell], switches: list[Cell], barred: Set[Cell], distance: int, rng: Rng
) -> tuple[list[Cell], list[Push]]:
    """Return where the boulders start, outside `barred`, and the pushes that put them back.

    Each starts as near `distance` pushes away as the room allows, round a corner if it can. The
    floor stays in one piece throughout, so the player can always get behind the next boulder.
    """
    boulders = list(switches)
    solution: list[Push] = []
    for index, switch in enumerate(switches):
        ways = _pulls(floor - (set(boulders) - {switch}), switch)
        starts = [cell for cell in ways if cell not in barred and cell not in switches]
        if not starts:
            raise Unfit
        rng.shuffle(starts)
        boulders[index] = min(starts, key=lambda cell: _misfit(ways[cell], distance))
        solution[:0] = ways[boulders[index]]
    return boulders, solution


def push_off(floor: Set[Cell], boulder: Cell, barred: Set[Cell]) -> Push:
    """Return a push that moves the boulder and leaves the floor in one piece."""
    for way in Direction:
        end = way.step(boulder)
        stand = beyond(end, boulder)
        if stand in floor and end in floor - barred and is_connected(floor - {end}):
            return Push(stand, way)
    raise Unfit


def _pulls(floor: Set[Cell], switch: Cell) -> dict[Cell, list[Push]]:
    """Return the fewest pushes to the switch from each cell that has any."""
    ways: dict[Cell, list[Push]] = {switch: []}
    queue = [switch] if is_connected(floor - {switch}) else []
    for cell in queue:
        for way in Direction:
            start = beyond(way.step(cell), cell)
            stand = beyond(cell, start)
            if start not in ways and {start, stand} <= floor and is_connected(floor - {start}):
                ways[start] = [Push(stand, way), *ways[cell]]
                queue.append(start)
    return ways


def _misfit(pushes: list[Push], distance: int) -> tuple[int, bool]:
    return abs(len(pushes) - distance), len({push.way for push in pushes}) == 1
