"""Recipes."""

from dungeon.kernel.items import new_item
from dungeon.kernel.jit import compiled
from dungeon.kernel.kinds import NONE
from dungeon.kernel.prices import can_pay, pay
from dungeon.kernel.spawning import alive
from dungeon.kernel.world import HELD, World


@compiled
def can_build(world: World, kind: int) -> bool:
    rival = world.kinds[kind].forbidden_by
    return can_pay(world, kind) and (rival == NONE or alive(world, rival) == 0)


@compiled
def build(world: World, kind: int) -> None:
    pay(world, kind)
    new_item(world, kind, HELD)
