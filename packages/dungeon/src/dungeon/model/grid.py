"""Cells and directions. `(0, 0)` is the top left, and y grows downwards."""

from collections.abc import Callable, Iterable
from numbers import Integral
from typing import TypeAlias

from dungeon.errors import IllegalArgumentError
from dungeon.model.choices import Choice
from gamerules.plumbing.text import show

Cell: TypeAlias = tuple[int, int]


class Direction(Choice):
    """The four ways to move, in the order that breaks every tie."""

    UP = "up"
    DOWN = "down"
    LEFT = "left"
    RIGHT = "right"

    def step(self, cell: Cell) -> Cell:
        """Return the cell one step this way, which may be off the map."""
        dx, dy = _OFFSETS[self]
        return cell[0] + dx, cell[1] + dy


_OFFSETS = dict(zip(Direction, [(0, -1), (0, 1), (-1, 0), (1, 0)], strict=True))


def around(cell: Cell) -> tuple[Cell, Cell, Cell, Cell]:
    """Return the cells up, down, left and right, on the map or not."""
    x, y = cell
    return (x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y)


def flood(starts: Iterable[Cell], onward: Callable[[Cell], Iterable[Cell]]) -> dict[Cell, Cell]:
    """Return each cell that can be reached, nearest first, with the one before it or itself."""
    came_from = {cell: cell for cell in starts}
    queue = list(came_from)
    for cell in queue:
        for near in onward(cell):
            if near not in came_from:
                came_from[near] = cell
                queue.append(near)
    return came_from


def distances(starts: Iterable[Cell], onward: Callable[[Cell], Iterable[Cell]]) -> dict[Cell, int]:
    """Return the fewest steps to each cell that can be reached."""
    steps: dict[Cell, int] = {}
    for cell, before in flood(starts, onward).items():
        steps[cell] = steps.get(before, -1) + 1
    return steps


def beyond(start: Cell, through: Cell) -> Cell:
    """Return the cell to which a boulder in `through` rolls when pushed from `start`."""
    return 2 * through[0] - start[0], 2 * through[1] - start[1]


def direction_between(start: Cell, end: Cell) -> Direction | None:
    """Return the way from a cell to its neighbour, or None for any other cell."""
    return dict(zip(around(start), Direction, strict=True)).get(end)


def manhattan(a: Cell, b: Cell) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def distance_squared(a: Cell, b: Cell) -> int:
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2


def reading_order(cell: Cell) -> tuple[int, int]:
    return cell[1], cell[0]


def at(cell: Cell) -> str:
    """Return a cell as sentences and actions write it: `3,1`."""
    return f"{cell[0]},{cell[1]}"


def as_cell(value: Cell | list[int]) -> Cell:
    """Return a caller's pair of whole numbers as a cell."""
    if isinstance(value, tuple | list) and len(value) == 2:
        x, y = value
        if type(x) is int and type(y) is int:
            return x, y
        # NumPy's integers, say.
        if all(isinstance(each, Integral) and not isinstance(each, bool) for each in value):
            return int(x), int(y)
    raise IllegalArgumentError(f"a cell is two whole numbers, x and y, not {show(value)}")
