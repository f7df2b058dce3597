"""What follows a death in battle: loot, and the ring."""

from dungeon.kernel.items import new_item
from dungeon.kernel.jit import compiled
from dungeon.kernel.kinds import LOST, MOST_LOOT, ONE_RING
from dungeon.kernel.scenery import first, is_open, remove
from dungeon.kernel.world import HELD, Creature, World


@compiled
def bury(world: World, enemy: Creature) -> None:
    """Drop its loot, and leave it for `clear_the_dead`."""
    enemy.is_dead = True
    for place in range(MOST_LOOT):
        if enemy.loot >> place & 1:
            new_item(world, world.kinds[enemy.kind].loot[place], enemy.cell)


@compiled
def fall(world: World) -> None:
    state = world.state
    if state.counts[ONE_RING] and is_open(world, state.entry):
        remove(world, first(world, HELD, ONE_RING))
        state.cell, state.health = state.entry, state.full_health
    else:
        state.status, state.health = LOST, 0.0
