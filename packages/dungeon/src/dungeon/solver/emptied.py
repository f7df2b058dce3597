"""The game with its creatures taken away, where time and chance no longer matter.

Creatures can help in two ways only, and the player is granted both: their loot is a weapon against
spawners, and falling to them with the ring is a way back to the entry. So whatever wins the real
game wins this one, which has finitely many positions.
"""

import attrs

from dungeon.game import Game, game_in, world_of
from dungeon.model.catalogue import (
    ITEMS,
    OBSTACLES,
    RECIPE_BY,
    RECIPES,
    TREASURES,
    WEAPONS,
    EntityType,
)
from dungeon.model.choices import Mode
from dungeon.model.grid import Cell, around
from dungeon.model.world import Setup
from dungeon.rules.items import new_item
from dungeon.rules.judging import judge
from dungeon.rules.prices import ingredients
from dungeon.solver.objections import Objections
from dungeon.solver.scene import WAIT
from gamerules.plumbing.budget import Budget


def can_be_emptied(objections: Objections) -> bool:
    """Return whether a proof about the emptied game holds for the real one.

    It does not if an extension's price matters, since loot, bribes and wear might bear on that.
    """
    reach, useful = objections.reach, _useful_items(objections)
    recipes = reach.built & RECIPE_BY.keys()
    return not (
        reach.time_travel
        or reach.unknowns
        or any(kind in useful or EntityType.KEY in ingredients(RECIPES[kind]) for kind in recipes)
        or any(o.cleared_by is not None and reach.scene.of(k) for k, o in OBSTACLES.items())
    )


def emptied(game: Game, objections: Objections) -> Game:
    """Return the game without creatures, and without the items that only serve against them."""
    world = world_of(game).draft()
    level = attrs.evolve(game.map, goal=objections.remaining_goal())
    world.setup = Setup(level, game.rules, Mode.PEACEFUL, spawning=False)
    world.creatures, world.older_players = [], []
    world.invincible_for = world.invisible_for = 0
    useless = ITEMS.keys() - _useful_items(objections)
    world.scenery = world.scenery.changed(remove=game.entities(*useless))
    world.inventory = tuple(item for item in world.inventory if item.type not in useless)
    for weapon in sorted(objections.reach.loot & WEAPONS.keys()):
        world.inventory += (new_item(world, world.new_id(), weapon),)
    judge(world)
    return game_in(world, None, game.seed)


def moved_to(game: Game, cell: Cell) -> Game:
    world = world_of(game).draft()
    world.cell = cell
    judge(world)
    return game_in(world, None, game.seed)


def room(game: Game, budget: Budget) -> set[Cell]:
    """Return the cells between which the player can walk with nothing else changing."""
    world, waited = world_of(game), game.copy()
    scenery = world.scenery

    def is_plain(cell: Cell) -> bool:
        return scenery.terrain.is_open(cell) and not any(
            (e.type in ITEMS or e.type in ("exit", "portal")) and not e.placed
            for e in scenery.at(cell)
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
    reach = objections.reach
    useful = {EntityType.SUN_STONE}
    if "treasure" in objections.objectives:
        useful.update(TREASURES)
    if reach.scene.of(EntityType.ZOMBIE_TOAST_SPAWNER):
        useful.update(WEAPONS)
    if reach.blasted:
        useful.add(EntityType.BOMB)
    has_doors = bool(reach.scene.of(EntityType.DOOR))
    recipes = {kind: ingredients(RECIPES[kind]) for kind in reach.built}
    # Building with a key is the one way to be rid of it, and so to pick up another.
    parts = [p for k, p in recipes.items() if k in useful or (has_doors and EntityType.KEY in p)]
    return useful.union([EntityType.KEY] if has_doors else [], *parts)
