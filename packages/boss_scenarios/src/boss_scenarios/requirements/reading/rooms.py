"""A room's requirements, read once for each data set."""

import functools
from collections.abc import Iterator
from typing import NamedTuple

from boss_scenarios.model.fields import RequiresLike, as_requires
from boss_scenarios.model.room import DoorCondition, Lock, Room, Strat
from boss_scenarios.requirements.hazards import HAZARDS, AutoReserves
from boss_scenarios.requirements.implied import CONDITION_KINDS, CONDITIONS, implied_by
from boss_scenarios.requirements.reading.reader import Reader, Reading
from boss_scenarios.requirements.reading.written import Path, Trait, Written
from boss_scenarios.requirements.samus import Tree
from boss_scenarios.requirements.situation import NotableTrick, Open
from gamerules.plumbing.documents import Faults
from gamerules.requirements import AllOf

_RUNS_IN_THE_ROOM = ("leaveWithRunway", "comeInShinecharging", "comeInGettingBlueSpeed")
_HEAT_READY = ("h_heatProof", "canHeatRun")
_HEAT_OF_AUTO_RESERVES = {"yes": "heatFrames", "suitless": "suitlessHeatFrames"}


class Placed(NamedTuple):
    """A strat, its place in the room's file, and the node and lock that it opens, if any."""

    strat: Strat
    path: Path
    node: int | None = None
    lock: Lock | None = None


def every_strat(room: Room) -> Iterator[Placed]:
    """Yield the strats between a room's nodes, and then those of its locks."""
    for index, strat in enumerate(room.strats):
        yield Placed(strat, ("strats", index))
    for at, node in enumerate(room.nodes):
        for number, lock in enumerate(node.locks):
            for index, strat in enumerate(lock.unlock_strats):
                path = ("nodes", at, "locks", number, "unlockStrats", index)
                yield Placed(strat, path, node.id, lock)


class RoomReading:
    """The trees of one room. Each is read when it is first asked for."""

    def __init__(self, reader: Reader, room: Room, *, whole: bool | None = None) -> None:
        """Names are held to the room's lists if it is `whole`, as any room with nodes is."""
        self.room = room
        self._reader = reader.fork(room, whole=bool(room.nodes) if whole is None else whole)
        self._nodes = {node.id: node for node in room.nodes}
        self._by_value: dict[object, Tree] = {}
        self._by_place: dict[Path, Reading] = {}

    @functools.cached_property
    def alone(self) -> list[tuple[Placed, Reading]]:
        """Every strat as it is judged alone, where what comes before it is unknown."""
        return [(placed, self._alone(placed)) for placed in every_strat(self.room)]

    def strat(self, index: int) -> Tree:
        """Return the tree of one of `room.strats`, without what its entrance and exit imply."""
        return self._checked(self._own(Placed(self.room.strats[index], ("strats", index))))

    def tree(self, requires: RequiresLike) -> Tree:
        """Return the tree of any other requirement of this room."""
        if (key := as_requires(requires)) not in self._by_value:
            self._by_value[key] = self._checked(self._reader.reading(key, "requires"))
        return self._by_value[key]

    def read(self, requires: object, *path: str | int) -> Reading:
        """Return a requirement of this room with its faults."""
        return self._reader.reading(requires, *path)

    def implied(self, condition: DoorCondition, node_id: int | None) -> Tree:
        """Return the tree of what an entrance or exit at a node always needs."""
        return self._implied(condition, node_id).tree

    def auto_reserves(self, trigger: Open, *, heated: bool) -> Tree:
        """Return what an `autoReserveTrigger` does, beyond needing its least reserve energy."""
        kind = _HEAT_OF_AUTO_RESERVES.get(trigger.argument["implicitHeatFrames"])
        most = trigger.argument["maxReserveEnergy"]
        if not (heated and kind):
            return AutoReserves(most, None)
        tech = "canHeatRun" if kind == "suitlessHeatFrames" else {"heatFrames": 0}
        return self.tree(tech) & AutoReserves(most, HAZARDS[kind])

    def _checked(self, reading: Reading) -> Tree:
        if reading.errors:
            faults = Faults(self.room.source)
            faults.extend(reading.errors)
            faults.raise_any()
        return reading.tree

    def _own(self, placed: Placed) -> Reading:
        strat, path = placed.strat, placed.path
        if path not in self._by_place:
            parts = [self._reader.reading(strat.requires, *path, "requires")]
            if strat.bypasses_door_shell == "yes":
                parts.append(self._reader.implied_reading(("canSkipDoorLock",)))
            if strat.notable:
                parts.insert(0, _open(NotableTrick("notable", strat.name, self.room.id)))
            self._by_place[path] = _joined(parts)
        return self._by_place[path]

    def _alone(self, placed: Placed) -> Reading:
        strat, parts = placed.strat, []
        start, end = strat.link or (None, None)
        if entrance := strat.entrance_condition:
            parts += self._condition(entrance, start, (*placed.path, "entranceCondition"))
        if strat.starts_with_shine_charge:
            parts.append(_open(Open("startsWithShineCharge", True, self.room.id)))
        parts.append(self._own(placed))
        if leaving := strat.exit_condition:
            parts += self._condition(leaving, end, (*placed.path, "exitCondition"))
        return _joined(parts)

    def _condition(self, condition: DoorCondition, node: int | None, path: Path) -> list[Reading]:
        """Return what a condition implies, and what it leaves open about the other room."""
        kind, room = CONDITIONS.get(condition.kind), self.room.id
        unknown = _open(Open(kind or condition.kind, condition.argument, room))
        if kind is None:
            written = Written(condition.kind, path, self._reader.notes)
            warning = written.warn("condition", condition.kind, CONDITION_KINDS)
            return [unknown._replace(warnings=(warning,))]
        parts = [self._implied(condition, node)]
        if kind in _RUNS_IN_THE_ROOM and condition.argument.get("heated", self.room.heated):
            # How long the run takes depends on the strat across the door.
            proof, run = (self._reader.implied_reading((name,)) for name in _HEAT_READY)
            parts.append(
                Reading(
                    proof.tree | (run.tree & unknown.tree), _joined([proof, run, unknown]).traits
                )
            )
        if kind.startswith("comeIn") and kind != "comeInNormally":
            parts.append(unknown)
        elif condition.comes_through_toilet == "yes":
            parts.append(_open(Open("comesThroughToilet", "yes", room)))
        elif condition.comes_in_heated != "any":
            parts.append(_open(Open("comesInHeated", condition.comes_in_heated, room)))
        return parts

    def _implied(self, condition: DoorCondition, node_id: int | None) -> Reading:
        node = None if node_id is None else self._nodes.get(node_id)
        orientation = node.door_orientation if node else None
        return self._reader.implied_reading(implied_by(condition, orientation))


def _open(leaf: Open) -> Reading:
    return Reading(leaf, Trait.OPEN)


def _joined(parts: list[Reading]) -> Reading:
    if len(parts) == 1:
        return parts[0]
    traits = Trait.NONE
    for part in parts:
        traits |= part.traits
    return Reading(
        AllOf(part.tree for part in parts),
        traits,
        tuple(fault for part in parts for fault in part.errors),
        tuple(fault for part in parts for fault in part.warnings),
        tuple(fault for part in parts for fault in part.undefined),
    )
