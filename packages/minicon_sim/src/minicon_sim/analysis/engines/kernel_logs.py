"""From the kernel's array of actions to the game server's logs."""

from typing import Any

import numpy as np

from minicon_sim.analysis.engines import kernel
from minicon_sim.model.log import (
    EFFECT_WORDS,
    POSITION_WORDS,
    STAGE_KEYS,
    STRIKE_WORD,
    TRIGGER_WORDS,
    TYPE_WORDS,
    Log,
)
from minicon_sim.model.match import Side


def _by_number(words: dict[int, str]) -> Any:
    return np.array([words.get(number) for number in range(max(words) + 1)], object)


def _numbered(words: dict[Any, str]) -> Any:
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


def logs_of(actions: Any, rounds: Any) -> list[Log]:
    """Return each match's log. NumPy builds the rows, and slices of them are the groups."""
    deltas, places = np.unique(actions["delta"], return_inverse=True)
    cells = np.empty((len(actions), 6), object)
    cells[:, 0] = _EFFECTS[actions["effect"]]
    cells[actions["trigger"] == kernel.STRIKE, 0] = STRIKE_WORD
    cells[:, 1] = _TYPES[actions["type"]]
    cells[:, 2] = _TRIGGERS[actions["trigger"]]
    cells[:, 3] = _POSITIONS[actions["sender"]]
    cells[:, 4] = _POSITIONS[actions["receiver"]]
    cells[:, 5] = np.array(list(map(str, deltas.tolist())), object)[places]

    starts = np.flatnonzero(np.diff(actions["group"], prepend=0))
    groups = _cut(cells.tolist(), np.diff(starts, append=len(actions)))
    stage_count = len(STAGE_KEYS) * rounds.sum()
    stages = iter(_cut(groups, np.bincount(actions["stage"][starts] - 1, minlength=stage_count)))
    first, second, third = STAGE_KEYS
    threes = zip(stages, stages, stages, strict=True)
    return _cut([{first: a, second: b, third: c} for a, b, c in threes], rounds)


def _cut(items: list[Any], lengths: Any) -> list[Any]:
    ends = np.cumsum(lengths).tolist()
    return [items[start:end] for start, end in zip([0, *ends], ends, strict=False)]
