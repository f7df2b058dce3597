"""A world as a graph: where Samus can be, and the strats that lead on from there.

It is built as it is walked, and kept for the next loadout.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

import attrs

from boss_scenarios.fights.linking import read_room
from boss_scenarios.model.fields import Requires, as_requires
from boss_scenarios.model.resources import Resources
from boss_scenarios.model.room import DoorCondition, Room, Strat
from boss_scenarios.model.skill import Skill
from boss_scenarios.model.world import Place, World
from boss_scenarios.requirements.implied import NO_BOOSTER, implied_by
from boss_scenarios.requirements.reading.rooms import RoomReading
from boss_scenarios.requirements.samus import Linked, Tree
from boss_scenarios.requirements.situation import Open
from boss_scenarios.routes.crossing import crossing, unknown_condition
from boss_scenarios.routes.crossing.doorway import Doorway, Side
from boss_scenarios.routes.doors import Unlock, has_shell, is_barred, unlocking
from boss_scenarios.routes.farms import cycle_yield
from boss_scenarios.routes.implicit import LEAVE_NORMALLY, exit_of, implicit_strats, use_of
from gamerules import DocumentError, Fault, GameRulesError
from gamerules.plumbing.text import printable, show
from gamerules.requirements import AllOf

_TOILET = "Toilet Bowl"
_CHARGED = as_requires({"shineChargeFrames": 0})


class Leaving(NamedTuple):
    """How Samus is leaving a room."""

    exit: DoorCondition
    door: Place
    """The door at which the exit was set up, which is behind her if she came by the Toilet."""
    heated: bool
    from_door: bool


@attrs.define(eq=False)
class Vertex:
    """Samus stands at a node, or is on her way out through it."""

    place: Place
    leaving: Leaving | None = None
    room: int = attrs.field(init=False, repr=False)
    is_plain_exit: bool = attrs.field(init=False, repr=False)
    """Whether she is leaving with no trick."""

    def __attrs_post_init__(self) -> None:
        self.room = self.place.room
        self.is_plain_exit = bool(self.leaving and self.leaving.exit.kind == LEAVE_NORMALLY.kind)


@attrs.frozen(eq=False)
class Move:
    """A strat as one edge of the graph, with all that is implied before and after it."""

    room: Room = attrs.field(repr=False)
    strat: Strat
    target: Vertex
    requires: Requires
    tree: Tree = attrs.field(repr=False)
    shells: Mapping[int, Tree]
    """What it takes to open each coloured door that it can open."""
    flags: frozenset[str]
    unlock: Unlock | None
    """The lock that it opens, if it is one of a lock's strats."""
    farm: Resources | None
    """What one cycle gives, if it is a farm."""

    in_place: bool = False
    """Whether it is no strat, but the use of a node: getting at its item, or setting its flags."""

    @property
    def passes_on_charge(self) -> bool:
        """Whether it leaves her shinecharge to the next move."""
        if (leaving := self.target.leaving) is None:
            return self.strat.ends_with_shine_charge
        return leaving.exit.kind == "leaveShinecharged"


class Usable(Open):
    """None of a node's locks is active. A door's colour is another matter."""

    __slots__ = ()


@attrs.define(eq=False)
class _Listed:
    """A strat that begins at a node. It is read only when a move is made of it."""

    start: Place
    strat: Strat
    index: int | None = None
    """Its place among its room's strats, if it is one of them."""
    unlock: Unlock | None = None
    lock: Requires = ()
    """What makes the lock that it opens active."""
    in_place: bool = False
    moves: dict[Requires, Move] = attrs.Factory(dict)
    """By what comes before it, so that all exits which ask the same of an entrance share a move."""


class Graph:
    """The vertices and moves of a world, for one data set and one skill at crossing doors.

    It looks only at the rooms and connections, so the seeds of one world share it.
    """

    def __init__(self, world: World, linked: Linked, skill: Skill) -> None:
        self.world, self.linked, self._skill = world, linked, skill
        self._enemies = {enemy.name: enemy for enemy in (*linked.data.enemies, *linked.data.bosses)}
        self._vertices: dict[tuple[Place, Leaving | None], Vertex] = {}
        self._entries: dict[Place, Vertex] = {}
        self._listed: dict[int, dict[tuple[int, bool], list[_Listed]]] = {}
        self._moves = defaultdict[Vertex, dict[_Listed, Move | None]](dict)
        self._readings: dict[int, RoomReading] = {}
        self._implications: dict[tuple[DoorCondition, Place], tuple[Requires, Tree]] = {}
        self.shells = frozenset(at for at, node in world.nodes.items() if has_shell(node))
        """The doors that their colour bars."""
        self.locks = {
            at: [self.tree(at.room, lock.lock) for lock in node.locks]
            for at, node in world.nodes.items()
            if node.locks
        }
        """For each node that has locks, what makes each of them active."""

    def reading(self, room: int) -> RoomReading:
        """Return the trees of a room."""
        if room not in self._readings:
            self._readings[room] = read_room(self.linked, self.world.room(room))
        return self._readings[room]

    def tree(self, room: int, requires: Requires) -> Tree:
        """Return the tree of a requirement that is paid in a room."""
        return self.reading(room).tree(requires)

    def at(self, place: Place, leaving: Leaving | None = None) -> Vertex:
        """Return the vertex of a place."""
        if (key := (place, leaving)) not in self._vertices:
            self._vertices[key] = Vertex(place, leaving)
        return self._vertices[key]

    def plain_entry(self, door: Place) -> Vertex:
        """Return a vertex from which Samus comes in normally by a door, from no room at all."""
        if door not in self._entries:
            self._entries[door] = Vertex(door, Leaving(LEAVE_NORMALLY, door, False, True))
        return self._entries[door]

    def moves(
        self, vertex: Vertex, wanted: Callable[[Strat], bool] = lambda _: True
    ) -> Iterator[Move]:
        """Yield the moves that begin at a vertex, of the strats that are `wanted`."""
        (strats, make), known = self._strats_from(vertex), self._moves[vertex]
        for listed in strats:
            if wanted(listed.strat):
                if listed not in known:
                    known[listed] = make(listed)
                if move := known[listed]:
                    yield move

    def begins_at(self, vertex: Vertex, move: Move) -> bool:
        """Return whether a move is one of those that `moves` has given for a vertex."""
        return move in self._moves[vertex].values()

    def _strats_from(
        self, vertex: Vertex
    ) -> tuple[list[_Listed], Callable[[_Listed], Move | None]]:
        """Return the strats that may follow a vertex, and what makes a move of one."""
        door, leaving, world = vertex.place, vertex.leaving, self.world
        if leaving is None:
            return self._starting_at(door, entering=False), self._move
        if vertex is self._entries.get(door):
            return [s for s in self._starting_at(door, entering=True) if _plain(s)], self._move
        if (far := world.leads_to.get(door)) is None:
            return [], self._move
        room = world.room(far.room)
        doorway = Doorway(
            leaving.exit,
            Side(world.room(leaving.door.room), world.nodes[leaving.door], leaving.heated),
            Side(room, world.nodes[far], room.heated),
            leaving.from_door,
            world.room(door.room).name == _TOILET,
            self._skill,
        )
        return self._starting_at(far, entering=True), partial(self._across, leaving, doorway)

    def _starting_at(self, place: Place, *, entering: bool) -> list[_Listed]:
        if place.room not in self._listed:
            by_node = self._listed[place.room] = defaultdict(list)
            for listed in _strats_of(place.room, self.world.room(place.room)):
                enters = listed.unlock is None and listed.strat.entrance_condition is not None
                by_node[listed.start.node, enters].append(listed)
        return self._listed[place.room][place.node, entering]

    def _across(self, leaving: Leaving, doorway: Doorway, listed: _Listed) -> Move | None:
        strat = listed.strat
        assert strat.entrance_condition
        if doorway.far.room.name == _TOILET and _plain(listed) and strat.exit_condition:
            # Samus passes through with no control, so she leaves it as she left the last room.
            move = self._move(listed)
            return attrs.evolve(move, target=self.at(move.target.place, leaving))
        needs = self._matched(doorway, strat, strat.entrance_condition)
        return None if needs is None else self._move(listed, needs)

    def _matched(self, doorway: Doorway, strat: Strat, entrance: DoorCondition) -> Requires | None:
        try:
            return crossing(doorway, entrance)
        except (LookupError, TypeError, AttributeError, ValueError, GameRulesError) as error:
            why = f"the key {error} is missing" if isinstance(error, KeyError) else error
            message = (
                f"the {entrance.kind} of {show(strat.name)} cannot be matched with the "
                f"{doorway.exit.kind} of {printable(doorway.near.room.name)}: {why}"
            )
            room = doorway.far.room
            raise DocumentError([Fault(message)], room.source or room.name) from error

    def _move(self, listed: _Listed, before: Requires = ()) -> Move:
        if (move := listed.moves.get(before)) is None:
            move = listed.moves[before] = self._made(listed, before)
        return move

    def _made(self, listed: _Listed, before: Requires) -> Move:
        start, strat = listed.start, listed.strat
        assert strat.link
        room, end = self.world.room(start.room), Place(start.room, strat.link[1])
        reading, leaving = self.reading(start.room), None
        own: Tree
        if listed.in_place:
            own = Usable("unlocking", start.node, start.room)
        elif listed.index is None:
            own = reading.tree(strat.requires)
        else:
            own = reading.strat(listed.index)
        before = (*listed.lock, *before)
        before = (*before, *_CHARGED) if strat.starts_with_shine_charge else before
        paid = [self._implied(entrance, start)] if (entrance := strat.entrance_condition) else []
        if paid and NO_BOOSTER in paid[0][0]:
            # The entrance counts as the start of the strat's own requirement, so it stays off.
            own = reading.tree(as_requires([NO_BOOSTER, *strat.requires]))
        paid += [(before, reading.tree(before)), (strat.requires, own)]
        if condition := exit_of(strat):
            opening = self._opening(strat, end)
            paid += [self._implied(condition, end), (opening, reading.tree(opening))]
            heated = bool(condition.argument.get("heated", room.heated))
            leaving = Leaving(condition, end, heated, heated and start == end)
        parts = [tree for requires, tree in paid if requires or tree is own]
        doors = (n for n in room.nodes if strat.unlocks_doors and (room.id, n.id) in self.shells)
        ways = {door.id: unlocking(strat, door) for door in doors}
        drops = strat.farm_cycle_drops
        return Move(
            room,
            strat,
            self.at(end, leaving),
            tuple(element for requires, _ in paid for element in requires),
            parts[0] if len(parts) == 1 else AllOf(parts),
            {node: self.tree(start.room, way) for node, way in ways.items() if way},
            frozenset(strat.sets_flags),
            listed.unlock,
            cycle_yield(drops, self._enemies) if drops else None,
            listed.in_place,
        )

    def _implied(self, condition: DoorCondition, door: Place) -> tuple[Requires, Tree]:
        if (key := (condition, door)) not in self._implications:
            tree = self.reading(door.room).implied(condition, door.node)
            self._implications[key] = (
                implied_by(condition, self.world.nodes[door].door_orientation),
                tree,
            )
        return self._implications[key]

    def _opening(self, strat: Strat, door: Place) -> Requires:
        """Return what leaving by a door implies of the door itself."""
        barred = strat.bypasses_door_shell == "no" and is_barred(self.world.nodes[door])
        return as_requires({"doorUnlockedAtNode": door.node}) if barred else ()


def _plain(listed: _Listed) -> bool:
    entrance = listed.strat.entrance_condition
    return entrance is not None and entrance.kind == "comeInNormally"


def _strats_of(room_id: int, room: Room) -> Iterator[_Listed]:
    """Yield a room's implicit strats, those of its own that are modelled, and its nodes' uses."""
    places = {node.id: Place(room_id, node.id) for node in room.nodes}
    for node in room.nodes:
        yield from (_Listed(places[node.id], strat) for strat in implicit_strats(room, node))
    for index, strat in enumerate(room.strats):
        linked = strat.link and strat.link[0] in places and strat.link[1] in places
        if strat.link and linked and not (strat.g_mode_regain_mobility or unknown_condition(strat)):
            yield _Listed(places[strat.link[0]], strat, index)
    for node in room.nodes:
        place = places[node.id]
        if node.node_type == "item" or node.yields:
            yield _Listed(place, use_of(node), in_place=True)
        for index, lock in enumerate(node.locks):
            for strat in (each for each in lock.unlock_strats if not each.notable):
                flags = (*strat.sets_flags, *lock.yields)
                opening = attrs.evolve(strat, link=(node.id, node.id), sets_flags=flags)
                yield _Listed(place, opening, unlock=Unlock(place, index), lock=lock.lock)
