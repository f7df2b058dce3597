"""Where one can walk."""

import functools
import itertools
from collections.abc import Mapping

import attrs

from dungeon.limits import MAX_CACHED_CELLS, MAX_CACHED_LAYOUTS
from dungeon.model.grid import Cell, around


@attrs.frozen(eq=False)
class Walls:
    """The map's rectangle and its walls, shared by all games on it, less those blown up."""

    width: int
    height: int
    built: frozenset[Cell]
    razed: frozenset[Cell] = frozenset()

    def on_map(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def is_floor(self, cell: Cell) -> bool:
        if cell in self.built:
            return cell in self.razed
        x, y = cell
        return 0 <= x < self.width and 0 <= y < self.height


# Counts the entries of all tables of floor, which are dropped together when they hold too many.
_FILLED = itertools.count(1)


class _Floor(dict[Cell, tuple[Cell, ...]]):
    def __init__(self, walls: Walls) -> None:
        self._walls = walls

    def __missing__(self, cell: Cell) -> tuple[Cell, ...]:
        if next(_FILLED) % MAX_CACHED_CELLS == 0:
            floor_around.cache_clear()
        walls, (x, y) = self._walls, cell
        if walls.razed or not (0 < x < walls.width - 1 and 0 < y < walls.height - 1):
            found = tuple(filter(walls.is_floor, around(cell)))
        else:
            # The same without a call for each neighbour, as a game on a new map is mostly this.
            found = tuple(itertools.filterfalse(walls.built.__contains__, around(cell)))
        self[cell] = found
        return found


@functools.lru_cache(maxsize=MAX_CACHED_LAYOUTS)
def floor_around(walls: Walls) -> Mapping[Cell, tuple[Cell, ...]]:
    """Return a table of each cell's neighbours that hold no wall, filled in as it is read."""
    return _Floor(walls)


@attrs.frozen(eq=False)
class Terrain:
    """All that decides a route. `portals` maps the cell of each paired portal to its other end."""

    walls: Walls
    obstacles: frozenset[Cell]
    boulders: frozenset[Cell]
    portals: dict[Cell, Cell]
    swamps: dict[Cell, int]
    # The cells of the tiles that act on whoever enters.
    acting: frozenset[Cell]
    # Stands for this terrain in caches, which would otherwise keep whole maps alive.
    token: object = attrs.field(factory=object, init=False)

    def is_open(self, cell: Cell) -> bool:
        return cell not in self.obstacles and self.walls.is_floor(cell)

    def steps(self, cell: Cell) -> tuple[Cell, ...]:
        """Return the open neighbours: up, down, left, right."""
        floor = floor_around(self.walls)[cell]
        if self.obstacles.isdisjoint(floor):
            return floor
        return tuple([step for step in floor if step not in self.obstacles])

    def landings(self, cell: Cell, use_portals: bool) -> tuple[Cell, ...]:
        """Return where each step ends, for someone whom portals carry or do not."""
        if not (use_portals and self.portals):
            return self.steps(cell)
        return tuple(filter(self.is_open, [self.portals.get(s, s) for s in self.steps(cell)]))
