"""The plan of a level: its locks in the order that they are opened, before there is any map.

The player starts in zone 0, and lock n opens zone n + 1. Either the lock or what opens it lies in
zone n, or else treasure that the goal asks for does. So no lock can be left shut, and the exit lies
behind the last.
"""

import enum
import itertools

import attrs

from dungeon.levels.difficulty import Difficulty
from dungeon.model.choices import Mechanism
from gamerules import Rng


class Unfit(Exception):
    """This draw makes no good level, so the generator draws again."""


class Gate(enum.Enum):
    """What stands between one zone and the next."""

    DOOR = enum.auto()
    SWITCH_DOOR = enum.auto()
    PORTAL = enum.auto()
    THIN_WALL = enum.auto()
    SPAWNER = enum.auto()
    GUARD = enum.auto()
    # These two leave the way open. It is the goal that makes the player deal with them.
    STOREROOM = enum.auto()
    AMBUSH = enum.auto()

    @property
    def is_open(self) -> bool:
        return self in (Gate.STOREROOM, Gate.AMBUSH)

    @property
    def fills_a_room(self) -> bool:
        """Whether boulders have to be pushed in the room before it."""
        return self in (Gate.SWITCH_DOOR, Gate.THIN_WALL, Gate.STOREROOM)


@attrs.frozen
class Lock:
    """A gate that leads out of the zone `host`, and is opened with what lies in `supply`."""

    gate: Gate
    host: int
    supply: int
    opens: int


@attrs.frozen
class Plan:
    """With a `hoard`, the goal also asks for all treasure, and every zone has some."""

    mechanisms: tuple[Mechanism, ...]
    difficulty: Difficulty
    locks: tuple[Lock, ...]
    rooms_in_zone: tuple[int, ...]
    hoard: bool


_GATES = {
    Mechanism.KEYS: Gate.DOOR,
    Mechanism.BOULDERS: Gate.STOREROOM,
    Mechanism.CIRCUITS: Gate.SWITCH_DOOR,
    Mechanism.PORTALS: Gate.PORTAL,
    Mechanism.BOMBS: Gate.THIN_WALL,
    Mechanism.CRAFTING: Gate.SPAWNER,
    Mechanism.ENEMIES: Gate.AMBUSH,
}
# These are over too quickly to fill a longer level by themselves.
_BRISK = frozenset({Mechanism.PORTALS, Mechanism.CRAFTING, Mechanism.ENEMIES})
_CHANCE_OF_DOUBLING_BACK = {Difficulty.EASY: 0.0, Difficulty.MEDIUM: 0.5, Difficulty.HARD: 0.6}
_CHANCE_OF_AN_EARLY_KEY = {Difficulty.EASY: 0.0, Difficulty.MEDIUM: 0.0, Difficulty.HARD: 0.5}


def draw_plan(
    mechanisms: tuple[Mechanism, ...], difficulty: Difficulty, locks: int, extra: int, rng: Rng
) -> Plan:
    """Return a plan with at least that many locks, a room for each zone, and `extra` more."""
    gates = _gates(mechanisms, locks, rng)
    hoard = difficulty is not Difficulty.EASY and _BRISK.issuperset(mechanisms)
    builds_bow = Gate.SPAWNER in gates and Gate.GUARD not in gates
    fetches = [
        zone
        for zone, gate in enumerate(gates)
        if gate in (Gate.DOOR, Gate.THIN_WALL, Gate.GUARD)
        or (builds_bow and zone == gates.index(Gate.SPAWNER))
    ]
    placed = []
    for zone, gate in enumerate(gates):
        host = supply = zone
        # An open way back to an early zone would let an ambush stray there.
        may_double_back = zone in fetches or (hoard and not gate.is_open)
        if gate is Gate.THIN_WALL and Gate.STOREROOM in gates:
            # That goal would lure the player into pressing the switch before there is a bomb.
            may_double_back = False
        if gate is Gate.PORTAL and Gate.GUARD in gates[:zone]:
            # It would lead past the guard to weaker creatures that carry the same weapon.
            may_double_back = False
        if zone and may_double_back and rng.chance(_CHANCE_OF_DOUBLING_BACK[difficulty]):
            host = rng.below(zone)
        elif zone and gate is Gate.DOOR and rng.chance(_CHANCE_OF_AN_EARLY_KEY[difficulty]):
            supply = rng.below(zone)
        placed.append(Lock(gate, host, supply, zone + 1))
    return Plan(mechanisms, difficulty, tuple(placed), _rooms(placed, fetches, extra, rng), hoard)


def _rooms(locks: list[Lock], fetches: list[int], extra: int, rng: Rng) -> tuple[int, ...]:
    puzzles = [lock.host for lock in locks if lock.gate.fills_a_room]
    rooms = [max(1, puzzles.count(zone)) for zone in range(len(locks) + 1)]
    # What lies in the same room as its lock is no puzzle, so those zones get a second room first.
    cramped = [zone for zone in fetches if locks[zone].host == locks[zone].supply]
    for zone in rng.sample(cramped, min(extra, len(cramped))):
        rooms[zone] += 1
        extra -= 1
    while extra:
        # Several rooms in one zone can form a loop, which one more in each zone never does.
        added = rng.integer(1, min(extra, 3))
        rooms[rng.below(len(locks))] += added
        extra -= added
    return tuple(rooms)


def _gates(mechanisms: tuple[Mechanism, ...], count: int, rng: Rng) -> list[Gate]:
    """Return a gate for each mechanism, and more up to the count, in a random order.

    With enemies, a guard holds the only weapon that can clear a spawner out of the way. Crafting
    then makes the shield without which the guard wins. Otherwise it makes the weapon.
    """
    fights = Mechanism.ENEMIES in mechanisms
    gates = [_GATES[each] for each in mechanisms if not (fights and each is Mechanism.CRAFTING)]
    gates += [Gate.AMBUSH] * fights
    # One bow clears every spawner, so a second spawner is a poor puzzle.
    repeats = [_GATES[each] for each in mechanisms if each is not Mechanism.CRAFTING]
    while len(gates) < count:
        gates.append(rng.choice(repeats or gates))
    rng.shuffle(gates)
    if fights:
        # Every creature carries that weapon, so the others wait behind the spawner.
        zones = [zone for zone, gate in enumerate(gates) if gate is Gate.AMBUSH]
        later = itertools.cycle([Gate.SPAWNER, Gate.AMBUSH])
        for zone, gate in zip(zones, itertools.chain([Gate.GUARD], later), strict=False):
            gates[zone] = gate
    return gates
