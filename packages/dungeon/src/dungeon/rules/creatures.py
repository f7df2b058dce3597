"""A creature's turn: circle, wander, flee, pursue or follow."""

from dungeon.model.entities import MERCENARIES, EntityType
from dungeon.model.grid import Cell
from dungeon.model.terrain import Terrain
from dungeon.model.world import Creature, World
from dungeon.rules.routes import first_step, walking_distances

# The places round a spider's centre, clockwise from the top.
_RING = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
_SPIDER = EntityType.SPIDER


def take_turn(world: World, creature: Creature) -> None:
    terrain = world.scenery.terrain
    if terrain.swamps:
        if creature.waited < terrain.swamps.get(creature.cell, 1) - 1:
            creature.waited += 1
            return
        creature.waited = 0
    afraid = world.invincible_for and not world.invisible_for
    if creature.type in MERCENARIES:
        _mercenary_turn(world, terrain, creature)
    elif afraid:
        creature.cell = _flee(world, terrain, creature.cell, terrain.steps(creature.cell))
    elif creature.type is _SPIDER:
        _circle(terrain, creature)
    else:
        creature.cell = _wander(world, creature.cell, terrain.steps(creature.cell))


def _mercenary_turn(world: World, terrain: Terrain, mercenary: Creature) -> None:
    rules, here = world.setup.rules, mercenary.cell
    if terrain.portals and rules.mercenaries_use_portals:
        steps = terrain.steps_through_portals(here)
    else:
        steps = terrain.steps(here)
    if mercenary.ally:
        cell = _follow(world, terrain, here, steps)
    elif world.invisible_for:
        cell = _wander(world, here, steps)
    elif world.invincible_for:
        cell = _flee(world, terrain, here, steps)
    else:
        cell = _pursue(world, terrain, here, steps)
    if mercenary.ally or rules.mercenaries_ambush or cell != world.cell:
        mercenary.cell = cell


def _wander(world: World, here: Cell, steps: tuple[Cell, ...]) -> Cell:
    return world.rng.choice(steps) if steps else here


def _pursue(world: World, terrain: Terrain, here: Cell, steps: tuple[Cell, ...]) -> Cell:
    if here == world.cell:
        return here
    if step := first_step(terrain, world.cell, steps, world.setup.rules.mercenaries_use_portals):
        return step
    choices, swamps = _choices(terrain, here, steps), terrain.swamps
    return min(choices, key=lambda cell: swamps.get(cell, 1)) if swamps else choices[0]


def _flee(world: World, terrain: Terrain, here: Cell, steps: tuple[Cell, ...]) -> Cell:
    choices = _choices(terrain, here, steps)
    distances = walking_distances(terrain, world.cell, choices)
    return choices[distances.index(max(distances))]


def _follow(world: World, terrain: Terrain, here: Cell, steps: tuple[Cell, ...]) -> Cell:
    if here == world.cell:
        return steps[0] if steps else here
    return here if here in terrain.steps(world.cell) else _pursue(world, terrain, here, steps)


def _choices(terrain: Terrain, here: Cell, steps: tuple[Cell, ...]) -> tuple[Cell, ...]:
    """Return the steps, then staying put, which a blocked cell allows only as a last resort."""
    return (*steps, here) if terrain.is_open(here) or not steps else steps


def _circle(terrain: Terrain, spider: Creature) -> None:
    if spider.place is None:
        _leave_centre(terrain, spider)
        return
    place = (spider.place + (1 if spider.clockwise else -1)) % 8
    x, y = spider.cell
    from_x, from_y = _RING[spider.place]
    to_x, to_y = _RING[place]
    cell = (x - from_x + to_x, y - from_y + to_y)
    if _is_barred(terrain, cell):
        spider.clockwise = not spider.clockwise
    else:
        spider.cell, spider.place = cell, place


def _leave_centre(terrain: Terrain, spider: Creature) -> None:
    x, y = spider.cell
    if y == 0:
        # With no room above, the centre moves down instead of the spider moving up.
        spider.place = 0
    elif not _is_barred(terrain, (x, y - 1)):
        spider.cell, spider.place = (x, y - 1), 0
    elif not _is_barred(terrain, (x - 1, y - 1)):
        spider.cell, spider.place, spider.clockwise = (x - 1, y - 1), 7, False


def _is_barred(terrain: Terrain, cell: Cell) -> bool:
    x, y = cell
    walls = terrain.walls
    return not (0 <= x < walls.width and 0 <= y < walls.height) or cell in terrain.boulders
