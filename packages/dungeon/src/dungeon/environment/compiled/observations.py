"""Writing a game into arrays. The grid is painted afresh in each step."""

from typing import Any

import numpy as np

from dungeon.environment.compiled.dots import Dot, list_dots, value_of
from dungeon.environment.compiled.sight import Eye, look, spot_of
from dungeon.environment.compiled.spaces import Mark, Optics
from dungeon.kernel.ground import WALL
from dungeon.kernel.jit import compiled
from dungeon.kernel.kinds import BOMB, KEY, KIND_COUNT, LOST, NONE, PLAIN
from dungeon.kernel.records import Table
from dungeon.kernel.scenery import cell_at, first, place_of
from dungeon.kernel.world import HELD, World


@compiled
def write_grid(world: World, optics: Optics, eye: Eye, dots: Table[Dot], grid: Table[int]) -> None:
    state, frame, seen = world.state, optics.frames[0], eye.seen
    for index in range(len(grid)):
        grid[index] = 0
    x, y = place_of(world, state.cell)
    left, top = (0, 0) if frame.radius == NONE else (x - frame.radius, y - frame.radius)
    _paint_walls(world, optics, grid, left, top)
    if frame.occlusion:
        look(world, frame, eye, left, top)
        _paint_shadows(optics, eye, grid)
    if not state.is_dotted:
        state.is_dotted, state.dot_count = True, list_dots(world, optics, dots)
    # A branch on what is seen would be guessed wrong, so the rest is written to a spare byte.
    spare = optics.marks[frame.ally].plane
    for number in range(state.dot_count):
        dot = dots[number]
        spot = spot_of(frame, dot.x - left, dot.y - top)
        grid[_at(spare + seen[spot] * (dot.plane + spot - spare))] = dot.value
    grid[spare] = 0
    if state.status != LOST:
        _paint(grid, spot_of(frame, x - left, y - top), optics.marks[frame.player])
    for number in range(state.creature_count):
        creature = world.creatures[number]
        x, y = place_of(world, creature.cell)
        spot = spot_of(frame, x - left, y - top)
        if seen[spot]:
            _paint(grid, spot, optics.marks[optics.looks[creature.kind].off])
            if creature.ally:
                _paint(grid, spot, optics.marks[frame.ally])


@compiled
def _at(index: int) -> Any:
    """Return an index as unsigned, which spares the check for a negative one."""
    return np.uint64(index)


@compiled
def _paint_walls(world: World, optics: Optics, grid: Table[int], left: int, top: int) -> None:
    state, frame, ground = world.state, optics.frames[0], world.ground
    plane, code = optics.marks[frame.wall].plane, optics.marks[frame.wall].code
    columns, stride, corner = frame.columns, state.stride, cell_at(world, left, top)
    for spot in range(frame.rows * columns):
        grid[_at(plane + spot)] = code
    begin, end = max(0, -left), min(columns, state.width - left)
    for row in range(max(0, -top), min(frame.rows, state.height - top)):
        for column in range(begin, end):
            is_wall = ground[_at(corner + row * stride + column)] & WALL
            grid[_at(plane + row * columns + column)] = code if is_wall else 0


@compiled
def _paint_shadows(optics: Optics, eye: Eye, grid: Table[int]) -> None:
    frame = optics.frames[0]
    for spot in range(frame.rows * frame.columns):
        if not eye.seen[spot]:
            grid[optics.marks[frame.wall].plane + spot] = 0
            _paint(grid, spot, optics.marks[frame.unseen])


@compiled
def _paint(grid: Table[int], spot: int, mark: Mark) -> None:
    index = _at(mark.plane + spot)
    grid[index] = mark.code if grid[index] < mark.code else grid[index]


@compiled
def write_numbers(world: World, optics: Optics, stats: Table[float]) -> None:
    """Write the stats that any tick may change."""
    state, frame = world.state, optics.frames[0]
    stats[frame.health] = state.health
    _write(optics, stats, frame.invincible_for, state.invincible_for)
    _write(optics, stats, frame.invisible_for, state.invisible_for)
    if frame.tick != NONE:
        stats[frame.x], stats[frame.y] = place_of(world, state.cell)
        _write(optics, stats, frame.tick, state.tick)


@compiled
def write_inventory(world: World, optics: Optics, stats: Table[float]) -> None:
    counts = world.state.counts
    for kind in range(KIND_COUNT):
        if optics.looks[kind].stat != NONE:
            _write(optics, stats, optics.looks[kind].stat, counts[kind])
    if counts[KEY]:
        rank = value_of(world.things[first(world, HELD, KEY)])
        _write(optics, stats, optics.looks[KEY].stat, rank)
    logic = world.things[first(world, HELD, BOMB)].logic if counts[BOMB] else PLAIN
    stats[optics.frames[0].bomb_logic] = logic


@compiled
def _write(optics: Optics, stats: Table[float], place: int, value: int) -> None:
    stats[place] = value if value < optics.highs[place] else optics.highs[place]
