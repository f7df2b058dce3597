"""What the player can see, by symmetric shadowcasting."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from dungeon.game import Game
from dungeon.limits import MAX_CACHED_SHADOW_BYTES
from dungeon.model.catalogue import EntityType
from dungeon.model.entities import Entity
from dungeon.model.grid import Cell
from dungeon.model.memo import Memo
from dungeon.model.scenery import Scenery
from dungeon.model.terrain import Walls
from dungeon.view import prominence

# A grid with 1 for each cell that is seen, and its opposite.
Shadows: TypeAlias = tuple[NDArray[np.uint8], NDArray[np.uint8]]

# For each quarter of the view, the step away from the player and the step along a row.
QUARTERS = (((0, -1), (1, 0)), ((0, 1), (1, 0)), ((-1, 0), (0, 1)), ((1, 0), (0, 1)))
# What an entry of the cache weighs besides its cells.
_OVERHEAD = 500


class Frame(NamedTuple):
    """The columns and rows that the agent is shown, and which of their cells are hidden."""

    xs: range
    ys: range
    unseen: NDArray[np.uint8] | None

    def shows(self, cell: Cell) -> bool:
        x, y = cell
        if x not in self.xs or y not in self.ys:
            return False
        return self.unseen is None or not self.unseen[y - self.ys.start, x - self.xs.start]

    def entities(self, game: Game) -> list[Entity]:
        """Return those that are seen, with the foremost of each cell last."""
        return sorted([each for each in game.entities() if self.shows(each.cell)], key=prominence)


class Cover(NamedTuple):
    """All that blocks the view."""

    walls: Walls
    shut_doors: frozenset[Cell]

    def is_opaque(self, cell: Cell) -> bool:
        return cell in self.shut_doors or not self.walls.is_floor(cell)


def cover_of(scenery: Scenery) -> Cover:
    doors = (*scenery.of(EntityType.DOOR), *scenery.of(EntityType.SWITCH_DOOR))
    return Cover(scenery.terrain.walls, frozenset([door.cell for door in doors if door.blocks]))


class Sight:
    """The shadows in a grid that shows a whole map, or with a `radius` a window on it.

    They are kept, since the games of one environment stand in the same places again and again.
    """

    def __init__(self, rows: int, columns: int, radius: int | None) -> None:
        self._rows, self._columns, self._radius = rows, columns, radius
        self._known = Memo[Shadows](MAX_CACHED_SHADOW_BYTES)

    def shadows(self, cover: Cover, origin: Cell) -> Shadows:
        if (found := self._known.get((cover, origin))) is None:
            seen = self._seen(cover, origin)
            found = self._known.keep((cover, origin), (seen, 1 - seen), 2 * seen.size + _OVERHEAD)
        return found

    def _seen(self, cover: Cover, origin: Cell) -> NDArray[np.uint8]:
        rows, columns, radius = self._rows, self._columns, self._radius
        left, top = (0, 0) if radius is None else (origin[0] - radius, origin[1] - radius)
        seen = np.zeros((rows, columns), np.uint8)
        for x, y in _visible(
            origin, max(rows, columns) if radius is None else radius, cover.is_opaque
        ):
            if 0 <= x - left < columns and 0 <= y - top < rows:
                seen[y - top, x - left] = 1
        return seen


def _visible(origin: Cell, radius: int, is_opaque: Callable[[Cell], bool]) -> Iterator[Cell]:
    """Yield the cells in view within a square, some twice. What is opaque is seen, but not past."""
    yield origin
    for (out_x, out_y), (side_x, side_y) in QUARTERS:
        # A row is its depth, and the slopes between which light reaches it, each as a fraction.
        rows = [(1, -1, 1, 1, 1)]
        for depth, low, low_by, high, high_by in rows:
            if depth > radius:
                continue
            first = (2 * depth * low + low_by) // (2 * low_by)
            last = -((high_by - 2 * depth * high) // (2 * high_by))
            x, y, was_opaque = origin[0] + depth * out_x, origin[1] + depth * out_y, None
            for place in range(first, last + 1):
                cell = x + place * side_x, y + place * side_y
                opaque = is_opaque(cell)
                if opaque or (place * low_by >= depth * low and place * high_by <= depth * high):
                    yield cell
                if was_opaque and not opaque:
                    low, low_by = 2 * place - 1, 2 * depth
                elif was_opaque is False and opaque:
                    rows.append((depth + 1, low, low_by, 2 * place - 1, 2 * depth))
                was_opaque = opaque
            if was_opaque is False:
                rows.append((depth + 1, low, low_by, high, high_by))
