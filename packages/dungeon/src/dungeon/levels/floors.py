"""A floor plan for a plan of locks: rooms on an uneven lattice, and the passages between them."""

import itertools
from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

import attrs

from dungeon.levels.plans import Gate, Lock, Plan, Puzzle, Unfit
from dungeon.limits import MAX_LEVEL_SIZE
from dungeon.model.grid import Cell, Direction, around, flood
from gamerules import Rng

# Columns and rows of the lattice, smallest first.
_LATTICES = ((2, 2), (3, 2), (4, 2), (3, 3), (5, 2), (4, 3), (5, 3), (4, 4), (5, 4), (6, 4))
_WIDTHS, _HEIGHTS = (3, 4, 5, 5), (3, 4, 4)


@attrs.define(eq=False)
class Room:
    """`slot` is its place on the lattice, and `fronts` are its cells beside a passage."""

    slot: Cell
    zone: int
    puzzle: Puzzle | None = None
    xs: range = range(0)
    ys: range = range(0)
    floor: set[Cell] = attrs.Factory(set)
    fronts: set[Cell] = attrs.Factory(set)


@attrs.frozen
class Passage:
    """The cells that lead one way from `front`, in one room, to `end`, in the next."""

    front: Cell
    way: Direction
    cells: tuple[Cell, ...]
    end: Cell


class Annex(NamedTuple):
    """A boulder room, and the one way into it."""

    puzzle: Puzzle
    room: Room
    way_in: Passage


@attrs.frozen
class Crossing:
    """Where a lock is: between which rooms, and in which passage unless it is a portal."""

    lock: Lock
    host: Room
    beyond: Room
    passage: Passage | None
    boulder_room: Annex | None

    @property
    def doorway(self) -> Passage:
        assert self.passage is not None, "only a portal has no passage"
        return self.passage


@attrs.frozen
class FloorPlan:
    """`zones` has the zone of every cell that is no wall. A gate belongs to the zone behind it."""

    width: int
    height: int
    rooms: list[Room]
    crossings: list[Crossing]
    zones: dict[Cell, int]


def draw_floor_plan(plan: Plan, rng: Rng) -> FloorPlan:
    """Return a floor plan with at least one loop. Its boulder rooms are bare rectangles."""
    puzzles = sum(lock.puzzle is not None for lock in plan.locks)
    lattice = _Lattice(sum(plan.rooms_in_zone) + puzzles, rng)
    lattice.grow(plan)
    rooms = list(lattice.rooms.values())
    walls = (1, 2, 2, 3) if Gate.THIN_WALL in [lock.gate for lock in plan.locks] else (1, 1, 2)
    columns, rows = _bands(rooms, 0, _WIDTHS, walls, rng), _bands(rooms, 1, _HEIGHTS, walls, rng)
    width, height = (1 + max(band.stop for band in bands.values()) for bands in (columns, rows))
    if width > MAX_LEVEL_SIZE[0] or height > MAX_LEVEL_SIZE[1]:
        raise Unfit
    for room in rooms:
        size = room.puzzle.size if room.puzzle else (rng.choice(_WIDTHS), rng.choice(_HEIGHTS))
        room.xs = _narrowed(columns[room.slot[0]], size[0], rng)
        room.ys = _narrowed(rows[room.slot[1]], size[1], rng)
        room.floor = set(itertools.product(room.xs, room.ys))
    zones: dict[Cell, int] = {}

    def join(near: Room, far: Room) -> Passage:
        shared = _shared_lines(near, far)
        return _dig(near, far, rng.choice(shared[1:-1] or shared), zones)

    crossings = []
    for lock, host, annex, near, beyond in lattice.locked:
        boulder_room = None
        if annex and lock.puzzle:
            boulder_room = Annex(lock.puzzle, annex, join(host, annex))
        passage = None if lock.gate is Gate.PORTAL else join(near, beyond)
        crossings.append(Crossing(lock, host, beyond, passage, boulder_room))
    loops = 0
    for near, far in lattice.joined:
        lines = _doorways(near, far, rng, must_loop=not loops)
        loops += any(b - a > 1 for a, b in itertools.pairwise(lines))
        for line in lines:
            _dig(near, far, line, zones)
    if not loops:
        raise Unfit
    for room in rooms:
        if room.puzzle is None:
            _shape(room, rng)
        zones.update(dict.fromkeys(room.floor, room.zone))
    return FloorPlan(width, height, rooms, crossings, zones)


def is_connected(cells: Set[Cell]) -> bool:
    reached = flood(
        itertools.islice(cells, 1), lambda cell: filter(cells.__contains__, around(cell))
    )
    return len(reached) == len(cells)


class _Lattice:
    """Which slot each room takes, and which rooms are joined."""

    def __init__(self, count: int, rng: Rng) -> None:
        roomy = [size for size in _LATTICES if size[0] * size[1] >= count * 1.1]
        if not roomy:
            raise Unfit
        columns, rows = rng.choice(roomy[:2])
        self._free, self._rng = list(itertools.product(range(columns), range(rows))), rng
        self.rooms: dict[Cell, Room] = {}
        # Each lock, its host, any boulder room, and the rooms on the two sides of its gate.
        self.locked: list[tuple[Lock, Room, Room | None, Room, Room]] = []
        self.joined: list[tuple[Room, Room]] = []

    def grow(self, plan: Plan) -> None:
        zones = [self._zone(self._rng.choice(self._free), 0, plan)]
        for lock in plan.locks:
            near = host = self._rng.choice(zones[lock.host])
            annex = None
            if lock.puzzle:
                annex = self._add(self._slot_beside(host), lock.host, lock.puzzle)
                near = host if lock.gate is Gate.CIRCUIT else annex
            is_portal = lock.gate is Gate.PORTAL
            slot = self._rng.choice(self._free) if is_portal else self._slot_beside(near)
            zones.append(self._zone(slot, lock.opens, plan))
            self.locked.append((lock, host, annex, near, zones[-1][0]))

    def _zone(self, first: Cell, number: int, plan: Plan) -> list[Room]:
        zone = [self._add(first, number)]
        while len(zone) < plan.rooms_in_zone[number]:
            zone.append(self._add(self._slot_beside(zone[-1]), number))
            self.joined.append((zone[-2], zone[-1]))
        return zone

    def _slot_beside(self, room: Room) -> Cell:
        slots = [slot for slot in around(room.slot) if slot in self._free]
        if not slots:
            raise Unfit
        return self._rng.choice(slots)

    def _add(self, slot: Cell, zone: int, puzzle: Puzzle | None = None) -> Room:
        self._free.remove(slot)
        self.rooms[slot] = Room(slot, zone, puzzle)
        return self.rooms[slot]


def _bands(
    rooms: list[Room], axis: int, spans: Sequence[int], walls: Sequence[int], rng: Rng
) -> dict[int, range]:
    """Return the cells that each column or row of the lattice covers."""
    bands, start = {}, 1
    for index in sorted({room.slot[axis] for room in rooms}):
        puzzles = [r.puzzle.size[axis] for r in rooms if r.puzzle and r.slot[axis] == index]
        bands[index] = range(start, start + max([rng.choice(spans[1:]), *puzzles]))
        start = bands[index].stop + rng.choice(walls)
    return bands


def _narrowed(band: range, size: int, rng: Rng) -> range:
    """Return a part of the band about its middle, so that neighbours face one another."""
    spare = max(0, len(band) - size)
    start = band.start + (spare + rng.below(2)) // 2
    return range(start, start + len(band) - spare)


def _shared_lines(near: Room, far: Room) -> range:
    """Return the rows or columns along which a straight passage could join the two."""
    a, b = (near.ys, far.ys) if near.slot[1] == far.slot[1] else (near.xs, far.xs)
    lines = range(max(a.start, b.start), min(a.stop, b.stop))
    if not lines:
        raise Unfit
    return lines


def _doorways(near: Room, far: Room, rng: Rng, *, must_loop: bool) -> list[int]:
    """Return the lines to dig between two rooms: a doorway, a pair, a colonnade or a wide arch."""
    lines = _shared_lines(near, far)
    styles = [[rng.choice(lines[1:-1] or lines)]]
    if len(lines) >= 3:
        if must_loop:
            return [lines[0], lines[-1]]
        styles.append([lines[0], lines[-1]])
    if len(lines) >= 4:
        styles.append(list(lines[::2] if len(lines) % 2 else lines[1:-1]))
    return rng.choice(styles)


def _dig(near: Room, far: Room, line: int, zones: dict[Cell, int]) -> Passage:
    way = next(way for way in Direction if way.step(near.slot) == far.slot)
    cell = (near.xs[0], line) if near.slot[1] == far.slot[1] else (line, near.ys[0])
    while way.step(cell) in near.floor:
        cell = way.step(cell)
    front, cells = cell, []
    while (cell := way.step(cell)) not in far.floor:
        cells.append(cell)
    near.fronts.add(front)
    far.fronts.add(cell)
    zones.update(dict.fromkeys(cells, far.zone))
    return Passage(front, way, tuple(cells), cell)


def _shape(room: Room, rng: Rng) -> None:
    """Give the room pillars or cut corners, so long as its passages stay joined."""
    shapes = list(_ornaments(room, rng))
    rng.shuffle(shapes)
    for walls in shapes:
        if room.fronts.isdisjoint(walls) and is_connected(room.floor - walls):
            room.floor -= walls
            return


def _ornaments(room: Room, rng: Rng) -> Iterator[set[Cell]]:
    xs, ys = room.xs, room.ys
    corners = list(itertools.product((xs[0], xs[-1]), (ys[0], ys[-1])))
    yield set()
    if min(len(xs), len(ys)) >= 4:
        yield set(corners)
        yield set(itertools.product(rng.choice((xs[:2], xs[-2:])), rng.choice((ys[:2], ys[-2:]))))
    if len(xs) >= 5:
        yield set(itertools.product(xs[2:-2], ys[2:-2] or ys[1:-1]))
        yield set(itertools.product(xs[1:-1:2], ys[1:2]))
