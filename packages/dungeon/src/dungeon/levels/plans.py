"""The plan of a level: its locks in the order that they are opened, before there is any map.

The player starts in zone 0, and lock n opens zone n + 1. Either the lock or what opens it lies in
zone n. So no lock can be left shut, and the exit lies behind the last.
"""

import enum
from typing import TypeAlias

import attrs

from dungeon.levels.difficulty import Difficulty
from dungeon.model.choices import Mechanism
from gamerules import Rng


class Unfit(Exception):
    """This draw makes no good level, so the generator draws again."""


class Gate(enum.Enum):
    """What stands between one zone and the next."""

    DOOR = enum.auto()
    PORTAL = enum.auto()
    SPAWNER = enum.auto()
    GUARD = enum.auto()
    # This one leaves the way open. It is the goal that makes the player deal with it.
    AMBUSH = enum.auto()
    # A boulder room opens each of these: its own far door, a door that is wired to it from the
    # room before, or its far wall by setting off a bomb.
    FAR_DOOR = enum.auto()
    CIRCUIT = enum.auto()
    THIN_WALL = enum.auto()


# A name stands for the mechanism of an extension.
AnyGate: TypeAlias = Gate | str


@attrs.frozen
class Puzzle:
    """A room of so many `boulders`, `size` in all and with so much `floor`, for a `band`."""

    band: Difficulty
    boulders: int
    size: tuple[int, int]
    floor: int


@attrs.frozen
class Lock:
    """A gate that leads out of the zone `host`, and is opened with what lies in `supply`."""

    gate: AnyGate
    host: int
    supply: int
    opens: int
    puzzle: Puzzle | None


@attrs.frozen
class Plan:
    """`rooms_in_zone` leaves out the boulder rooms, which hold nothing but their puzzle."""

    mechanisms: tuple[Mechanism | str, ...]
    difficulty: Difficulty
    locks: tuple[Lock, ...]
    rooms_in_zone: tuple[int, ...]


SWITCH_DOORS = (Gate.FAR_DOOR, Gate.CIRCUIT)

_GATES: dict[str, Gate] = {
    Mechanism.KEYS: Gate.DOOR,
    Mechanism.BOULDERS: Gate.FAR_DOOR,
    Mechanism.CIRCUITS: Gate.CIRCUIT,
    Mechanism.PORTALS: Gate.PORTAL,
    Mechanism.BOMBS: Gate.THIN_WALL,
    Mechanism.CRAFTING: Gate.SPAWNER,
    Mechanism.ENEMIES: Gate.AMBUSH,
}
_ONE_BOULDER = Puzzle(Difficulty.EASY, 1, (5, 5), 21)
_PUZZLES = (
    Puzzle(Difficulty.EASY, 2, (5, 4), 16),
    Puzzle(Difficulty.MEDIUM, 3, (6, 5), 23),
    Puzzle(Difficulty.HARD, 4, (7, 6), 31),
)
_LEAST_LOCKS = {Difficulty.EASY: 2, Difficulty.MEDIUM: 3, Difficulty.HARD: 4}
_EXTRA_ROOMS = {Difficulty.EASY: 1, Difficulty.MEDIUM: 2, Difficulty.HARD: 2}
# So many locks of one kind make a level medium with no boulder room.
_CHAIN = 4
_CHANCE_OF_DOUBLING_BACK = {Difficulty.EASY: 0.0, Difficulty.MEDIUM: 0.4, Difficulty.HARD: 0.4}
_CHANCE_OF_AN_EARLY_KEY = {Difficulty.EASY: 0.0, Difficulty.MEDIUM: 0.25, Difficulty.HARD: 0.5}


def draw_plan(mechanisms: tuple[Mechanism | str, ...], difficulty: Difficulty, rng: Rng) -> Plan:
    gates = _gates(mechanisms, difficulty, rng)
    builds_bow = Gate.SPAWNER in gates and Gate.GUARD not in gates
    fetches = [
        zone
        for zone, gate in enumerate(gates)
        if gate in (Gate.DOOR, Gate.GUARD) or (builds_bow and zone == gates.index(Gate.SPAWNER))
    ]
    locks = []
    for zone, gate in enumerate(gates):
        host = supply = zone
        if zone and zone in fetches and rng.chance(_CHANCE_OF_DOUBLING_BACK[difficulty]):
            host -= 1
        elif zone and gate is Gate.DOOR and rng.chance(_CHANCE_OF_AN_EARLY_KEY[difficulty]):
            supply -= 1
        locks.append(Lock(gate, host, supply, zone + 1, _puzzle(gates[zone:], difficulty, rng)))
    rooms = [1] * (len(locks) + 1)
    # What lies in the same room as its lock is no puzzle, so those zones get a second room first.
    zones = rng.sample(range(len(locks)), len(locks))
    zones.sort(key=lambda zone: zone not in fetches or locks[zone].host != locks[zone].supply)
    for zone in zones[: _EXTRA_ROOMS[difficulty]]:
        rooms[zone] += 1
    return Plan(mechanisms, difficulty, tuple(locks), tuple(rooms))


def _puzzle(gates: list[AnyGate], difficulty: Difficulty, rng: Rng) -> Puzzle | None:
    """Return the room that opens the first of the gates. The rooms rise to the level's band."""
    gate, *later = gates
    if gate not in SWITCH_DOORS:
        return _ONE_BOULDER if gate is Gate.THIN_WALL else None
    step = max(0, list(Difficulty).index(difficulty) - sum(map(later.count, SWITCH_DOORS)))
    return _ONE_BOULDER if gate is Gate.CIRCUIT and not step and rng.chance(0.5) else _PUZZLES[step]


def _gates(mechanisms: tuple[Mechanism | str, ...], band: Difficulty, rng: Rng) -> list[AnyGate]:
    """Return a gate for each mechanism, and what more the band takes, in a random order.

    With enemies, a guard holds the only weapon that can clear a spawner out of the way. Crafting
    then makes the shield without which the guard wins. Otherwise it makes the weapon.
    """
    fights = Mechanism.ENEMIES in mechanisms
    asked = [_GATES.get(m, m) for m in mechanisms if not (fights and m is Mechanism.CRAFTING)]
    gates = list(asked)
    if band is not Difficulty.EASY and not any(map(asked.count, SWITCH_DOORS)):
        chains = [gate for gate in asked if isinstance(gate, Gate)]
        if band is Difficulty.HARD or not chains:
            gates.append(Gate.FAR_DOOR)
        else:
            # One bow clears every spawner, and blasts need much room, so these lead only alone.
            better = [gate for gate in chains if gate not in (Gate.SPAWNER, Gate.THIN_WALL)]
            gates += [rng.choice(better or chains)] * (_CHAIN - 1)
    while len(gates) + fights < _LEAST_LOCKS[band]:
        if sum(map(gates.count, SWITCH_DOORS)) == len(_PUZZLES):
            break
        gates.append(rng.choice([gate for gate in asked if gate is not Gate.SPAWNER] or asked))
    gates += [Gate.AMBUSH] * fights
    rng.shuffle(gates)
    if fights:
        # Every creature carries that weapon, so the others wait behind the spawner.
        for gate in (Gate.GUARD, Gate.SPAWNER):
            gates[gates.index(Gate.AMBUSH)] = gate
    return gates
