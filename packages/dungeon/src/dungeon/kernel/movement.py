"""The player's move: doors, boulders and portals."""

from dungeon.kernel.circuits import press_switches
from dungeon.kernel.ground import HAS_PORTAL, WALL
from dungeon.kernel.jit import compiled
from dungeon.kernel.kinds import BOULDER, DOOR, KEY, NONE, SUN_STONE
from dungeon.kernel.scenery import around, is_open, other_end, put, remove, survey
from dungeon.kernel.world import HELD, NOWHERE, Thing, World


@compiled
def move_player(world: World, direction: int) -> None:
    """Move the player if nothing is in the way. Nothing opens or rolls until all of it works."""
    state = world.state
    target = around(world, state.cell)[direction]
    if world.ground[target] & WALL:
        return
    landing = other_end(world, target) if world.ground[target] & HAS_PORTAL else NOWHERE
    if landing != NOWHERE and not is_open(world, landing):
        return
    if not is_open(world, target):
        beyond = 2 * target - state.cell
        if _is_hindered(world, target, beyond):
            return
        _make_way(world, target, beyond)
    state.cell = target if landing == NOWHERE else landing


@compiled
def _is_hindered(world: World, target: int, beyond: int) -> bool:
    number = world.bottoms[target]
    while number != NONE:
        thing = world.things[number]
        if world.kinds[thing.kind].is_obstacle and not thing.on:
            opens = thing.kind == DOOR and _opener(world, thing) != NONE
            if not (opens or (thing.kind == BOULDER and is_open(world, beyond))):
                return True
        number = thing.above
    return False


@compiled
def _opener(world: World, door: Thing) -> int:
    number = world.bottoms[HELD]
    while number != NONE:
        item = world.things[number]
        if item.kind == SUN_STONE or item.key == door.key:
            break
        number = item.above
    return number


@compiled
def _make_way(world: World, target: int, beyond: int) -> None:
    """Open the cell's doors, all of which one key may serve, and push its boulders on."""
    spent, number = NONE, world.bottoms[target]
    while number != NONE:
        thing = world.things[number]
        above = thing.above
        if thing.kind == DOOR and not thing.on:
            thing.on, opener = True, _opener(world, thing)
            if world.things[opener].kind == KEY:
                spent = opener
        elif thing.kind == BOULDER:
            remove(world, number)
            put(world, number, beyond)
        number = above
    if spent != NONE:
        remove(world, spent)
    survey(world, target, False)
    press_switches(world, target)
    press_switches(world, beyond)
