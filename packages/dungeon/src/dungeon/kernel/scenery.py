"""Cells, and the things that lie in them or are held."""

from typing import Any

import numpy as np

from dungeon.kernel.ground import (
    BLOCKED,
    HAS_PORTAL,
    HAS_SWAMP,
    WALL,
)
from dungeon.kernel.jit import compiled
from dungeon.kernel.kinds import NONE, SWAMP_TILE
from dungeon.kernel.world import HELD, NOWHERE, World

_ROUTES = BLOCKED | HAS_PORTAL | HAS_SWAMP


@compiled
def around(world: World, cell: int) -> tuple[int, int, int, int]:
    """Return the cells up, down, left and right, which may be in the border."""
    return cell - world.state.stride, cell + world.state.stride, cell - 1, cell + 1


@compiled
def cell_at(world: World, x: int, y: int) -> int:
    return (y + 1) * world.state.stride + x + 1


@compiled
def place_of(world: World, cell: int) -> tuple[int, int]:
    """Return a cell's x and y."""
    # Unsigned and narrow, since that division is the quickest.
    row: Any = np.int64(np.uint32(cell) // np.uint32(world.state.stride))
    return cell - row * world.state.stride - 1, row - 1


@compiled
def offset_of(world: World, cell: int, origin: int) -> tuple[int, int]:
    x, y = place_of(world, cell)
    from_x, from_y = place_of(world, origin)
    return x - from_x, y - from_y


@compiled
def is_open(world: World, cell: int) -> bool:
    return world.ground[cell] & BLOCKED == 0


@compiled
def first(world: World, cell: int, kind: int) -> int:
    """Return the earliest thing of a kind in a cell or in the inventory, or `NONE`."""
    number = world.bottoms[cell]
    while number != NONE and world.things[number].kind != kind:
        number = world.things[number].above
    return number


@compiled
def movement_factor(world: World, cell: int) -> int:
    if world.ground[cell] & HAS_SWAMP:
        return world.things[first(world, cell, SWAMP_TILE)].movement_factor
    return 1


@compiled
def other_end(world: World, cell: int) -> int:
    """Return where the cell's oldest paired portal leads, or `NOWHERE`."""
    number = world.bottoms[cell]
    while number != NONE:
        thing = world.things[number]
        # A blast takes all of a cell, so any portal that is left there vouches for the partner.
        if thing.other_end != NOWHERE and world.ground[thing.other_end] & HAS_PORTAL:
            return thing.other_end
        number = thing.above
    return NOWHERE


@compiled
def put(world: World, number: int, cell: int) -> None:
    """Put a thing that is nowhere on top of a cell, or last in the inventory."""
    thing = world.things[number]
    thing.cell, thing.above = cell, NONE
    top = world.bottoms[cell]
    if top == NONE:
        world.bottoms[cell] = number
    else:
        while world.things[top].above != NONE:
            top = world.things[top].above
        world.things[top].above = number
    _note(world, cell, thing.kind, 1)


@compiled
def remove(world: World, number: int) -> None:
    """Take a thing out of its cell or the inventory. It still tells what was `above` it."""
    thing = world.things[number]
    cell, thing.cell = thing.cell, NOWHERE
    under = world.bottoms[cell]
    if under == number:
        world.bottoms[cell] = thing.above
    else:
        while world.things[under].above != number:
            under = world.things[under].above
        world.things[under].above = thing.above
    _note(world, cell, thing.kind, -1)


@compiled
def _note(world: World, cell: int, kind: int, change: int) -> None:
    if cell == HELD:
        world.state.counts[kind] += change
        world.state.is_priced = world.state.is_counted = False
    else:
        survey(world, cell, world.ground[cell] & WALL != 0)


@compiled
def survey(world: World, cell: int, has_wall: bool) -> None:
    """Work out a cell's ground after a change, and forget what depended on the cell."""
    ground = WALL | BLOCKED if has_wall else 0
    number = world.bottoms[cell]
    while number != NONE:
        thing = world.things[number]
        ground |= world.kinds[thing.kind].ground
        if world.kinds[thing.kind].is_obstacle and not thing.on:
            ground |= BLOCKED
        number = thing.above
    if (ground ^ world.ground[cell]) & _ROUTES:
        sweep = world.desk.sweeps[0]
        sweep.next_terrain += 1
        world.state.terrain = sweep.next_terrain
    world.ground[cell] = ground
    world.state.at_rest = world.state.is_appraised = world.state.is_dotted = False
