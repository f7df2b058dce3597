"""The built-in policies. A policy keeps nothing between calls, so games can run in any order."""

import functools
from collections.abc import Callable
from typing import TypeAlias

from dungeon.game import Game, world_of
from dungeon.model.actions import Action, Build, Interact, Tick
from dungeon.model.catalogue import ITEMS, WEAPONS, EntityType
from dungeon.model.goals import as_goal
from dungeon.model.grid import Cell, around, beyond, distance_squared, distances
from dungeon.model.terrain import Terrain
from dungeon.model.world import World
from dungeon.solver.toolkit import STEPS
from gamerules import Rng
from gamerules.requirements import Counts, predicate

Policy: TypeAlias = Callable[[Game, Rng], Action | str]

_HEAL = Tick(use=EntityType.HEALTH_POTION)
_BOW = Build(EntityType.BOW)


def random_policy(game: Game, rng: Rng) -> Action:
    """Take any legal action, each as likely as the next."""
    return rng.choice(game.legal_actions())


def greedy_policy(game: Game, rng: Rng) -> Action:
    """Do the first of these that can be done, with no looking ahead and no fear.

    1. Below half health, drink a health potion.
    2. Win over a mercenary or destroy a spawner in range, or build a bow or a weapon that it needs.
    3. Step towards the nearest thing wanted: an item, a door that would open, an enemy or a push
       towards a bare switch if the goal names those, or the exit once that would win.
    4. Step at random.
    """
    legal = game.legal_actions()
    if game.health < game.full_health / 2 and _HEAL in legal:
        return _HEAL
    for action in legal:
        if isinstance(action, Interact) or action == _BOW or _arms_for_a_spawner(game, action):
            return action
    world, goals = world_of(game), game.goals
    pushes = _pushes(world) if ":boulders" in goals else {}
    if world.cell in pushes:
        return pushes[world.cell]
    terrain = world.scenery.terrain
    steps = _distances(terrain, frozenset([*_wanted(world, goals), *pushes]))
    if steps.get(world.cell) == 0:
        return Tick()
    ways = {
        step: steps[end]
        for step, near in zip(STEPS, around(world.cell), strict=True)
        if (end := terrain.portals.get(near, near)) in steps
    }
    return min(ways, key=ways.__getitem__) if ways else rng.choice(STEPS)


def _arms_for_a_spawner(game: Game, action: Action) -> bool:
    return (
        isinstance(action, Build)
        and action.type in WEAPONS
        and not any(item.type in WEAPONS for item in game.inventory)
        and ":enemies" in game.goals
        and bool(game.entities(EntityType.ZOMBIE_TOAST_SPAWNER))
    )


def _wanted(world: World, goals: str) -> list[Cell]:
    scenery, key = world.scenery, world.held(EntityType.KEY)
    is_open = scenery.terrain.is_open
    cells = [
        item.cell
        for kind in ITEMS.keys() & scenery.by_type
        for item in scenery.of(kind)
        if is_open(item.cell) and not item.placed and not (key and kind is EntityType.KEY)
    ]
    stone = world.held(EntityType.SUN_STONE)
    cells += [
        door.cell
        for door in scenery.of(EntityType.DOOR)
        if door.blocks and (stone or (key and key.key is not None and key.key == door.key))
    ]
    if ":enemies" in goals:
        cells += [each.cell for each in world.creatures if not each.ally and is_open(each.cell)]
        if any(item.type in WEAPONS for item in world.inventory):
            cells += [each.cell for each in scenery.of(EntityType.ZOMBIE_TOAST_SPAWNER)]
    if _exit_wins(goals):
        cells += [each.cell for each in scenery.of(EntityType.EXIT) if is_open(each.cell)]
    return cells


@functools.lru_cache(maxsize=64)
def _exit_wins(goals: str) -> bool:
    """Return whether the exit alone would meet what is left of the goal."""
    goal = as_goal(None if goals == ":none" else goals)
    return goal is not None and predicate(goal)(Counts(["exit"]))


def _pushes(world: World) -> dict[Cell, Tick]:
    """Return, by the cell to stand in, the pushes that bring a boulder nearer a bare switch."""
    terrain = world.scenery.terrain
    switches = {switch.cell for switch in world.scenery.of(EntityType.SWITCH)}
    bare = switches - terrain.boulders
    pushes = {}
    for boulder in sorted(terrain.boulders - switches):
        goal = min(sorted(bare), key=lambda cell: distance_squared(cell, boulder))
        for step, end in zip(STEPS, around(boulder), strict=True):
            behind = beyond(end, boulder)
            nearer = distance_squared(end, goal) < distance_squared(boulder, goal)
            if nearer and terrain.is_open(end) and terrain.is_open(behind):
                pushes[behind] = step
    return pushes


@functools.lru_cache(maxsize=8)
def _distances(terrain: Terrain, targets: frozenset[Cell]) -> dict[Cell, int]:
    """Return the steps from each open cell to the nearest target."""
    return distances(targets, lambda cell: terrain.steps(terrain.portals.get(cell, cell)))
