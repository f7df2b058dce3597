"""The places worth walking to, and what to do at each."""

import itertools
from collections.abc import Iterable, Iterator, Set
from typing import TypeAlias

from dungeon.model.actions import Action, Interact, Tick
from dungeon.model.catalogue import ACTING_TILES, ITEMS, OBSTACLES, EntityType, until_redefined
from dungeon.model.entities import Item
from dungeon.model.grid import Cell, around
from dungeon.solver.lines import Line
from dungeon.solver.scene import beyond, moves_from
from dungeon.solver.walks import Walks

Visit: TypeAlias = tuple[Cell, list[Action]]

# How many errands of one kind are tried, nearest first. Single steps cover what these miss.
MOST_OF_A_TYPE = 4
_MOST_OF_A_KIND = 48


def every_visit(line: Line, walks: Walks) -> list[Visit]:
    boulders = line.scene.boulders
    return [*pickups(line, walks), *openings(line, walks, boulders), *bomb_sites(line, walks)]


def pickups(line: Line, walks: Walks) -> list[Visit]:
    ends = [
        cell
        for kind in _destinations()
        for cell in nearest(
            walks, [e.cell for e in line.scene.of(kind) if not e.placed], MOST_OF_A_TYPE
        )
    ]
    return [(cell, []) for cell in dict.fromkeys(ends) if cell != line.cell]


def openings(line: Line, walks: Walks, boulders: Set[Cell]) -> Iterator[Visit]:
    """Yield each way to open a door, destroy a spawner or push one of the boulders."""
    game, scene = line.game, line.scene
    held = {item.key for item in game.inventory}
    stone = any(item.type is EntityType.SUN_STONE for item in game.inventory)
    doors = {e.cell for e in scene.of(EntityType.DOOR) if e.blocks and (stone or e.key in held)}
    doors.update(scene.cells(*(k for k, o in OBSTACLES.items() if o.cleared_by is not None)))
    spawners = set(scene.cells(EntityType.ZOMBIE_TOAST_SPAWNER))
    sides = [near for cell in (*boulders, *doors, *spawners) for near in around(cell)]
    for side in nearest(walks, sides, _MOST_OF_A_KIND):
        for step, near in moves_from(side):
            if near in doors or (near in boulders and game.is_open(beyond(side, near))):
                yield side, [step]
            elif near in spawners:
                yield side, [Interact(near)]


def bomb_sites(line: Line, walks: Walks) -> Iterator[Visit]:
    scene = line.scene
    for bomb, use in _bombs(line.game.inventory):
        feeders = [e.cell for e in scene.of(EntityType.SWITCH) if bomb.logic or not e.on]
        feeders += scene.cells(EntityType.WIRE) if bomb.logic else []
        sites = [near for cell in feeders for near in around(cell)]
        for site in nearest(walks, sites, _MOST_OF_A_KIND):
            yield site, [use]


@until_redefined
def _destinations() -> list[EntityType]:
    return [*sorted(ITEMS), EntityType.EXIT, EntityType.TIME_TRAVELLING_PORTAL, *ACTING_TILES]


def nearest(walks: Walks, cells: Iterable[Cell], most: int) -> list[Cell]:
    wanted = walks.keys() & cells
    return list(itertools.islice(filter(wanted.__contains__, walks), min(most, len(wanted))))


def _bombs(inventory: tuple[Item, ...]) -> Iterator[tuple[Item, Tick]]:
    """Yield the earliest bomb of each logic, and the action that puts it down."""
    bombs = [item for item in inventory if item.type is EntityType.BOMB]
    for bomb in {each.logic: each for each in reversed(bombs)}.values():
        yield bomb, Tick(None, bomb.type if bomb is bombs[0] else bomb.id)
