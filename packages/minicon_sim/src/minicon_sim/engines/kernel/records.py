"""The kernel's data. Its constants have the names of the model's enum members."""

from typing import Any

import numpy as np

from minicon_sim.engines.jit import inlined

# NumPy's integers, since Numba compiles a function anew for each of Python's that it is passed.
START, HURT, KILL, DEAD, STRIKE = np.arange(5)
# The low bit is set for an effect on the opposing lineup.
HEAL, DAMAGE, ATTACK_BUFF, ATTACK_DEBUFF, SHIELD, _, SUMMON = np.arange(7)
# Among a perk's targets, the words come after the furthest index.
WEAKEST, STRONGEST, LAST, ALL = range(124, 128)

# A fighter's number is its slot, counted from 0, plus DEFENDER on that side.
DEFENDER = 128
EVERYONE = 2 * DEFENDER
PLACES = 8

# `ready` is the first perk of each trigger, and each perk has the `next`. Perk 0 stands for none.
CARD = np.dtype(
    [
        *((name, np.int64) for name in ("health", "attack", "steps", "type")),
        ("ready", np.uint32, 4),
    ],
    align=True,
)
# A summon's value is its newcomer's card. `times` is 0 for no limit, and `place` counts from 0.
PERK = np.dtype(
    [
        ("value", np.int64),
        ("next", np.uint32),
        ("times", np.uint16),
        *((name, np.int8) for name in ("effect", "count", "place")),
        ("targets", np.int8, 111),
    ],
    align=True,
)
_ACTION_FIELDS = ("stage", "group", "effect", "trigger", "sender", "type", "receiver", "delta")
ACTION = np.dtype([(name, np.int64) for name in _ACTION_FIELDS])
# One record holds a whole battle, and is passed as a pointer.
BATTLE = np.dtype(
    [
        *((name, np.int64) for name in ("hurt_count", "dead_count", "killer_count")),
        *((name, np.int64) for name in ("first_pending_dead", "first_pending_killer")),
        *((name, np.int64) for name in ("attacker_first", "steps", "most_slots")),
        # `clock` counts the rounds of the whole batch, so `last_hurt` never needs clearing.
        # Stages and groups are numbered through the whole batch too.
        *((name, np.int64) for name in ("clock", "stage", "group", "trigger", "logged")),
        *((name, np.int64, 2) for name in ("picks", "slots", "alive")),
        *((name, np.int64, EVERYONE) for name in ("health", "base_health", "attack", "shield")),
        ("last_hurt", np.int64, EVERYONE),
        # `row` lists each side's fighters as they stand, from its first number on, and `living`
        # its living ones. `stands` is a fighter's index in `row`, and `ahead` counts the living
        # allies in front of it.
        *((name, np.uint32, EVERYONE) for name in ("row", "living", "stands", "ahead")),
        ("type", np.uint32, EVERYONE),
        ("ready", np.uint32, (EVERYONE, 4)),
        ("casts", np.uint16, (EVERYONE, PLACES)),
        *((name, np.uint32, EVERYONE) for name in ("hurt_queue", "dead", "killers")),
        # Each target may be the word "all".
        ("aimed", np.uint8, DEFENDER * DEFENDER),
    ],
    align=True,
)


@inlined
def at(index: int) -> Any:
    """Return an index as unsigned, which spares the check for a negative one at each use."""
    return np.uint64(index)
