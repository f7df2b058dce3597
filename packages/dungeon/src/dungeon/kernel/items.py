"""Making items, picking them up, and using them."""

from dungeon.kernel.bombs import arm
from dungeon.kernel.jit import compiled
from dungeon.kernel.kinds import (
    HEALTH_POTION,
    INVINCIBILITY_POTION,
    INVISIBILITY_POTION,
    KEY,
    NONE,
    PLAIN,
)
from dungeon.kernel.scenery import first, put, remove
from dungeon.kernel.world import HELD, NOWHERE, World


@compiled
def new_item(world: World, kind: int, cell: int) -> None:
    state = world.state
    item = world.things[state.thing_count]
    item.id, item.kind, item.durability = state.next_id, kind, world.kinds[kind].durability
    # The record may be left over from an earlier episode.
    item.logic, item.movement_factor, item.other_end = PLAIN, 1, NOWHERE
    item.key = item.on_since = item.triggers = 0
    item.on = item.placed = False
    put(world, state.thing_count, cell)
    state.thing_count += 1
    state.next_id += 1


@compiled
def pick_up(world: World) -> None:
    """Take every item in the player's cell, but no placed bomb and no second key."""
    number = world.bottoms[world.state.cell]
    while number != NONE:
        thing = world.things[number]
        above, is_second_key = thing.above, thing.kind == KEY and world.state.counts[KEY] > 0
        if world.kinds[thing.kind].is_item and not thing.placed and not is_second_key:
            remove(world, number)
            put(world, number, HELD)
        number = above


@compiled
def use_item(world: World, kind: int) -> None:
    """Use the earliest item of a kind that is held."""
    state, number = world.state, first(world, HELD, kind)
    remove(world, number)
    if kind == HEALTH_POTION:
        state.health = state.full_health
    elif kind == INVINCIBILITY_POTION:
        if not state.is_hard:
            state.invincible_for = world.rules.invincibility_ticks
    elif kind == INVISIBILITY_POTION:
        state.invisible_for = world.rules.invisibility_ticks
    else:
        world.things[number].placed = True
        put(world, number, state.cell)
        arm(world, number)
