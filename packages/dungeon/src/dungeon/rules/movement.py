"""The player's move: doors, boulders, other obstacles and portals."""

import functools

import attrs

from dungeon import events
from dungeon.model.catalogue import OBSTACLES, EntityType
from dungeon.model.entities import Entity, Item
from dungeon.model.grid import Cell, Direction
from dungeon.model.world import World
from dungeon.rules.circuits import press_switches
from dungeon.rules.prices import can_pay, holdings, pay

# Events are immutable, and one of these is in nearly every tick, so they are made once.
_moved = functools.lru_cache(maxsize=8192)(events.Moved)
_blocked = functools.cache(events.Blocked)
# Reading a member from its enum is slow.
_WALL = EntityType.WALL


def move_player(world: World, direction: Direction) -> bool:
    """Move the player if nothing is in the way, and return whether they moved."""
    terrain = world.scenery.terrain
    target = direction.step(world.cell)
    if not terrain.walls.is_floor(target):
        wall = _WALL if terrain.walls.on_map(target) else None
        world.events.append(_blocked(direction, wall))
        return False
    landing = terrain.portals.get(target, target)
    if target in terrain.obstacles or target in terrain.portals:
        obstacles = [entity for entity in world.scenery.at(target) if entity.blocks]
        if hindrance := _hindrance(world, obstacles, target, direction):
            world.events.append(_blocked(direction, hindrance))
            return False
        _unlock(world, [each for each in obstacles if each.type is EntityType.DOOR])
        _clear(world, obstacles)
        _push(world, [each for each in obstacles if each.type is EntityType.BOULDER], direction)
    world.cell = landing
    world.events.append(_moved(direction, target))
    if target in terrain.portals:
        world.events.append(events.Teleported(landing))
    return True


def _hindrance(
    world: World, obstacles: list[Entity], target: Cell, direction: Direction
) -> EntityType | None:
    """Return what refuses the move. Nothing opens or rolls until all of it is known to work."""
    terrain = world.scenery.terrain
    for obstacle in obstacles:
        match obstacle.type:
            case EntityType.DOOR if _opener(world, obstacle):
                pass
            case EntityType.BOULDER if terrain.is_open(direction.step(target)):
                pass
            case kind if OBSTACLES[kind].cleared_by is not None and _can_clear(world, obstacles):
                pass
            case _:
                return obstacle.type
    if target in terrain.portals and not terrain.is_open(terrain.portals[target]):
        return EntityType.PORTAL
    return None


def _opener(world: World, door: Entity) -> Item | None:
    for item in world.inventory:
        if item.type is EntityType.SUN_STONE or (item.key is not None and item.key == door.key):
            return item
    return None


def _unlock(world: World, doors: list[Entity]) -> None:
    for door, opener in [(door, found) for door in doors if (found := _opener(world, door))]:
        if opener.type is EntityType.KEY:
            world.discard(opener)
        world.events.append(events.DoorOpened(door.cell, opener.type))
    world.scenery = world.scenery.updated([attrs.evolve(door, on=True) for door in doors])


def _can_clear(world: World, obstacles: list[Entity]) -> bool:
    """Return whether all of a cell's obstacles can be paid for, once its doors have their key."""
    trial = world.draft()
    _unlock(trial, [each for each in obstacles if each.type is EntityType.DOOR])
    return _clear(trial, obstacles)


def _clear(world: World, obstacles: list[Entity]) -> bool:
    for obstacle in obstacles:
        if (price := OBSTACLES[obstacle.type].cleared_by) is not None:
            if not can_pay(price, holdings(world)):
                return False
            world.events.append(events.Cleared(obstacle.type, obstacle.cell, pay(world, price)))
            world.scenery = world.scenery.changed(remove=[obstacle])
    return True


def _push(world: World, boulders: list[Entity], direction: Direction) -> None:
    if not boulders:
        return
    start = boulders[0].cell
    end = direction.step(start)
    moved = [Entity(boulder.id, boulder.type, end) for boulder in boulders]
    world.scenery = world.scenery.changed(remove=boulders, add=moved)
    world.events.append(events.Pushed(end))
    press_switches(world, [*world.scenery.at(start), *world.scenery.at(end)])
