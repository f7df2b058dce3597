"""What a route is to get to, and finding it by the name that a player gives it."""

import re
from collections import defaultdict
from collections.abc import Collection
from typing import TypeAlias

import attrs

from boss_scenarios.model.room import Strat
from boss_scenarios.model.world import Place, World, as_place
from boss_scenarios.requirements.samus import Samus
from boss_scenarios.routes.doors import Unlock, has_shell
from boss_scenarios.routes.graph import Move
from boss_scenarios.routes.walker import Walker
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
    from_afar: bool = False
    """Whether a strat that collects an item without going to its node will do."""

    def stands(self, place: Place, samus: Samus, walker: Walker) -> bool:
        """Return whether standing at a node meets it. An item must be there to be picked up."""
        if place not in self.places:
            return self.whole_room and place.room in self.rooms
        used = self.flag or walker.graph.world.nodes[place].node_type == "item"
        return not used or walker.unlocked(place, samus)

    def done_by(self, move: Move, samus: Samus) -> bool:
        """Return whether a move that left Samus so has met it on the way."""
        if (room := move.target.place.room) not in self.rooms:
            return False
        return (
            self.whole_room
            or self.flag in move.flags
            or move.unlock in self.unlocks
            or not self.unlocks.isdisjoint(samus.situation.opened)
            or (self.from_afar and _collects(move.strat, room, self.places))
        )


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
    afar = any(_collects(s, room, places) for room in rooms for s in world.room(room).strats)
    return Goal(words or world.describe(places[0]), rooms, frozenset(places), from_afar=afar)


def _collects(strat: Strat, room: int, places: Collection[Place]) -> bool:
    return any(Place(room, node) in places for node in strat.collects_items)


def unlock_goal(world: World, place: Place, only: Unlock | None = None) -> Goal:
    """Return the goal of unlocking a node: its colour if it has one, or else one of its locks."""
    node = world.node(place)
    locks = [None] if has_shell(node) else range(len(node.locks))
    if not (unlocks := frozenset([only] if only else (Unlock(place, n) for n in locks))):
        raise GameRulesError(f"{world.describe(place)} has no lock")
    return Goal(f"unlocking {world.describe(place)}", frozenset([place.room]), unlocks=unlocks)


def find_goal(world: World, where: Where) -> Goal:
    """Return the goal that a boss, a flag, a room, an item or a node stands for."""
    if (place := _node(world, where)) is not None:
        return node_goal(world, place)
    return _named_goals(world).find(_room_name(world, str(where)))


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


def _named_goals(world: World) -> Names[Goal]:
    items, goals = defaultdict(list), {}
    for place in world.items:
        if item := world.nodes[place].node_item:
            items[item].append(place)
    for item, places in items.items():
        words = f"any {item}" if len(places) > 1 else f"{item} at {world.describe(places[0])}"
        goals[item] = node_goal(world, *places, words=printable(words))
    for room in world.rooms:
        goals[room.name] = Goal(printable(room.name), frozenset([room.id or 0]), whole_room=True)
    return Names("boss, flag, room or item", goals | flag_goals(world) | boss_goals(world))


def _node(world: World, where: Where) -> Place | None:
    """Return the node that a pair of ids or `room:node` gives, or None for any other name."""
    if not isinstance(where, str):
        world.node(where)
        return as_place(where)
    if ids := _PAIR.fullmatch(where):
        return _node(world, (int(ids[1]), int(ids[2])))
    room_name, colon, node_name = (part.strip() for part in where.partition(":"))
    if not colon:
        return None
    rooms = Names("room", {room.name: room for room in world.rooms})
    room = rooms.find(_room_name(world, room_name))
    if _ID.fullmatch(node_name):
        return _node(world, (room.id or 0, int(node_name)))
    named = Names("node", {node.name: node for node in room.nodes if fold(node.name)})
    return Place(room.id or 0, named.find(node_name).id)


def _room_name(world: World, text: str) -> str:
    return world.room(int(text)).name if _ID.fullmatch(text) else text
