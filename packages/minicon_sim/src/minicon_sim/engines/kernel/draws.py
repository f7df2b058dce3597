"""Random lineups, drawn exactly as the core's generator draws them."""

import functools
from typing import Any

import numpy as np

from gamerules.plumbing.jit import compiled
from minicon_sim.engines.jit import inlined

_GAMMA = np.uint64(0x9E3779B97F4A7C15)


@inlined
def _mix(z: Any) -> Any:
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return z ^ (z >> np.uint64(31))


@functools.partial(compiled, error_model="numpy")
def draw_all(seed: Any, first: int, step: int, choices: int, size: int, picks: Any) -> None:
    """Fill `picks` with what `Rng(seed).child(number)` samples, twice, for each match number."""
    pool, moved = np.arange(choices), np.empty(size, np.int64)
    for match in range(len(picks) // (2 * size)):
        key = np.uint64(first + match * step) * _GAMMA + np.uint64(0xD1B54A32D192ED03)
        state = _mix(seed ^ _mix(key))
        for lineup in range(2 * match, 2 * match + 2):
            slot = 0
            while slot < size:
                state += _GAMMA
                draw, bound = _mix(state), np.uint64(choices - slot)
                offset = draw % bound
                # A draw in the last, partial run of values is thrown away.
                if draw - offset <= np.uint64(0) - bound:
                    other = slot + np.int64(offset)
                    picks[lineup * size + slot], pool[other] = pool[other], pool[slot]
                    moved[slot] = other
                    slot += 1
            for other in moved:
                pool[other] = other
