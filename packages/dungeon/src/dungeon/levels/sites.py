"""A floor plan while it is being furnished: what lies where, and where more can go."""

import itertools
from collections.abc import Iterable
from typing import Any

from dungeon.levels.floors import Crossing, FloorPlan, Room, is_connected
from dungeon.levels.plans import Gate, Unfit
from dungeon.model.catalogue import EntityType
from dungeon.model.figures import DEFAULT_RULES
from dungeon.model.grid import Cell, around, manhattan, reading_order
from dungeon.model.maps import Placement
from dungeon.model.terrain import Walls
from dungeon.rules.bombs import covered
from gamerules import Rng


class Site:
    """`reserved` cells take nothing more: they hold something, or a puzzle needs them clear."""

    def __init__(self, floors: FloorPlan, rng: Rng) -> None:
        self.floors, self.rng = floors, rng
        self.things: list[Placement] = []
        self.reserved = {cell for room in floors.rooms for cell in room.fronts}
        self.thin_walls = {
            each.doorway.cells[0] for each in floors.crossings if each.lock.gate is Gate.THIN_WALL
        }
        self._nooks: set[Cell] = set()
        self._stocked: list[Room] = []

    def put(self, kind: EntityType, cell: Cell, **details: Any) -> Cell:
        return self.place(Placement(kind, cell, **details))

    def place(self, thing: Placement) -> Cell:
        self.things.append(thing)
        self.reserved.add(thing.cell)
        return thing.cell

    def free_in(self, room: Room) -> list[Cell]:
        return sorted(room.floor - self.reserved)

    def nook(self, room: Room) -> Cell:
        """Return a cell well away from the room's doorways, which nobody has to walk through."""
        cells = self.free_in(room)
        self.rng.shuffle(cells)
        busy = room.fronts | (self._nooks & room.floor)
        cells.sort(key=lambda cell: -min([3, *(manhattan(cell, other) for other in busy)]))
        floor = room.floor - self._nooks
        for cell in cells:
            if self._nooks.isdisjoint(around(cell)) and is_connected(floor - {cell}):
                self._nooks.add(cell)
                return cell
        raise Unfit

    def rooms_of(self, *zones: int) -> list[Room]:
        return [room for room in self.floors.rooms if room.zone in zones and not room.puzzle]

    def stores(self, crossing: Crossing) -> list[Room]:
        """Return the rooms for what opens a lock: any but the lock's own, if there is another."""
        rooms = self.rooms_of(crossing.lock.supply)
        return [room for room in rooms if room is not crossing.host] or rooms

    def wall_up(self, cells: Iterable[Cell]) -> None:
        for cell in cells:
            del self.floors.zones[cell]

    def emptiest(self, rooms: Iterable[Room]) -> Room:
        """Return the room that has least in it so far, a dead end for choice."""
        room = min(
            self.rng.sample(rooms := list(rooms), len(rooms)),
            key=lambda room: (self._stocked.count(room), len(room.fronts)),
        )
        self._stocked.append(room)
        return room

    def stock(self, kind: EntityType, rooms: Iterable[Room], **details: Any) -> Cell:
        """Put something in a nook of the emptiest of the rooms."""
        return self.put(kind, self.nook(self.emptiest(rooms)), **details)

    def is_bare(self, room: Room) -> bool:
        return room.floor.isdisjoint(thing.cell for thing in self.things)

    def blast_round(self, switch: Cell) -> set[Cell]:
        """Return every cell that a bomb could clear if it were laid beside the switch."""
        walls = Walls(self.floors.width, self.floors.height, frozenset())
        return {
            cell
            for place in around(switch)
            if place in self.floors.zones and place not in self.thin_walls
            for cell in covered(walls, place, DEFAULT_RULES.bomb_radius)
        }

    def is_safe_switch(self, cell: Cell) -> bool:
        """Return whether every bomb that can be brought to a switch here opens no later zone."""
        zones, locks = self.floors.zones, (each.lock for each in self.floors.crossings)
        blasted = [k.opens for k in locks if k.gate is Gate.THIN_WALL and k.opens > zones[cell]]
        bared = (near for hit in self.blast_round(cell) for near in around(hit)) if blasted else ()
        return all(zones.get(near, 0) <= blasted[0] for near in bared)

    def placements(self) -> list[Placement]:
        """Return the walls and all that was put down, in reading order as a text map has them."""
        cells = itertools.product(range(self.floors.width), range(self.floors.height))
        walls = [
            Placement(EntityType.WALL, cell)
            for cell in cells
            if cell not in self.floors.zones or cell in self.thin_walls
        ]
        return sorted([*walls, *self.things], key=lambda each: reading_order(each.cell))
