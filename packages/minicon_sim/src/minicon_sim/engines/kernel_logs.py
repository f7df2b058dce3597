"""From the kernel's array of actions to the game server's logs, as JSON text."""

from typing import Any

import numpy as np

from minicon_sim.engines import kernel
from minicon_sim.model.log import (
    EFFECT_WORDS,
    POSITION_WORDS,
    STAGE_KEYS,
    STRIKE_WORD,
    TRIGGER_WORDS,
    TYPE_WORDS,
)
from minicon_sim.model.match import Side


def _by_number(words: dict[int, str]) -> list[str]:
    return [words.get(number, "") for number in range(max(words) + 1)]


def _numbered(words: dict[Any, str]) -> list[str]:
    """Return an enum's words at the kernel's constants of the same names. None is a strike."""
    return _by_number(
        {getattr(kernel, key.name if key else "STRIKE"): word for key, word in words.items()}
    )


_EFFECTS = _numbered(EFFECT_WORDS)
_TYPES = _numbered(TYPE_WORDS)
_TRIGGERS = _numbered(TRIGGER_WORDS)
_POSITIONS = _by_number(
    {
        (side is Side.DEFENDER) * kernel.DEFENDER + slot - 1: word
        for (side, slot), word in POSITION_WORDS.items()
    }
)


# All the logs are joined as one text, with a line for each. What opens a stage closes the last.
_CLOSE_LOG = "]}]"
_OPEN_LOG = f'{_CLOSE_LOG}\n[{{"{STAGE_KEYS[0]}":['
_OPEN_STAGE = np.array(
    [f']}},{{"{STAGE_KEYS[0]}":[', *(f'],"{key}":[' for key in STAGE_KEYS[1:])], object
)
# Before an action: the first of its stage, the first of a later group, or any other.
_OPEN_ACTION = ("[", ",[", ",")
_HEAD = ("effect", "type", "trigger", "sender", "receiver")
_HEAD_SIZES = (len(_EFFECTS), len(_TYPES), len(_TRIGGERS), len(_POSITIONS), len(_POSITIONS))


def logs_of(actions: Any, rounds: Any) -> list[str]:
    """Return each match's log. Each distinct piece is written once, and NumPy orders them."""
    stages = actions["stage"].astype(np.int64) - 1
    same_stage = np.diff(stages, prepend=-1) == 0
    same_group = np.diff(actions["group"], prepend=0) == 0
    fields = (same_stage.astype(np.int64) + same_group, *(actions[name] for name in _HEAD))
    sizes = (len(_OPEN_ACTION), *_HEAD_SIZES)
    kinds, kind_of = np.unique(np.ravel_multi_index(fields, sizes), return_inverse=True)
    heads = np.array(
        list(map(_head, *(each.tolist() for each in np.unravel_index(kinds, sizes)))), object
    )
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


def _head(opening: int, effect: int, kind: int, trigger: int, sender: int, receiver: int) -> str:
    """Return the text of an action up to its delta."""
    event = STRIKE_WORD if trigger == kernel.STRIKE else _EFFECTS[effect]
    words = event, _TYPES[kind], _TRIGGERS[trigger], _POSITIONS[sender], _POSITIONS[receiver]
    return _OPEN_ACTION[opening] + '["' + '","'.join(words) + '","'
