"""The shortest walks that change nothing on the way that could be regretted."""

from typing import TypeAlias

from dungeon.game import world_of
from dungeon.model.actions import Action, Tick
from dungeon.model.catalogue import EntityType
from dungeon.model.grid import Cell
from dungeon.solver.lines import Line
from dungeon.solver.scene import moves_from

# For each cell that can be walked to, nearest first, the cell before it and the step from there.
Walks: TypeAlias = dict[Cell, tuple[Cell, Tick] | None]


def walks_from(line: Line, until: Cell | None = None) -> Walks:
    """Return the walks from where the player stands, or enough of them to get to `until`.

    A tile that acts is crossed only where there is no way round it.
    """
    game, scene = line.game, line.scene
    stops = {each.cell for each in scene.of(EntityType.BOMB) if not each.placed}
    stops.update(scene.cells(EntityType.TIME_TRAVELLING_PORTAL))
    if not any(item.type is EntityType.KEY for item in game.inventory):
        stops.update(scene.cells(EntityType.KEY))
    walks: Walks = {line.cell: None}
    queue, beyond_tiles = [line.cell], list[Cell]()
    acting = world_of(game).scenery.terrain.acting
    for done, cell in enumerate(queue, start=1):
        if until in walks:
            break
        for step, near in moves_from(cell):
            end = scene.portals.get(near, near)
            if end not in walks and game.is_open(near) and (end is near or game.is_open(end)):
                walks[end] = cell, step
                if end not in stops:
                    (beyond_tiles if end in acting else queue).append(end)
        if done == len(queue):
            queue += beyond_tiles
            beyond_tiles.clear()
    line.budget.spend(0.15 * len(walks))
    return walks


def steps_to(walks: Walks, end: Cell) -> list[Action]:
    steps: list[Action] = []
    while link := walks[end]:
        end, step = link
        steps.append(step)
    return steps[::-1]
