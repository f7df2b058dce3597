"""Small numbers for a map's keys, doors and pairs of portals, which arrays can hold."""

from dungeon.model.catalogue import EntityType
from dungeon.model.entities import Entity, Item
from dungeon.model.scenery import Scenery

_KEYED = (EntityType.KEY, EntityType.DOOR)


class Ranks:
    """They count from 1, and 0 is for a thing that has none."""

    def __init__(self, original: Scenery) -> None:
        cuts = sorted({_cut(each) for kind in _KEYED for each in original.of(kind)})
        self._keys = {cut: rank for rank, cut in enumerate(cuts, start=1)}
        portals = original.of(EntityType.PORTAL)
        pairs = sorted({(e.id, e.partner) for e in portals if e.partner and e.id < e.partner})
        self._pairs = {end: rank for rank, pair in enumerate(pairs, start=1) for end in pair}

    def key(self, thing: Entity | Item) -> int:
        """Return a rank that a key shares with just the doors that it opens."""
        return self._keys.get(_cut(thing), len(self._keys) + 1) if thing.type in _KEYED else 0

    def pair(self, portal: Entity) -> int:
        return self._pairs.get(portal.id, 0)


def _cut(thing: Entity | Item) -> tuple[bool, int]:
    """With no number a key fits no door, so such keys and then such doors come last."""
    return (True, thing.type is EntityType.DOOR) if thing.key is None else (False, thing.key)
