"""The compact grid: the many planes of marks, squeezed into five of small numbers."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from dungeon.model.catalogue import ADDED_BY, OBSTACLES, EntityType

# A mark's code is its place here, from 1, and of several in a cell the highest shows. What the
# tasks use comes first, since a learner that reads codes as numbers does best on small ones.
_MARKS = {
    "obstacle": "wall boulder door switch_door zombie_toast_spawner unseen",
    "floor": "wire exit switch switch_on door_open switch_door_open swamp_tile portal light_bulb "
    "light_bulb_on time_travelling_portal",
    "item": "key sword wood arrow treasure sun_stone health_potion invincibility_potion "
    "invisibility_potion anduril bow armour shield midnight_armour sceptre one_ring time_turner "
    "bomb placed_bomb",
    "creature": "mercenary assassin zombie_toast spider hydra older_player ally",
}
# The marks that have a value, which goes into the last plane: a number, or else a logic.
NUMBERED = ("key", "door", "door_open", "portal", "swamp_tile")
DETAILED = (*NUMBERED, "switch_logic", "switch_door_logic", "light_bulb_logic", "bomb_logic")
MOST_DETAIL = 15


class Compact:
    """The table from marks to codes, with the types that extensions now add."""

    planes = (*_MARKS, "detail")

    def __init__(self, marks: Sequence[str]) -> None:
        self.legend = {plane: ("", *names.split()) for plane, names in _MARKS.items()}
        for kind in ADDED_BY:
            self.legend[_plane_of(kind)] += (str(kind),)
        self.codes = {
            mark: (plane, code)
            for plane, names in enumerate(self.legend.values())
            for code, mark in enumerate(names[1:], start=1)
        }
        counts = [len(names) - 1 for names in self.legend.values()]
        self.highs = (*counts, MOST_DETAIL)
        self._starts = np.cumsum([0, *counts])
        self._order = np.array([marks.index(mark) for mark in (*self.codes, *DETAILED)])
        terms = [(1, code) for _, code in self.codes.values()] + [(MOST_DETAIL, 1)] * len(DETAILED)
        self._caps, self._factors = np.array(terms, np.uint8).T[..., None, None]

    def squeeze(self, marked: NDArray[np.uint8]) -> NDArray[np.uint8]:
        coded = np.minimum(marked[self._order], self._caps) * self._factors
        return np.maximum.reduceat(coded, self._starts)


def _plane_of(kind: EntityType) -> str:
    if kind in OBSTACLES:
        return "obstacle"
    return "item" if kind.is_item else "creature" if kind.is_creature else "floor"
