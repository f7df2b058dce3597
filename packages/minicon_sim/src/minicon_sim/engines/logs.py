"""From the kernel's array of actions to the game server's logs, as JSON text."""

import functools
from collections.abc import Sequence
from typing import Any

import numpy as np

from gamerules.plumbing.documents import dumps
from minicon_sim.engines.kernel import records
from minicon_sim.model.log import POSITION_WORDS, STAGE_KEYS, TRIGGER_WORDS, event_word
from minicon_sim.model.match import Side
from minicon_sim.model.minicons import Effect, Trigger
from minicon_sim.model.types import TypeName

_EFFECTS = {getattr(records, effect.name): effect for effect in Effect}
_TRIGGERS = {getattr(records, each.name): each for each in Trigger} | {records.STRIKE: None}
_POSITIONS = {
    (side is Side.DEFENDER) * records.DEFENDER + slot - 1: word
    for (side, slot), word in POSITION_WORDS.items()
}

# All the logs are joined as one text, with a line for each. What opens a stage closes the last.
_CLOSE_LOG = "]}]"
_OPEN_LOG = f'{_CLOSE_LOG}\n[{{"{STAGE_KEYS[0]}":['
_OPEN_STAGE = np.array(
    [f']}},{{"{STAGE_KEYS[0]}":[', *(f'],"{key}":[' for key in STAGE_KEYS[1:])], object
)
# Before an action: the first of its stage, the first of a later group, or any other.
_OPEN_ACTION = ("[", ",[", ",")
_HEAD = ("effect", "type", "trigger", "sender", "receiver")


def logs_of(actions: Any, rounds: Any, types: Sequence[TypeName]) -> list[str]:
    """Return each match's log. Each distinct piece is written once, and NumPy orders them."""
    stages = actions["stage"].astype(np.int64) - 1
    same_stage = np.diff(stages, prepend=-1) == 0
    same_group = np.diff(actions["group"], prepend=0) == 0
    fields = (same_stage.astype(np.int64) + same_group, *(actions[name] for name in _HEAD))
    sizes = [field.max(initial=0) + 1 for field in fields]
    kinds, kind_of = np.unique(np.ravel_multi_index(fields, sizes), return_inverse=True)
    columns = (each.tolist() for each in np.unravel_index(kinds, sizes))
    words = [dumps(kind.upper()) for kind in types]
    heads = np.array(list(map(functools.partial(_head, words), *columns)), object)
    deltas, delta_of = np.unique(actions["delta"], return_inverse=True)
    tails = np.array([(f'{each}"]]', f'{each}"]') for each in deltas.tolist()], object).reshape(
        -1, 2
    )

    opening = np.tile(_OPEN_STAGE, rounds.sum())
    opening[len(STAGE_KEYS) * (np.cumsum(rounds) - rounds)] = _OPEN_LOG
    numbers = np.arange(len(opening))
    pieces = np.empty(len(opening) + 2 * len(actions), object)
    pieces[numbers + 2 * np.searchsorted(stages, numbers)] = opening
    places = stages + 1 + 2 * np.arange(len(actions))
    pieces[places] = heads[kind_of]
    # The very first action opens a group, so rolling it to the end closes the last one.
    pieces[places + 1] = tails[delta_of, np.roll(same_group, -1).astype(np.int64)]
    return ("".join(pieces.tolist()) + _CLOSE_LOG).split("\n")[1:]


def _head(types: list[str], opening: int, effect: int, kind: int, trigger: int, *who: int) -> str:
    """Return the text of an action up to its delta. `types` are JSON text already."""
    cause, (sender, receiver) = _TRIGGERS[trigger], who
    return (
        f'{_OPEN_ACTION[opening]}["{event_word(_EFFECTS[effect], cause)}",{types[kind]},'
        f'"{TRIGGER_WORDS[cause]}","{_POSITIONS[sender]}","{_POSITIONS[receiver]}","'
    )
