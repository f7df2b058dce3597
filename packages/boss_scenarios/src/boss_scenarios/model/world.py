"""The rooms of a game and the connections between them."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple, Self

import attrs

from boss_scenarios.model.dataset import Dataset
from boss_scenarios.model.loadout import Loadout
from boss_scenarios.model.room import Node, Room
from gamerules import GameRulesError, UnknownNameError
from gamerules.plumbing.documents import Faults
from gamerules.plumbing.text import printable, show


class Place(NamedTuple):
    """A node of the game, as the id of its room and its own id in that room."""

    room: int
    node: int

    def __str__(self) -> str:
        return f"{self.room}:{self.node}"


SHIP = Place(8, 5)


def as_place(pair: tuple[int, int]) -> Place:
    """Return a pair of ids as a place."""
    match pair:
        case [int(room), int(node)]:
            return Place(room, node)
    raise GameRulesError(f"expected a node as [room id, node id], got {show(pair)}")


@attrs.frozen
class Connection:
    """Two doors that lead to each other, each given as a room id and a node id."""

    first: Place = attrs.field(converter=as_place)
    second: Place = attrs.field(converter=as_place)
    one_way: bool = attrs.field(default=False, kw_only=True)
    """Whether it leads only from `first` to `second`, as a sand pit does."""

    @property
    def ways(self) -> tuple[tuple[Place, Place], ...]:
        """Each door that Samus can leave by, with the door that she then comes in by."""
        forward = (self.first, self.second)
        return (forward,) if self.one_way else (forward, (self.second, self.first))

    def to_json(self) -> dict[str, Any]:
        """Return the connection as sm-json-data writes it."""
        nodes = [{"roomid": room, "nodeid": node} for room, node in (self.first, self.second)]
        return {"direction": "Forward" if self.one_way else "Bidirectional", "nodes": nodes}


def _as_rooms(rooms: Iterable[Room]) -> tuple[Room, ...]:
    return tuple(rooms)


def as_connections(connections: Iterable[Connection]) -> tuple[Connection, ...]:
    """Return some connections as a field holds them."""
    return tuple(connections)


@attrs.frozen(eq=False, repr=False, slots=False)
class World:
    """A whole game to find routes in. `load_world` reads one from an sm-json-data folder.

    Keep one world and ask it many questions: what is read for the first is kept for the rest.
    """

    data: Dataset
    """The items, techs, helpers and enemies that the rooms' requirements name."""
    rooms: tuple[Room, ...] = attrs.field(converter=_as_rooms)
    connections: tuple[Connection, ...] = attrs.field(converter=as_connections)
    start: Place = attrs.field(default=SHIP, converter=as_place, kw_only=True)
    """Where Samus starts unless a question says otherwise."""
    placed: Mapping[Place, str] | None = attrs.field(default=None, kw_only=True)
    """The item at each item node that has one, in place of the data's own."""
    starts_with: Loadout = attrs.field(default=Loadout(), kw_only=True)
    """What Samus has from the start, beside the loadout of any question."""

    def __attrs_post_init__(self) -> None:
        faults = Faults()
        if len(self._rooms) < len(self.rooms):
            faults.add("every room needs an id of its own")
        leads: dict[Place, Place] = {}
        for index, connection in enumerate(self.connections):
            with faults.at("connections", index):
                self._check_door(connection.first)
                self._check_door(connection.second)
                for near, far in connection.ways:
                    if leads.setdefault(near, far) != far:
                        raise GameRulesError(f"{near} leads to both {leads[near]} and {far}")
        faults.raise_any()

    def _check_door(self, place: Place) -> None:
        if not self.node(place).is_passage:
            doors = [str(node.id) for node in self.room(place.room).nodes if node.is_passage]
            hint = f"; that room's doors are {', '.join(doors)}" if doors else ""
            raise GameRulesError(f"{self.describe(place)} is not a door{hint}")

    @cached_property
    def _rooms(self) -> dict[int, Room]:
        return {room.id: room for room in self.rooms if room.id is not None}

    @cached_property
    def nodes(self) -> Mapping[Place, Node]:
        """Every node, by its place."""
        rooms = sorted(self._rooms.items())
        return {Place(id_, node.id): node for id_, room in rooms for node in room.nodes}

    @cached_property
    def items(self) -> tuple[Place, ...]:
        """The item nodes, in the order of their ids."""
        return tuple(sorted(at for at, node in self.nodes.items() if node.node_type == "item"))

    @cached_property
    def contents(self) -> Mapping[Place, str]:
        """The item at each item node that has one."""
        own = {at: item for at in self.items if (item := self.nodes[at].node_item)}
        return own if self.placed is None else self.placed

    @cached_property
    def leads_to(self) -> Mapping[Place, Place]:
        """For each door that has a connection, the door on its other side."""
        return {near: far for connection in self.connections for near, far in connection.ways}

    def room(self, room_id: int) -> Room:
        """Return the room that has an id."""
        if room_id not in self._rooms:
            raise UnknownNameError(f"there is no room with the id {show(room_id)}")
        return self._rooms[room_id]

    def node(self, place: tuple[int, int]) -> Node:
        """Return the node at a place."""
        place = as_place(place)
        if place not in self.nodes:
            room = self.room(place.room)
            ids = ", ".join(str(node.id) for node in room.nodes)
            raise UnknownNameError(
                f"{printable(room.name)} (room {place.room}) has no node {show(place.node)}; "
                f"its nodes are {ids}"
            )
        return self.nodes[place]

    def describe(self, place: tuple[int, int]) -> str:
        """Return a place in words, such as `Landing Site: Ship (8:5)`."""
        node, at = self.node(place), as_place(place)
        return printable(f"{self.room(at.room).name}: {node.name} ({at})")

    def reconnected(self, connections: Iterable[Connection]) -> Self:
        """Return the world with a randomizer's connections.

        They replace every connection that has one of their doors. The others stay.
        """
        if not (new := tuple(connections)):
            return self
        doors = {door for each in new for door in (each.first, each.second)}
        kept = (each for each in self.connections if doors.isdisjoint((each.first, each.second)))
        return attrs.evolve(self, connections=(*new, *kept))

    def __repr__(self) -> str:
        return f"<World of {len(self.rooms)} rooms and {len(self.connections)} connections>"
