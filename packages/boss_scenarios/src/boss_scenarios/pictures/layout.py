"""Placing rooms on a grid, area by area, roughly as their doors lead."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from boss_scenarios.model.world import World

_WIDEST_ROW = 17
_HEADINGS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class Cell(NamedTuple):
    """A place on the grid, or a size in cells."""

    x: float
    y: float


class Panel(NamedTuple):
    """One area, and the cell of each of its rooms on the whole grid."""

    area: str
    corner: Cell
    size: Cell
    cells: dict[int, Cell]


def panels(world: World, rooms: Iterable[int]) -> list[Panel]:
    """Return a panel for each area, in the order of the rooms, and in rows."""
    areas = defaultdict(list)
    for room in rooms:
        areas[world.room(room).area].append(room)
    laid, x, y, tallest = [], 0.0, 0.0, 0.0
    for area, members in areas.items():
        cells = _packed(_spread(world, members))
        size = Cell(*(max(each) + 1 for each in zip(*cells.values(), strict=True)))
        if x and x + size.x > _WIDEST_ROW:
            x, y, tallest = 0, y + tallest + 0.75, 0
        moved = {room: Cell(x + cell.x, y + cell.y) for room, cell in cells.items()}
        laid.append(Panel(area, Cell(x, y), size, moved))
        x, tallest = x + size.x + 0.25, max(tallest, size.y)
    return laid


def _spread(world: World, rooms: list[int]) -> dict[int, Cell]:
    """Put each room in the free cell that is nearest to where its neighbour's door leads."""
    doors = defaultdict(list)
    for near, far in world.leads_to.items():
        if far.room in rooms:
            heading = _HEADINGS.get(world.nodes[near].door_orientation or "", (0, 1))
            doors[near.room].append((far.room, heading))
    cells: dict[int, Cell] = {}
    for first in rooms:
        if first in cells:
            continue
        cells[first] = Cell(0, max((cell.y + 1 for cell in cells.values()), default=0))
        for room in (queue := [first]):
            for other, heading in doors[room]:
                if other not in cells:
                    around = _around(cells[room], *heading)
                    cells[other] = next(cell for cell in around if cell not in cells.values())
                    queue.append(other)
    return cells


def _around(cell: Cell, dx: int, dy: int) -> Iterator[Cell]:
    """Yield the cells in ever wider rings, and within a ring those most in one direction first."""
    for ring in itertools.count(1):
        span = range(-ring, ring + 1)
        steps = [step for step in itertools.product(span, span) if ring in map(abs, step)]
        steps.sort(key=lambda step: (step[0] - dx) ** 2 + (step[1] - dy) ** 2)
        yield from (Cell(cell.x + x, cell.y + y) for x, y in steps)


def _packed(cells: dict[int, Cell]) -> dict[int, Cell]:
    """Return the cells counted from the top left, without empty rows or columns."""
    xs, ys = (sorted(set(each)) for each in zip(*cells.values(), strict=True))
    return {room: Cell(xs.index(cell.x), ys.index(cell.y)) for room, cell in cells.items()}
