"""The draws of `gamerules.Rng`, from any record that keeps its state as `rng`."""

from typing import Any, Protocol

import numpy as np

from dungeon.kernel.jit import compiled

_GAMMA = np.uint64(0x9E3779B97F4A7C15)
_FIRST, _SECOND = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)
_SPAN = 2.0**64


class Stream(Protocol):
    rng: Any


@compiled
def _next64(stream: Stream) -> np.uint64:
    stream.rng += _GAMMA
    z: np.uint64 = stream.rng
    z = (z ^ (z >> np.uint64(30))) * _FIRST
    z = (z ^ (z >> np.uint64(27))) * _SECOND
    return z ^ (z >> np.uint64(31))


@compiled
def below(stream: Stream, bound: int) -> int:
    size = np.uint64(bound)
    while True:
        draw = _next64(stream)
        rest = draw % size
        # The last, partial run of values is the one whose end would overflow.
        if draw - rest <= np.uint64(0) - size:
            return np.int64(rest)  # type: ignore[return-value]


@compiled
def chance(stream: Stream, probability: float) -> bool:
    draw = _next64(stream)
    # Scaling by a power of two is exact.
    return probability >= 1 or bool(draw < np.uint64(np.ceil(probability * _SPAN)))
