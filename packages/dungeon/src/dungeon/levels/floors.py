"""A floor plan for a plan of locks: rooms on an uneven lattice, and the passages between them."""

import itertools
from collections.abc import Iterable, Iterator, Set

import attrs

from dungeon.levels.plans import Gate, Lock, Plan, Unfit
from dungeon.limits import MAX_LEVEL_SIZE
from dungeon.model.grid import Cell, Direction, around
from gamerules import Rng

# Columns and rows of the lattice, smallest first.
_LATTICES = ((2, 2), (3, 2), (4, 2), (3, 3), (5, 2), (4, 3), (5, 3), (4, 4), (5, 4), (6, 4))
_SMALLEST_ROOM = 3
_CHANCE_OF_A_LOOP = 0.85


@attrs.define(eq=False)
class Room:
    """`slot` is its place on the lattice, and `fronts` are its cells beside a passage."""

    slot: Cell
    zone: int
    has_puzzle: bool = False
    xs: range = range(0)
    ys: range = range(0)
    floor: set[Cell] = attrs.Factory(set)
    fronts: set[Cell] = attrs.Factory(set)


@attrs.frozen
class Passage:
    """The cells that lead one way from `front`, in one room, to the next room."""

    front: Cell
    way: Direction
    cells: tuple[Cell, ...]


@attrs.frozen
class Crossing:
    """Where a lock is: between which rooms, and in which passage unless it is a portal."""

    lock: Lock
    host: Room
    beyond: Room
    passage: Passage | None


@attrs.frozen
class FloorPlan:
    """`zones` has the zone of every cell that is no wall. A gate belongs to the zone behind it."""

    width: int
    height: int
    rooms: list[Room]
    crossings: list[Crossing]
    zones: dict[Cell, int]


def draw_floor_plan(plan: Plan, spans: tuple[range, range], rng: Rng) -> FloorPlan:
    """Return a floor plan whose rooms are at most as wide and as high as `spans` allows."""
    lattice = _Lattice(sum(plan.rooms_in_zone), rng)
    lattice.grow(plan)
    rooms = list(lattice.rooms.values())
    walls = (1, 2, 2, 3) if Gate.THIN_WALL in [lock.gate for lock in plan.locks] else (1, 1, 2, 3)
    columns = _bands({room.slot[0] for room in rooms}, spans[0], walls, rng)
    rows = _bands({room.slot[1] for room in rooms}, spans[1], walls[:-1], rng)
    width, height = (1 + max(band.stop for band in bands.values()) for bands in (columns, rows))
    if width > MAX_LEVEL_SIZE[0] or height > MAX_LEVEL_SIZE[1]:
        raise Unfit
    for room in rooms:
        room.xs, room.ys = columns[room.slot[0]], rows[room.slot[1]]
        if not room.has_puzzle:
            room.xs, room.ys = _narrowed(room.xs, rng), _narrowed(room.ys, rng)
        room.floor = set(itertools.product(room.xs, room.ys))
    zones: dict[Cell, int] = {}
    crossings = []
    for lock, host, beyond in lattice.locked:
        passage = None
        if lock.gate is not Gate.PORTAL:
            shared = _shared_lines(host, beyond)
            passage = _dig(host, beyond, rng.choice(shared[1:-1] or shared), zones)
        crossings.append(Crossing(lock, host, beyond, passage))
    loops = len(lattice.shortcuts)
    for near, far in (*lattice.joined, *lattice.shortcuts):
        lines = _doorways(near, far, rng, must_loop=not loops)
        loops += any(b - a > 1 for a, b in itertools.pairwise(lines))
        for line in lines:
            _dig(near, far, line, zones)
    if not loops:
        raise Unfit
    for room in rooms:
        _shape(room, rng)
        zones.update(dict.fromkeys(room.floor, room.zone))
    return FloorPlan(width, height, rooms, crossings, zones)


def is_connected(cells: Set[Cell]) -> bool:
    queue = [min(cells)] if cells else []
    left = set(cells).difference(queue)
    for cell in queue:
        for near in around(cell):
            if near in left:
                left.remove(near)
                queue.append(near)
    return not left


class _Lattice:
    """Which slot each room takes, and which rooms are joined."""

    def __init__(self, count: int, rng: Rng) -> None:
        roomy = [size for size in _LATTICES if size[0] * size[1] >= count * 1.1]
        if not roomy:
            raise Unfit
        columns, rows = rng.choice(roomy[:2])
        self._free, self._rng = list(itertools.product(range(columns), range(rows))), rng
        self.rooms: dict[Cell, Room] = {}
        self.locked: list[tuple[Lock, Room, Room]] = []
        self.joined: list[tuple[Room, Room]] = []
        self.shortcuts: list[tuple[Room, Room]] = []

    def grow(self, plan: Plan) -> None:
        rng = self._rng
        self._fill_zone(self._add(rng.choice(self._free), 0), plan)
        for lock in plan.locks:
            hosts = [
                room
                for room in self.rooms.values()
                if room.zone == lock.host
                and not (room.has_puzzle and lock.gate.fills_a_room)
                and (lock.gate is Gate.PORTAL or self._free_beside(room))
            ]
            if not hosts:
                raise Unfit
            host = rng.choice(hosts[-2:])
            host.has_puzzle |= lock.gate.fills_a_room
            slots = self._free if lock.gate is Gate.PORTAL else self._free_beside(host)
            beyond = self._add(rng.choice(slots), lock.opens)
            self.locked.append((lock, host, beyond))
            self._fill_zone(beyond, plan)

    def _fill_zone(self, first: Room, plan: Plan) -> None:
        zone = [first]
        while len(zone) < plan.rooms_in_zone[first.zone]:
            # A slot that touches two of the zone's rooms is listed twice, which favours loops.
            options = [(room, slot) for room in zone for slot in self._free_beside(room)]
            if not options:
                raise Unfit
            parent, slot = self._rng.choice(options)
            room = self._add(slot, first.zone)
            self.joined.append((parent, room))
            self.shortcuts += [
                (other, room)
                for other in zone
                if other is not parent
                and other.slot in around(slot)
                and self._rng.chance(_CHANCE_OF_A_LOOP)
            ]
            zone.append(room)

    def _free_beside(self, room: Room) -> list[Cell]:
        return [slot for slot in around(room.slot) if slot in self._free]

    def _add(self, slot: Cell, zone: int) -> Room:
        self._free.remove(slot)
        self.rooms[slot] = Room(slot, zone)
        return self.rooms[slot]


def _bands(used: set[int], span: range, walls: Iterable[int], rng: Rng) -> dict[int, range]:
    """Return the cells that each column or row of the lattice covers."""
    bands, start = {}, 1
    for index in sorted(used):
        bands[index] = range(start, start + rng.choice(span))
        start = bands[index].stop + rng.choice(tuple(walls))
    return bands


def _narrowed(band: range, rng: Rng) -> range:
    size = max(_SMALLEST_ROOM, len(band) - rng.choice((0, 0, 0, 1, 2)))
    start = band.start + rng.integer(0, len(band) - size)
    return range(start, start + size)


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
    if len(lines) >= 4 and not (near.has_puzzle or far.has_puzzle):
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
    return Passage(front, way, tuple(cells))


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
    inner = list(itertools.product(xs[1:-1], ys[1:-1]))
    yield set()
    if room.has_puzzle:
        yield {rng.choice(corners)}
        if len(inner) >= 6:
            yield {rng.choice(inner)}
            yield {rng.choice(inner), rng.choice(corners)}
        return
    if min(len(xs), len(ys)) >= 4:
        yield set(corners)
        yield set(itertools.product(rng.choice((xs[:2], xs[-2:])), rng.choice((ys[:2], ys[-2:]))))
    if min(len(xs), len(ys)) >= 5:
        yield set(itertools.product((xs[1], xs[-2]), (ys[1], ys[-2])))
        yield {*corners, *itertools.product(xs[2:-2], ys[2:-2])}
    if len(xs) >= 5:
        yield set(itertools.product(xs[2:-2], ys[2:-2] or ys[1:-1]))
        yield set(itertools.product(xs[1:-1:2] if len(xs) % 2 else (xs[1], xs[-2]), ys[1:2]))
