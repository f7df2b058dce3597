"""The game with its creatures taken away, where time and chance no longer matter.

Creatures can help in two ways only, and the player is granted both: their loot is a weapon against
spawners, and falling to them with the ring is a way back to the entry. So whatever wins the real
game wins this one, which has finitely many positions.
"""

import math

import attrs

from dungeon.game import Game, assemble, parts_of
from dungeon.model.choices import Mode
from dungeon.model.entities import ITEMS, WEAPONS, EntityType, Item
from dungeon.model.grid import Cell, around
from dungeon.model.world import Setup
from dungeon.rules.judging import judge
from dungeon.solver.budget import Budget
from dungeon.solver.objections import Objections
from dungeon.solver.scene import WAIT

_NOTICED = ITEMS | {EntityType.EXIT, EntityType.PORTAL}


def emptied(game: Game, objections: Objections) -> Game:
    """Return the game without creatures, and without the items that only serve against them."""
    world = parts_of(game)[0].draft()
    level = attrs.evolve(game.map, goal=objections.remaining_goal())
    rules = attrs.evolve(
        game.rules,
        zombie_spawn_period=0,
        spider_spawn_period=0,
        mercenary_spawn_period=0,
        hydra_spawn_period=0,
    )
    world.setup = Setup(level, rules, Mode.PEACEFUL)
    world.creatures, world.older_players = [], []
    world.invincible_for = world.invisible_for = 0
    useless = ITEMS - _useful_items(objections)
    world.scenery = world.scenery.changed(remove=game.entities(*useless))
    world.inventory = tuple(item for item in world.inventory if item.type not in useless)
    if objections.reach.held[EntityType.ANDURIL] == math.inf:
        world.inventory += (Item(world.new_id(), EntityType.ANDURIL, durability=1),)
    judge(world)
    return assemble(world, None, game.seed)


def moved_to(game: Game, cell: Cell) -> Game:
    world = parts_of(game)[0].draft()
    world.cell = cell
    judge(world)
    return assemble(world, None, game.seed)


def room(game: Game, budget: Budget) -> set[Cell]:
    """Return the cells between which the player can walk with nothing else changing."""
    world, waited = parts_of(game)[0], game.copy()
    scenery = world.scenery

    def is_plain(cell: Cell) -> bool:
        return scenery.terrain.is_open(cell) and not any(
            entity.type in _NOTICED and not entity.placed for entity in scenery.at(cell)
        )

    waited.apply(WAIT)
    found, queue = {world.cell}, [world.cell]
    if is_plain(world.cell) and waited.position_key() == game.position_key():
        for cell in queue:
            budget.spend(0.15)
            fresh = [near for near in around(cell) if near not in found and is_plain(near)]
            found.update(fresh)
            queue += fresh
    return found


def _useful_items(objections: Objections) -> set[EntityType]:
    scene = objections.reach.scene
    useful = {EntityType.SUN_STONE}
    if "treasure" in objections.objectives:
        useful.add(EntityType.TREASURE)
    if scene.of(EntityType.DOOR):
        # A shield is one way to be rid of a key, and so to pick up another.
        useful |= {EntityType.KEY, EntityType.WOOD}
    if scene.of(EntityType.ZOMBIE_TOAST_SPAWNER):
        useful |= {*WEAPONS, EntityType.WOOD, EntityType.ARROW}
    if objections.reach.blasted:
        useful.add(EntityType.BOMB)
    return useful
