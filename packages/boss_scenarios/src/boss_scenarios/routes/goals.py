"""What a route is to get to, and finding it by the name that a player gives it."""

import re
from collections import defaultdict
from typing import NamedTuple, TypeAlias

import attrs

from boss_scenarios.builtin.locations import LOCATIONS
from boss_scenarios.model.world import Place, World, as_place
from boss_scenarios.requirements.facts import Facts
from boss_scenarios.routes.doors import Unlock, has_shell
from boss_scenarios.routes.trail import Trail
from boss_scenarios.routes.trip import Start
from gamerules import GameRulesError
from gamerules.plumbing.names import Names, fold
from gamerules.plumbing.text import printable, show

Where: TypeAlias = str | tuple[int, int]
"""A name, a node as `(room id, node id)`, or a node written as `"8:5"` or `"Landing Site:Ship"`."""

_DEFEATED = "f_Defeated"
_ID = re.compile(r"\s*([0-9]{1,9})\s*")
_PAIR = re.compile(rf"[\[(]?{_ID.pattern}[,/]{_ID.pattern}[\])]?")


@attrs.frozen
class Goal:
    """Standing at one of some nodes, being in a room, setting a flag, or unlocking something."""

    words: str
    rooms: frozenset[int]
    """The rooms in which it can be met."""
    places: frozenset[Place] = frozenset()
    whole_room: bool = False
    flag: str | None = None
    unlocks: frozenset[Unlock] = frozenset()

    def test(self, start: Start) -> "Arrival":
        """Return the goal in the terms of a search."""
        bits, nodes = start.rules.bits, start.world.nodes
        if self.flag:
            return Arrival(bits.either_way(bits.bit(self.flag)))
        items = {at for at in self.places if nodes[at].node_type == "item"}
        facts = bits.of((*self.unlocks, *(("at hand", at) for at in items)))
        return Arrival(facts, self.places - items, self.rooms if self.whole_room else frozenset())


class Arrival(NamedTuple):
    """Setting one of some facts, standing at one of some nodes, or being in one of some rooms."""

    facts: Facts
    places: frozenset[Place] = frozenset()
    rooms: frozenset[int] = frozenset()

    def by(self, trail: Trail) -> bool:
        """Return whether a trail has just arrived."""
        vertex = trail.vertex
        if (trail.edge.sets if trail.edge else trail.facts) & self.facts:
            return True
        return vertex.room in self.rooms or (vertex.place in self.places and not vertex.leaving)


def boss_of(flag: str) -> str | None:
    """Return the boss that a flag says is dead, as players spell it."""
    name = flag.removeprefix(_DEFEATED)
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name) if name and name != flag else None


def flag_goals(world: World) -> dict[str, Goal]:
    """Return the goal of setting each flag that something in the world sets."""
    rooms, places = defaultdict(set), defaultdict(set)
    for place, node in world.nodes.items():
        strats = (strat for lock in node.locks for strat in lock.unlock_strats)
        by_locks = [*(lock.yields for lock in node.locks), *(each.sets_flags for each in strats)]
        for flags in (node.yields, *by_locks):
            for flag in flags:
                rooms[flag].add(place.room)
        for flag in node.yields:
            places[flag].add(place)
    for room in world.rooms:
        for strat in room.strats:
            for flag in strat.sets_flags:
                rooms[flag].add(room.id or 0)
    return {
        flag: Goal(boss_of(flag) or flag, frozenset(ids), frozenset(places[flag]), flag=flag)
        for flag, ids in sorted(rooms.items())
    }


def boss_goals(world: World) -> dict[str, Goal]:
    """Return the goal of killing each boss, by the boss's name."""
    return {goal.words: goal for flag, goal in flag_goals(world).items() if boss_of(flag)}


def node_goal(world: World, *places: Place, words: str = "") -> Goal:
    """Return the goal of getting to any of some nodes."""
    rooms = frozenset(place.room for place in places)
    return Goal(words or world.describe(places[0]), rooms, frozenset(places))


def unlock_goal(world: World, place: Place, only: Unlock | None = None) -> Goal:
    """Return the goal of unlocking a node: its colour if it has one, or else one of its locks."""
    node = world.node(place)
    locks = [None] if has_shell(node) else range(len(node.locks))
    if not (unlocks := frozenset([only] if only else (Unlock(place, n) for n in locks))):
        raise GameRulesError(f"{world.describe(place)} has no lock")
    return Goal(f"unlocking {world.describe(place)}", frozenset([place.room]), unlocks=unlocks)


def find_goal(world: World, where: Where, kind: str = "boss, flag, room or item") -> Goal:
    """Return the goal that a boss, a flag, a room, an item or a node stands for."""
    if (place := written_node(world, where)) is not None:
        return node_goal(world, place)
    name, goals = room_name(world, str(where)), _named_goals(world)
    named = {each: node_goal(world, place) for each, place in location_names(world).items()}
    return Names(kind, goals).get(name) or Names(kind, named | goals).find(name)


def location_names(world: World) -> dict[str, Place]:
    """Return the item nodes that spoiler logs have a name for."""
    items = set(world.items)
    return {name: place for name, place in LOCATIONS.items() if place in items}


def find_place(world: World, where: Where) -> Place:
    """Return the node that a name stands for. For a room, that is its station or its first door."""
    goal = find_goal(world, where)
    if len(goal.rooms) > 1:
        raise GameRulesError(f'{show(where)} is in several rooms: name a node, such as "8:5"')
    if goal.places:
        return min(goal.places)
    nodes = world.room(room := min(goal.rooms)).nodes
    if not nodes:
        raise GameRulesError(f"{goal.words} has no nodes")
    first = min(nodes, key=lambda n: (not n.utility, n.node_type != "door", n.id))
    return Place(room, first.id)


def _named_goals(world: World) -> dict[str, Goal]:
    items, goals = defaultdict(list), {}
    for place, item in world.contents.items():
        items[item].append(place)
    for item, places in items.items():
        words = f"any {item}" if len(places) > 1 else f"{item} at {world.describe(places[0])}"
        goals[item] = node_goal(world, *places, words=printable(words))
    for room in world.rooms:
        goals[room.name] = Goal(printable(room.name), frozenset([room.id or 0]), whole_room=True)
    return goals | flag_goals(world) | boss_goals(world)


def written_node(world: World, where: Where) -> Place | None:
    """Return the node that a pair of ids or `room:node` gives, or None for any other name."""
    if not isinstance(where, str):
        world.node(where)
        return as_place(where)
    if ids := _PAIR.fullmatch(where):
        return written_node(world, (int(ids[1]), int(ids[2])))
    room_part, colon, node_name = (part.strip() for part in where.partition(":"))
    if not colon:
        return None
    rooms = Names("room", {room.name: room for room in world.rooms})
    room = rooms.find(room_name(world, room_part))
    if _ID.fullmatch(node_name):
        return written_node(world, (room.id or 0, int(node_name)))
    named = Names("node", {node.name: node for node in room.nodes if fold(node.name)})
    return Place(room.id or 0, named.find(node_name).id)


def room_name(world: World, text: str) -> str:
    """Return the name of a room that is given by its id. Other text is left as it is."""
    return world.room(int(text)).name if _ID.fullmatch(text) else text
