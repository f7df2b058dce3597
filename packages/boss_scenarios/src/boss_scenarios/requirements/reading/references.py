"""Checking all that a room refers to: its nodes, obstacles, flags, enemies and requirements."""

from collections.abc import Collection, Iterable, Iterator

from boss_scenarios.model.dataset import Dataset
from boss_scenarios.model.room import Room, Strat
from boss_scenarios.requirements.reading.reader import Reader, Reading
from boss_scenarios.requirements.reading.rooms import RoomReading, every_strat
from boss_scenarios.requirements.reading.written import Glossary, Notes, Path, Written
from gamerules import Fault

_UNLOCKS = ("missiles", "super", "powerbomb", "ammo", "gray", "gadoraMissiles", "gadoraSuper")


def room_faults(room: Room, data: Dataset, reader: Reader) -> Notes:
    """Return a room's errors and warnings."""
    notes, reading = Notes(), RoomReading(reader, room, whole=True)
    for each in _readings(reading):
        notes.errors |= dict.fromkeys(each.errors)
        notes.warnings |= dict.fromkeys(each.warnings)
    nodes = [node.id for node in room.nodes]
    for at, node in enumerate(room.nodes):
        if nodes.index(node.id) != at:
            notes.errors[Fault(f"the id {node.id} is repeated", ("nodes", at, "id"))] = None
        _look_up(notes, "flag", data.flags, node.yields, "nodes", at, "yields")
        for number, lock in enumerate(node.locks):
            _look_up(notes, "flag", data.flags, lock.yields, "nodes", at, "locks", number, "yields")
    enemies = reader.enemies.table
    for strat, path, *_ in every_strat(room):
        for node_id, place in _nodes_named(strat):
            if node_id not in nodes:
                notes.errors[Fault(f"the room has no node {node_id}", (*path, *place))] = None
        cleared, reset = strat.clears_obstacles, strat.resets_obstacles
        _look_up(notes, "obstacle", room.obstacles, cleared, *path, "clearsObstacles")
        _look_up(notes, "obstacle", room.obstacles, reset, *path, "resetsObstacles")
        _look_up(notes, "flag", data.flags, strat.sets_flags, *path, "setsFlags")
        farmed = [drop.enemy for drop in strat.farm_cycle_drops]
        _look_up(notes, "enemy", enemies, farmed, *path, "farmCycleDrops")
        for at, unlock in enumerate(strat.unlocks_doors):
            _look_up(notes, "type", _UNLOCKS, unlock.types, *path, "unlocksDoors", at, "types")
    return notes


def _readings(reading: RoomReading) -> Iterator[Reading]:
    for (strat, path, *_), alone in reading.alone:
        yield alone
        for at, unlock in enumerate(strat.unlocks_doors):
            yield reading.read(unlock.requires, *path, "unlocksDoors", at, "requires")
        if strat.entrance_condition:
            kind, platforms = strat.entrance_condition.kind, strat.entrance_condition.argument
            place = (*path, "entranceCondition", kind, "platforms")
            for at, platform in enumerate(_objects(platforms.get("platforms"))):
                yield reading.read(platform.get("requires") or (), *place, at, "requires")
    for at, node in enumerate(reading.room.nodes):
        for number, lock in enumerate(node.locks):
            yield reading.read(lock.lock, "nodes", at, "locks", number, "lock")


def _objects(value: object) -> list[dict[str, object]]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, tuple) else []


def _nodes_named(strat: Strat) -> Iterator[tuple[int, Path]]:
    for key, nodes in (("link", strat.link or ()), ("collectsItems", strat.collects_items)):
        yield from ((node, (key, at)) for at, node in enumerate(nodes))
    for at, unlock in enumerate(strat.unlocks_doors):
        if unlock.node_id is not None:
            yield unlock.node_id, ("unlocksDoors", at, "nodeId")


def _look_up(
    notes: Notes, kind: str, known: Collection[str], names: Iterable[str], *place: str | int
) -> None:
    for at, name in enumerate(names):
        if name not in known and not Glossary(kind, {each: each for each in known}).get(name):
            Written(name, (*place, at), notes).warn(kind, name, known)
