"""Arming bombs, and their blasts."""

import math

import attrs

from dungeon import events
from dungeon.limits import MAX_BLAST_CELLS
from dungeon.model.catalogue import EntityType
from dungeon.model.choices import Logic
from dungeon.model.entities import Entity
from dungeon.model.grid import Cell
from dungeon.model.terrain import Walls
from dungeon.model.world import World
from dungeon.rules.circuits import Circuit
from gamerules import LimitError


def armed(circuit: Circuit, bomb: Entity) -> Entity:
    """Return the bomb, having noted the switches as they are when it is put down."""
    if bomb.logic:
        return attrs.evolve(bomb, on=circuit.holds(bomb))
    beside = circuit.feeding(sorted(circuit.wiring.beside(bomb.cell)))
    return attrs.evolve(bomb, triggers=tuple(switch.id for switch in beside if not switch.on))


def run_bombs(world: World) -> None:
    """Find every bomb that fires, and only then apply the blasts."""
    circuit = Circuit(world.scenery)
    firing, changed = [], []
    for bomb in world.scenery.of(EntityType.BOMB):
        if not bomb.logic:
            if any(switch.on for switch in circuit.feeding(bomb.triggers)):
                firing.append(bomb)
        elif circuit.holds(bomb) != bomb.on:
            changed.append(attrs.evolve(bomb, on=not bomb.on))
            if not bomb.on and bomb.logic is not Logic.NOT:
                firing.append(bomb)
    world.scenery = world.scenery.updated(changed)
    if firing:
        _explode(world, sorted(firing, key=lambda bomb: bomb.id))


def _explode(world: World, bombs: list[Entity]) -> None:
    scenery, radius = world.scenery, world.setup.rules.bomb_radius
    walls, side = scenery.terrain.walls, 2 * radius + 1
    if len(bombs) * min(side, walls.width) * min(side, walls.height) > MAX_BLAST_CELLS:
        raise LimitError(f"the blasts of one tick are past the limit of {MAX_BLAST_CELLS:,} cells")
    blast: set[Cell] = set()
    for bomb in bombs:
        blast.update(covered(walls, bomb.cell, radius))
        world.events.append(events.Exploded(bomb.cell))
    world.scenery = scenery.restacked(
        {cell: () for cell in blast if scenery.at(cell)}, raze=blast & walls.built
    )
    for group in (world.creatures, world.older_players):
        world.events += [events.Killed(c.id, c.type, c.cell, ()) for c in group if c.cell in blast]
        group[:] = [creature for creature in group if creature.cell not in blast]


def covered(walls: Walls, centre: Cell, radius: int) -> list[Cell]:
    """Return the cells of the map with `dx² + dy² < (radius + 1)²`."""
    x, y = centre
    cells = []
    for row in range(max(0, y - radius), min(walls.height, y + radius + 1)):
        reach = math.isqrt((radius + 1) ** 2 - 1 - (row - y) ** 2)
        columns = range(max(0, x - reach), min(walls.width, x + reach + 1))
        cells += [(column, row) for column in columns]
    return cells
