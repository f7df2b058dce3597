"""Naming what keeps the player from a place."""

import heapq
from collections.abc import Collection

from dungeon.model.catalogue import OBSTACLES, EntityType
from dungeon.model.entities import Entity
from dungeon.model.grid import Cell, around
from dungeon.rules.prices import in_words
from dungeon.solver.reach import Reach
from gamerules.plumbing.budget import Budget

# A way through any number of doors is the likelier one to be meant than a way through one wall.
_WALL = 10**6


def in_the_way(reach: Reach, targets: Collection[Cell], budget: Budget) -> str:
    """Return, in words, the first obstacle on the least obstructed way to any of the cells."""
    level, portals = reach.game.map, reach.scene.portals
    # Backwards from the targets: the obstacles met, the steps taken, the cell, the latest obstacle.
    queue = sorted((0, 0, cell, cell) for cell in targets)
    seen = set(targets)
    while True:
        budget.spend(0.1)
        cost, steps, cell, blocker = heapq.heappop(queue)
        if cell in reach.cells:
            return _describe(reach, blocker)
        if not reach.might_be_open(cell):
            blocker = cell
        for near in (*around(cell), portals.get(cell, cell)):
            if near not in seen and 0 <= near[0] < level.width and 0 <= near[1] < level.height:
                seen.add(near)
                toll = 0 if reach.might_be_open(near) else _WALL if near in reach.walls else 1
                heapq.heappush(queue, (cost + toll, steps + 1, near, blocker))


def _describe(reach: Reach, cell: Cell) -> str:
    blockers = [each for each in reach.game.entities_at(cell) if each.blocks]
    stubborn = [each for each in blockers if each.type is not EntityType.BOULDER]
    place = f"at {cell[0]},{cell[1]} is in the way"
    if not stubborn:
        return f"the cell {place}"
    first = min(stubborn, key=lambda each: each.type is not EntityType.WALL)
    return f"the {first.type.words} {place}{_why(first)}"


def _why(obstacle: Entity) -> str:
    match obstacle.type:
        case EntityType.DOOR if obstacle.key is None:
            return ", and it has no number, so no key opens it"
        case EntityType.DOOR:
            return f", and no key numbered {obstacle.key} can be reached"
        case EntityType.SWITCH_DOOR:
            return ", and no switch can open it"
        case EntityType.ZOMBIE_TOAST_SPAWNER:
            return ", and there is no weapon to destroy it"
    price = OBSTACLES[obstacle.type].cleared_by
    return "" if price is None else f", and it takes {in_words(price)}"
