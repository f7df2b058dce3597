"""The state of a game as flat records. Data only.

A cell is one number, in reading order over the map and a border round it. The things in a cell
are a linked list, and so is the inventory, which lies in the border's first corner.
"""

from typing import Annotated, Any, NamedTuple

import numpy as np

from dungeon.kernel.figures import Kind, Way
from dungeon.kernel.kinds import KIND_COUNT, MOST_SPAWNS
from dungeon.kernel.records import Int8, Int32, Table
from dungeon.model.figures import Rules

HELD, NOWHERE = 0, -1
# A plain bomb's `triggers` have this many bits for the switches in each of its neighbours.
TRIGGERS_A_CELL = 15
# The limits that a tick can pass.
NO_LIMIT, TOO_MANY_CREATURES, TOO_MANY_STRIKES = range(3)


class Thing:
    """A fixture, boulder or item. Its `cell` is `HELD` in the inventory, and `NOWHERE` once gone.

    `key` and `pair` are as `Ranks` gives them.
    """

    kind: Int8
    logic: Int8
    on: bool
    placed: bool
    cell: Int32
    above: Int32
    key: Int32
    durability: Int32
    movement_factor: Int32
    pair: Int32
    other_end: Int32
    next_logic_switch: Int32
    # These two hold only within one look at the devices.
    next_feeder: Int32
    fires_at: Int32
    id: int
    on_since: int
    triggers: int


class Creature:
    """As in the model, but `loot` has a bit for each item that its kind may carry."""

    kind: Int8
    loot: Int8
    place: Int8
    clockwise: bool
    ally: bool
    scarred: bool
    is_dead: bool
    cell: Int32
    waited: Int32
    controlled_for: Int32
    next_fighter: Int32
    id: int
    health: float


class State:
    """All of a game that is neither a cell, a thing nor a creature."""

    rng: Annotated[Any, np.uint64]
    tick: int
    next_id: int
    health: float
    cell: Int32
    invincible_for: Int32
    invisible_for: Int32
    thing_count: Int32
    creature_count: Int32
    status: Int8
    limit_passed: Int8

    # What has been worked out. Equal `terrain` tokens stand for equal routes.
    at_rest: bool
    is_appraised: bool
    is_priced: bool
    standing: Int8
    terrain: int
    payable: int
    next_spawn: int
    # These three are the observer's, and are here to be cleared by whatever outdates them.
    is_counted: bool
    is_dotted: bool
    dot_count: Int32

    # What never changes. Bit n of `verdicts` says whether the objectives in n's bits win.
    figures: Int32
    width: Int32
    height: Int32
    stride: Int32
    entry: Int32
    verdicts: Int32
    most_newcomers: Int32
    first_logic_switch: Int32
    is_hard: bool
    is_peaceful: bool
    full_health: float

    counts: Annotated[Table[int], np.int32, KIND_COUNT]
    spawn_kinds: Annotated[Table[int], np.int8, MOST_SPAWNS]
    spawn_periods: Annotated[Table[int], np.int32, MOST_SPAWNS]


class Sweep:
    """A search over the cells, which has reached those that bear its `stamp`."""

    stamp: int
    terrain: int
    source: int
    is_pursuit: bool
    pending: int
    next_terrain: int


class Pursuit:
    """The step that a pursuer took between two cells."""

    terrain: int
    here: Int32
    player: Int32
    step: Int32


class Desk(NamedTuple):
    """The working space of one thread, which all of its games share.

    The length of `pursuits` is a power of two.
    """

    sweeps: Table[Sweep]
    stamps: Table[int]
    costs: Table[int]
    queue: Table[int]
    steps: Table[int]
    pursuits: Table[Pursuit]


class World(NamedTuple):
    """One game. `bottoms` has the first thing in each cell."""

    state: State
    ground: Table[int]
    bottoms: Table[int]
    things: Table[Thing]
    creatures: Table[Creature]
    rules: Rules
    kinds: Table[Kind]
    ways: Table[Way]
    desk: Desk
