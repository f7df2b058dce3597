"""The locks that a boulder room opens: switch doors with their wires, and thin walls."""

from collections.abc import Iterable, Set

from dungeon.levels.boulders import BoulderRoom, Shell, make_room
from dungeon.levels.floors import Crossing, Room
from dungeon.levels.plans import SWITCH_DOORS, Gate, Unfit
from dungeon.levels.sites import Site
from dungeon.model.catalogue import EntityType
from dungeon.model.choices import Logic
from dungeon.model.grid import Cell, around, at, beyond, flood


class BoulderLock:
    """It is laid out at once, but its puzzle is made only when the rest of the level has fitted."""

    def __init__(self, site: Site, crossing: Crossing) -> None:
        assert crossing.boulder_room is not None
        self._site, self._gate = site, crossing.lock.gate
        self._puzzle, self._room, self._way_in = crossing.boulder_room
        self._way_on = crossing.doorway
        self._seats = {cell for cell in self._room.floor if site.is_safe_switch(cell)}
        if self._gate is Gate.THIN_WALL:
            self._bomb = self._thin_wall(crossing)
        else:
            self._seats -= self._room.fronts
            self._switch_door(crossing.host)
        if len(self._seats) < 2 * self._puzzle.boulders - 1:
            raise Unfit

    def finish(self) -> str:
        """Make the puzzle, and return in words what it does."""
        site, gate = self._site, at(self._way_on.cells[0])
        made = make_room(self._shell(), self._puzzle, site.rng)
        site.wall_up(self._room.floor - made.floor)
        for cell in made.switches:
            site.put(EntityType.SWITCH, cell)
        if self._gate is not Gate.THIN_WALL:
            self._wire_switches(made)
        for cell in made.start.boulders:
            site.put(EntityType.BOULDER, cell)
        solve = f"solve the boulder room at {at(self._way_in.end)} in {made.start.pushes} pushes"
        if self._gate is Gate.THIN_WALL:
            return f"fetch the bomb at {at(self._bomb)}, and {solve} to blow up the wall at {gate}"
        return f"{solve} to open the door at {gate}"

    def _shell(self) -> Shell:
        # With a wall just inside a doorway, no boulder can be pushed through it.
        entrance = self._way_in.end
        cells = self._room.floor - {self._way_in.way.step(entrance)}
        if self._gate is Gate.FAR_DOOR:
            cells.discard(beyond(self._way_on.cells[0], self._way_on.front))
        return Shell(cells, entrance, self._seats, self._room.fronts)

    def _thin_wall(self, crossing: Crossing) -> Cell:
        site, switch = self._site, self._way_on.front
        self._seats &= {switch}
        blast = site.blast_round(switch)
        bared = {near for cell in blast for near in around(cell)}
        others = [room for room in site.floors.rooms if room.puzzle and room is not self._room]
        if any(each.cell in blast for each in site.things) or any(bared & r.floor for r in others):
            raise Unfit
        site.reserved |= blast
        return site.stock(EntityType.BOMB, site.stores(crossing))

    def _switch_door(self, host: Room) -> None:
        site, door, front = self._site, self._way_on.cells[0], self._way_on.front
        logic = Logic.AND if self._puzzle.boulders > 1 else site.rng.choice([Logic.OR, Logic.XOR])
        site.put(EntityType.SWITCH_DOOR, door, logic=logic)
        if self._gate is Gate.CIRCUIT:
            # A wire beside another switch door would work that one too.
            live = {
                near
                for other in site.floors.crossings
                if other.lock.gate in SWITCH_DOORS and other.doorway != self._way_on
                for near in around(other.doorway.cells[0])
            }
            floor = {*site.free_in(host), *host.fronts, *self._way_in.cells} - live
            wires = _lead([front], self._way_in.end, floor)
            if wires is None or front in live:
                raise Unfit
            for cell in (front, *wires):
                site.put(EntityType.WIRE, cell)
            if bulbs := [cell for cell in around(front) if cell in site.free_in(host)]:
                site.put(EntityType.LIGHT_BULB, site.rng.choice(bulbs), logic=logic)

    def _wire_switches(self, made: BoulderRoom) -> None:
        wires = [self._way_in.end if self._gate is Gate.CIRCUIT else self._way_on.front]
        bare = made.floor - set(made.switches)
        for switch in made.switches:
            # For choice a wire runs under nothing, which keeps a text map easy to read.
            leads = (
                _lead(wires, switch, f) for f in (bare - set(made.start.boulders), bare, made.floor)
            )
            wires += next(lead for lead in leads if lead is not None)
        for cell in wires:
            self._site.put(EntityType.WIRE, cell)


def _lead(wires: Iterable[Cell], target: Cell, floor: Set[Cell]) -> list[Cell] | None:
    """Return the fewest cells of the floor that bring the wires beside the target."""
    came_from = flood(wires, lambda cell: [near for near in around(cell) if near in floor])
    cell = next(filter(around(target).__contains__, came_from), None)
    if cell is None:
        return None
    lead = []
    while came_from[cell] != cell:
        lead.append(cell)
        cell = came_from[cell]
    return lead
