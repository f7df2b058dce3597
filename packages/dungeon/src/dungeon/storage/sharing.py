"""One `Map` for all the games of a level, since a large one takes tens of megabytes."""

import weakref
from collections.abc import Hashable

from dungeon.model.maps import Map

_IN_USE: weakref.WeakValueDictionary[Hashable, Map] = weakref.WeakValueDictionary()


def shared(level: Map) -> Map:
    """Return a map that a game still holds, if it is alike in every way, or else this one."""
    known = _IN_USE.setdefault((hash(level), level.name, level.notes, level.warnings), level)
    return known if known == level else level
