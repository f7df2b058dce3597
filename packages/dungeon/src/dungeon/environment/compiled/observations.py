"""Writing a game into arrays. The grid is painted afresh in each step."""

from dungeon.environment.compiled.sight import Eye, look, spot_of
from dungeon.environment.compiled.spaces import Mark, Optics
from dungeon.environment.spaces import MOST
from dungeon.kernel.ground import HAS_THINGS, WALL
from dungeon.kernel.jit import compiled
from dungeon.kernel.kinds import BOMB, KEY, KIND_COUNT, LOST, NONE, PLAIN, PORTAL
from dungeon.kernel.records import Table
from dungeon.kernel.scenery import cell_at, first, place_of
from dungeon.kernel.world import HELD, Thing, World


@compiled
def write_grid(world: World, optics: Optics, eye: Eye, grid: Table[int]) -> None:
    state, frame = world.state, optics.frames[0]
    for index in range(len(grid)):
        grid[index] = 0
    x, y = place_of(world, state.cell)
    left, top = (0, 0) if frame.radius == NONE else (x - frame.radius, y - frame.radius)
    _paint_scenery(world, optics, grid, left, top)
    if state.status != LOST:
        _paint(grid, spot_of(frame, x - left, y - top), optics.marks[frame.player], 1)
    for number in range(state.creature_count):
        creature = world.creatures[number]
        x, y = place_of(world, creature.cell)
        spot = spot_of(frame, x - left, y - top)
        if spot != NONE:
            _paint(grid, spot, optics.marks[optics.looks[creature.kind].off], 1)
            if creature.ally:
                _paint(grid, spot, optics.marks[frame.ally], 1)
    if frame.occlusion:
        look(world, frame, eye, left, top)
        _hide(optics, eye, grid)


@compiled
def _paint_scenery(world: World, optics: Optics, grid: Table[int], left: int, top: int) -> None:
    state, frame, ground = world.state, optics.frames[0], world.ground
    wall, columns = optics.marks[frame.wall], frame.columns
    plane, code = wall.plane, wall.code
    for spot in range(frame.rows * columns):
        grid[plane + spot] = code
    begin, end = max(0, -left), min(columns, state.width - left)
    for row in range(max(0, -top), min(frame.rows, state.height - top)):
        cell, spot = cell_at(world, left, top + row), row * columns
        for column in range(begin, end):
            bits = ground[cell + column]
            grid[plane + spot + column] = code if bits & WALL else 0
            if bits & HAS_THINGS:
                _paint_things(world, optics, grid, cell + column, spot + column)


@compiled
def _paint_things(world: World, optics: Optics, grid: Table[int], cell: int, spot: int) -> None:
    # Where two things in a cell have one mark the older counts, so each mark has a bit here.
    painted, number = 0, world.bottoms[cell]
    while number != NONE:
        thing = world.things[number]
        looks = optics.looks[thing.kind]
        mark = looks.placed if thing.placed else looks.on if thing.on else looks.off
        painted = _paint_once(optics, grid, spot, painted, mark, _value(thing))
        if thing.logic != PLAIN:
            painted = _paint_once(optics, grid, spot, painted, looks.logic, thing.logic)
        number = thing.above


@compiled
def _value(thing: Thing) -> int:
    if thing.kind == PORTAL:
        return thing.pair if thing.pair else MOST
    return thing.key if thing.key else thing.movement_factor


@compiled
def _paint_once(
    optics: Optics, grid: Table[int], spot: int, painted: int, mark: int, value: int
) -> int:
    bit = 1 << int(mark)
    if not painted & bit:
        _paint(grid, spot, optics.marks[mark], value)
    return painted | bit


@compiled
def _paint(grid: Table[int], spot: int, mark: Mark, value: int) -> None:
    if grid[mark.plane + spot] < mark.code:
        grid[mark.plane + spot] = mark.code
    detail = value if value < mark.most_detail else mark.most_detail
    if grid[mark.detail_plane + spot] < detail:
        grid[mark.detail_plane + spot] = detail


@compiled
def _hide(optics: Optics, eye: Eye, grid: Table[int]) -> None:
    seen, unseen = eye.seen, optics.marks[optics.frames[0].unseen]
    for spot in range(len(seen)):
        if not seen[spot]:
            for index in range(spot, len(grid), len(seen)):
                grid[index] = 0
            _paint(grid, spot, unseen, 1)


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
        rank = _value(world.things[first(world, HELD, KEY)])
        _write(optics, stats, optics.looks[KEY].stat, rank)
    logic = world.things[first(world, HELD, BOMB)].logic if counts[BOMB] else PLAIN
    stats[optics.frames[0].bomb_logic] = logic


@compiled
def _write(optics: Optics, stats: Table[float], place: int, value: int) -> None:
    stats[place] = value if value < optics.highs[place] else optics.highs[place]
