"""Recipes."""

from dungeon.kernel.items import new_item
from dungeon.kernel.jit import compiled
from dungeon.kernel.kinds import KINDS, NUMBERS
from dungeon.kernel.prices import pay, payable
from dungeon.kernel.spawning import alive
from dungeon.kernel.world import HELD, World
from dungeon.model.catalogue import SPECIALS, EntityType

# Each kind that cannot be built while another is on the map, with that other.
_RIVALS = tuple(
    (NUMBERS[kind], NUMBERS[EntityType(rival)])
    for kind in KINDS
    if (rival := SPECIALS[kind].forbidden_by)
)


@compiled
def buildable(world: World) -> int:
    """Return the bits of `payable`, less those of what is forbidden now."""
    kinds = int(payable(world))
    for kind, rival in _RIVALS:
        if kinds >> kind & 1 and alive(world, rival):
            kinds ^= 1 << kind
    return kinds


@compiled
def build(world: World, kind: int) -> None:
    pay(world, kind)
    new_item(world, kind, HELD)
