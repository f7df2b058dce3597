"""What the player can see, by symmetric shadowcasting."""

from typing import NamedTuple

from dungeon.environment.compiled.spaces import Frame
from dungeon.environment.sight import QUARTERS
from dungeon.kernel.ground import BLOCKED, WALL
from dungeon.kernel.jit import compiled
from dungeon.kernel.kinds import DOOR, NONE, SWITCH_DOOR
from dungeon.kernel.records import Table
from dungeon.kernel.scenery import cell_at, place_of
from dungeon.kernel.world import World


class Row:
    """A depth, and the slopes between which light reaches it, each as a fraction."""

    depth: int
    low: int
    low_by: int
    high: int
    high_by: int


class Eye(NamedTuple):
    """One thread's space to look in.

    `seen` has the spots of a plane and then False, for `NONE`. Each of the `rows` that wait lies
    behind a cell of its own, so there are never more than the map has cells.
    """

    seen: Table[bool]
    rows: Table[Row]


@compiled
def spot_of(frame: Frame, column: int, row: int) -> int:
    """Return a place in one flat plane of the grid, or `NONE` outside it."""
    is_inside = (column >= 0) & (column < frame.columns) & (row >= 0) & (row < frame.rows)
    return row * frame.columns + column if is_inside else NONE


@compiled
def look(world: World, frame: Frame, eye: Eye, left: int, top: int) -> None:
    """Mark what is seen of the grid whose corner is at `left` and `top`."""
    for spot in range(len(eye.seen)):
        eye.seen[spot] = False
    here_x, here_y = place_of(world, world.state.cell)
    eye.seen[spot_of(frame, here_x - left, here_y - top)] = True
    radius = max(frame.rows, frame.columns) if frame.radius == NONE else frame.radius
    for (out_x, out_y), (side_x, side_y) in QUARTERS:
        waiting = _wait(eye, 0, 1, -1, 1, 1, 1)
        while waiting:
            waiting -= 1
            row = eye.rows[waiting]
            depth, low, low_by, high, high_by = (
                row.depth,
                row.low,
                row.low_by,
                row.high,
                row.high_by,
            )
            if depth > radius:
                continue
            first = (2 * depth * low + low_by) // (2 * low_by)
            last = -((high_by - 2 * depth * high) // (2 * high_by))
            was_opaque = was_clear = False
            for place in range(first, last + 1):
                x = here_x + depth * out_x + place * side_x
                y = here_y + depth * out_y + place * side_y
                opaque, spot = _is_opaque(world, x, y), spot_of(frame, x - left, y - top)
                is_lit = place * low_by >= depth * low and place * high_by <= depth * high
                if spot != NONE and (opaque or is_lit):
                    eye.seen[spot] = True
                if was_opaque and not opaque:
                    low, low_by = 2 * place - 1, 2 * depth
                elif was_clear and opaque:
                    waiting = _wait(eye, waiting, depth + 1, low, low_by, 2 * place - 1, 2 * depth)
                was_opaque, was_clear = opaque, not opaque
            if was_clear:
                waiting = _wait(eye, waiting, depth + 1, low, low_by, high, high_by)


@compiled
def _wait(eye: Eye, waiting: int, depth: int, low: int, low_by: int, high: int, by: int) -> int:
    row = eye.rows[waiting]
    row.depth, row.low, row.low_by, row.high, row.high_by = depth, low, low_by, high, by
    return waiting + 1


@compiled
def _is_opaque(world: World, x: int, y: int) -> bool:
    if not (0 <= x < world.state.width and 0 <= y < world.state.height):
        return True
    cell = cell_at(world, x, y)
    if world.ground[cell] & WALL:
        return True
    number = world.bottoms[cell] if world.ground[cell] & BLOCKED else NONE
    while number != NONE:
        thing = world.things[number]
        if (thing.kind == DOOR or thing.kind == SWITCH_DOOR) and not thing.on:
            return True
        number = thing.above
    return False
