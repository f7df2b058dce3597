"""The bits of a cell's ground, which answer most questions without a look at its things."""

from dungeon.model.catalogue import EntityType

WALL, BLOCKED, BARRED, HAS_PORTAL, HAS_SWAMP, HAS_EXIT, HAS_WIRE, HAS_ITEM = (
    1 << bit for bit in range(8)
)
# The border bars a spider as a boulder does.
BORDER = WALL | BLOCKED | BARRED

_BITS = {
    EntityType.BOULDER: BARRED,
    EntityType.PORTAL: HAS_PORTAL,
    EntityType.SWAMP_TILE: HAS_SWAMP,
    EntityType.EXIT: HAS_EXIT,
    EntityType.WIRE: HAS_WIRE,
}


def ground_under(kind: EntityType) -> int:
    """Return the bits that a thing sets in any state."""
    return HAS_ITEM if kind.is_item else _BITS.get(kind, 0)
