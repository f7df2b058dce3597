"""Mazes, by randomised Prim."""

import functools

from dungeon.errors import IllegalArgumentError
from dungeon.model.catalogue import EntityType
from dungeon.model.figures import DEFAULT_RULES, Rules
from dungeon.model.grid import Cell, around, as_cell
from dungeon.model.maps import Map, Placement, check_size
from gamerules.rng import Rng, new_seed


def generate_maze(
    start: Cell = (1, 1),
    end: Cell | None = None,
    *,
    rules: Rules | None = None,
    seed: int | None = None,
) -> Map:
    """Return a maze of `maze_width` by `maze_height`, named `maze-<seed>`, whose goal is the exit.

    The exit is at `end`, or else in the bottom right corner, and can always be reached.
    """
    rules = rules or DEFAULT_RULES
    width, height = rules.maze_width, rules.maze_height
    check_size(width, height)
    start, end = as_cell(start), as_cell((width - 2, height - 2) if end is None else end)
    inner = {(x, y) for x in range(1, width - 1) for y in range(1, height - 1)}
    for name, cell in (("start", start), ("end", end)):
        if cell not in inner:
            raise IllegalArgumentError(
                f"the {name} of the maze must be from (1, 1) to {width - 2, height - 2}, not {cell}"
            )
    if start == end:
        raise IllegalArgumentError(f"the maze cannot start and end in the same cell, {start}")
    seed = new_seed() if seed is None else seed
    # A child stream, so that a game with the same seed does not repeat the maze's draws.
    rng = Rng(seed).child("maze")
    cleared = _carve(rng, inner, start)
    _join(rng, inner, cleared, end)
    ends = {start: Placement("player", start), end: Placement("exit", end)}
    cells = [(x, y) for y in range(height) for x in range(width)]
    entities = [ends.get(c) or _wall(c) for c in cells if c in ends or c not in cleared]
    return Map(width, height, entities, "exit", name=f"maze-{seed}")


@functools.lru_cache(maxsize=4096)
def _wall(cell: Cell) -> Placement:
    """Return a wall that mazes share, since an environment makes a new maze for each episode."""
    return Placement(EntityType.WALL, cell)


def _carve(rng: Rng, inner: set[Cell], start: Cell) -> set[Cell]:
    def far_cells(cell: Cell) -> list[Cell]:
        x, y = cell
        return [far for far in ((x, y - 2), (x, y + 2), (x - 2, y), (x + 2, y)) if far in inner]

    cleared, frontier = {start}, far_cells(start)
    seen = {start, *frontier}
    while frontier:
        index = rng.below(len(frontier))
        frontier[index], frontier[-1] = frontier[-1], frontier[index]
        cell = frontier.pop()
        far = far_cells(cell)
        x, y = rng.choice([each for each in far if each in cleared])
        cleared.update([cell, ((x + cell[0]) // 2, (y + cell[1]) // 2)])
        frontier += [each for each in far if each not in seen]
        seen.update(far)
    return cleared


def _join(rng: Rng, inner: set[Cell], cleared: set[Cell], end: Cell) -> None:
    """Clear the end, and join it to the maze if it is walled in."""
    cleared.add(end)
    if cleared.isdisjoint(around(end)):
        cleared.add(rng.choice([cell for cell in around(end) if cell in inner]))
