"""Loading a map, the phases of a tick, and the actions that take no time."""

from dungeon import events
from dungeon.model.actions import Build, Interact, Tick
from dungeon.model.catalogue import EntityType
from dungeon.model.choices import Status
from dungeon.model.world import Setup, World
from dungeon.rules.acting import enter, use_item
from dungeon.rules.battle import run_battle
from dungeon.rules.bombs import armed, run_bombs
from dungeon.rules.building import build
from dungeon.rules.circuits import Circuit, press_switches, run_circuits
from dungeon.rules.creatures import take_turn
from dungeon.rules.interacting import interact
from dungeon.rules.items import pick_up, usable_item
from dungeon.rules.judging import judge
from dungeon.rules.movement import move_player
from dungeon.rules.spawning import new_creature, spawn
from gamerules import Rng

_LOST = Status.LOST


def start(setup: Setup, seed: int) -> World:
    """Return the world at tick 0."""
    layout = setup.layout
    world = World(
        setup,
        tick=0,
        status=Status.PLAYING,
        rng=Rng(seed),
        next_id=len(setup.map.entities),
        cell=layout.entry,
        health=setup.full_health,
        inventory=(),
        invincible_for=0,
        invisible_for=0,
        scenery=layout.loaded or layout.scenery,
        creatures=[],
        older_players=[],
    )
    if layout.loaded is None:
        press_switches(world, world.scenery.of(EntityType.SWITCH))
        circuit = Circuit(world.scenery)
        bombs = [armed(circuit, bomb) for bomb in world.scenery.of(EntityType.BOMB)]
        world.scenery = layout.loaded = world.scenery.updated(bombs)
        world.events.clear()
    world.creatures = [new_creature(world, n, each.type, each.cell) for n, each in layout.creatures]
    judge(world)
    return world


def act(world: World, action: Tick | Build | Interact) -> bool:
    """Change a draft by an action in the present, and return whether the player moved."""
    if isinstance(action, Tick):
        return _tick(world, action)
    if isinstance(action, Build):
        build(world, action.type)
    else:
        interact(world, action.target)
    judge(world)
    return False


def _tick(world: World, action: Tick) -> bool:
    item = None if action.use is None else usable_item(world, action.use)
    world.tick += 1
    moved = action.direction is not None and move_player(world, action.direction)
    if moved and world.scenery.terrain.acting:
        enter(world, None, action.direction)
    # A tile may have killed the player, or taken the item.
    if item and world.status is not _LOST and item in world.inventory:
        use_item(world, item)
    if world.status is _LOST:
        return moved
    if not world.scenery.at_rest:
        _run_devices(world)
    for creature in world.creatures:
        take_turn(world, creature)
    # A creature may have struck from a distance.
    if world.status is _LOST:
        return moved
    for older in world.older_players:
        older.cell = older.path[older.walked]
        older.walked += 1
    pick_up(world)
    spawn(world)
    run_battle(world)
    _count_down(world)
    if world.status is not _LOST:
        judge(world)
    return moved


def _run_devices(world: World) -> None:
    before = world.scenery
    run_circuits(world)
    run_bombs(world)
    # Devices depend on the scenery alone, so one that they left as it was needs no second look.
    before.at_rest = world.scenery is before


def _count_down(world: World) -> None:
    if world.invincible_for:
        world.invincible_for -= 1
        if not world.invincible_for:
            world.events.append(events.PotionEnded(EntityType.INVINCIBILITY_POTION))
    if world.invisible_for:
        world.invisible_for -= 1
        if not world.invisible_for:
            world.events.append(events.PotionEnded(EntityType.INVISIBILITY_POTION))
    for creature in world.creatures:
        if creature.controlled_for:
            creature.controlled_for -= 1
            if not creature.controlled_for:
                creature.ally = False
                world.events.append(events.ControlEnded(creature.id, creature.type))
    if world.older_players:
        world.older_players = [each for each in world.older_players if each.walked < len(each.path)]
