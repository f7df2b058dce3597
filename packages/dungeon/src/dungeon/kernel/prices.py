"""Paying for recipes and bribes."""

from dungeon.kernel.figures import Way
from dungeon.kernel.jit import compiled
from dungeon.kernel.kinds import KIND_COUNT
from dungeon.kernel.scenery import first, remove
from dungeon.kernel.world import HELD, World


@compiled
def payable(world: World) -> int:
    """Return a bit for each kind whose price the inventory can pay."""
    state = world.state
    if not state.is_priced:
        state.is_priced, state.payable = True, 0
        for number in range(len(world.ways)):
            if _can_pay(world, world.ways[number]):
                state.payable |= 1 << int(world.ways[number].buys)
    return state.payable


@compiled
def can_pay(world: World, kind: int) -> bool:
    return int(payable(world)) >> int(kind) & 1 != 0


@compiled
def _can_pay(world: World, way: Way) -> bool:
    lacks = False
    for item in range(KIND_COUNT):
        lacks |= world.state.counts[item] < way.needs[item]
    return not lacks


@compiled
def pay(world: World, kind: int) -> None:
    """Pay in the first way that works, with the earliest items."""
    for number in range(len(world.ways)):
        way = world.ways[number]
        if way.buys == kind and _can_pay(world, way):
            for item in range(KIND_COUNT):
                for _ in range(way.spends[item]):
                    remove(world, first(world, HELD, item))
            return
