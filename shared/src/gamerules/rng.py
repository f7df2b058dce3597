"""A seeded generator that gives the same stream on every Python, platform and release."""

import bisect
import hashlib
import itertools
import math
import operator
import secrets
from collections.abc import MutableSequence, Sequence
from fractions import Fraction
from typing import Self, TypeVar

import attrs

from gamerules.errors import GameRulesError

__all__ = ["Rng", "new_seed"]

T = TypeVar("T")

_SPAN = 1 << 64
_MASK = _SPAN - 1
_GAMMA = 0x9E3779B97F4A7C15
# Mixing leaves 0 as it is, so without this a child of seed 0 could be its own parent.
_CHILD_SALT = 0xD1B54A32D192ED03


def new_seed() -> int:
    """Return a fresh seed from the operating system, short enough to type again."""
    return secrets.randbelow(10**9)


def _mix(z: int) -> int:
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9 & _MASK
    z = (z ^ (z >> 27)) * 0x94D049BB133111EB & _MASK
    return z ^ (z >> 31)


@attrs.define(init=False, on_setattr=attrs.setters.NO_OP)
class Rng:
    """SplitMix64. Its whole state is one integer, so `Rng(rng.state)` is a copy.

    >>> Rng(7).integer(1, 6)
    4
    """

    state: int

    def __init__(self, state: int) -> None:
        """Start from a seed or a saved state: any integer, taken modulo 2**64."""
        self.state = operator.index(state) & _MASK

    def next64(self) -> int:
        """Return the next 64 bits of the stream."""
        self.state = state = (self.state + _GAMMA) & _MASK
        return _mix(state)

    def below(self, bound: int) -> int:
        """Return an integer from 0 to `bound - 1`, each equally likely."""
        if bound < 1:
            raise GameRulesError("there is nothing to draw from")
        while True:
            draw, span = self.next64(), _SPAN
            while span < bound:
                draw, span = draw << 64 | self.next64(), span << 64
            # The last, partial run of values would favour small results.
            if draw < span - span % bound:
                return draw % bound

    def integer(self, low: int, high: int) -> int:
        """Return an integer from `low` to `high`, both included."""
        return low + self.below(high - low + 1)

    def random(self) -> float:
        """Return a float that is at least 0 and below 1."""
        return (self.next64() >> 11) / (1 << 53)

    def chance(self, probability: float | Fraction) -> bool:
        """Return True with that probability. It uses one draw, even for 0 and 1."""
        numerator, denominator = probability.as_integer_ratio()
        return self.next64() * denominator < numerator << 64

    def choice(self, items: Sequence[T]) -> T:
        """Return one of the items."""
        return items[self.below(len(items))]

    def weighted_choice(self, items: Sequence[T], weights: Sequence[float | Fraction]) -> T:
        """Return one of the items, with odds in exact proportion to the weights."""
        if len(items) != len(weights) or not all(0 <= weight < math.inf for weight in weights):
            raise GameRulesError("each item needs one finite weight of 0 or more")
        ratios = [weight.as_integer_ratio() for weight in weights]
        scale = math.lcm(*(denominator for _, denominator in ratios))
        ends = list(itertools.accumulate(n * scale // d for n, d in ratios))
        return items[bisect.bisect_right(ends, self.below(ends[-1] if ends else 0))]

    def shuffle(self, items: MutableSequence[T]) -> None:
        """Put the items in a random order, in place."""
        for index, item in enumerate(self.sample(items, len(items))):
            items[index] = item

    def sample(self, items: Sequence[T], count: int) -> list[T]:
        """Return `count` items from different positions, in a random order."""
        if not 0 <= count <= len(items):
            raise GameRulesError(f"cannot draw {count} of {len(items)} items")
        pool = list(items)
        for index in range(count):
            other = index + self.below(len(pool) - index)
            pool[index], pool[other] = pool[other], pool[index]
        return pool[:count]

    def child(self, key: str | int) -> Self:
        """Return an independent stream for a name or number, leaving this one where it is."""
        if isinstance(key, str):
            digest = hashlib.blake2b(key.encode(errors="surrogatepass"), digest_size=8).digest()
            key = int.from_bytes(digest, "little")
        return type(self)(_mix(self.state ^ _mix((key * _GAMMA + _CHILD_SALT) & _MASK)))
