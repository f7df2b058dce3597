"""Whole-number sums over matches, which add up to the same whatever the chunks."""

import math
import operator
from typing import NamedTuple

import attrs

from gamerules import Interval
from gamerules.intervals import share_interval
from minicon_sim.analysis import loops
from minicon_sim.engines.interface import Engine, Ints
from minicon_sim.model.minicons import Minicon
from minicon_sim.model.types import TypeName

_Z = 1.959963984540054


class Tally(NamedTuple):
    """Sums, and the numbers of matches that can serve as examples."""

    sums: list[int]
    examples: list[int]

    def merge(self, other: "Tally") -> "Tally":
        """Return the tally of both sets of matches."""
        sums = map(operator.add, self.sums, other.sums)
        return Tally(list(sums), list(map(min, self.examples, other.examples)))

    def example(self, index: int) -> int | None:
        """Return the number of an example match, if there was one."""
        rank = self.examples[index]
        return None if rank >= loops.NO_EXAMPLE else rank % loops.MIRRORED


NOTHING = Tally([], [])


@attrs.frozen
class Categories:
    """Numbers the things that get a score: each minicon, each in each slot, and each type."""

    minicons: tuple[Minicon, ...]
    size: int
    types: tuple[TypeName, ...]

    def of_type(self, kind: TypeName) -> int:
        return self.of_minicon(len(self.minicons)) + self.types.index(kind)

    def of_minicon(self, index: int, slot: int = 0) -> int:
        """Return the minicon's category in a slot, or with slot 0 in any."""
        return index * (self.size + 1) + slot

    def __len__(self) -> int:
        return self.of_minicon(len(self.minicons)) + len(self.types)


def count(engine: Engine, values: Ints, kinds: int, numbers: range) -> Tally:
    """Return how many of the numbered matches have each value below `kinds`."""
    counts, examples = engine.zeros(kinds), engine.ints([loops.NO_EXAMPLE] * kinds)
    engine.loop(loops.count_values)(values, counts, examples)
    return _numbered(engine, counts, examples, numbers)


def tally(
    engine: Engine, categories: Categories, picks: Ints, points: Ints, whole: int, numbers: range
) -> Tally:
    """Return each category's sums over the numbered matches. See `loops.add_up`."""
    lookup = engine.ints(
        category
        for index, minicon in enumerate(categories.minicons)
        for slot in range(1, categories.size + 1)
        for category in (
            categories.of_type(minicon.type),
            categories.of_minicon(index),
            categories.of_minicon(index, slot),
        )
    )
    length = len(categories)
    sums, examples = engine.zeros(length * loops.SUMS), engine.ints([loops.NO_EXAMPLE] * length * 3)
    totals = sums, examples, engine.zeros(length), engine.zeros(length)
    engine.loop(loops.add_up)(picks, categories.size, lookup, points, whole, totals)
    return _numbered(engine, sums, examples, numbers)


def _numbered(engine: Engine, sums: Ints, examples: Ints, numbers: range) -> Tally:
    """Turn the examples' places in the chunk into match numbers."""
    ranks = (divmod(rank, loops.MIRRORED) for rank in engine.to_list(examples))
    renumbered = [
        tier * loops.MIRRORED + numbers.start + place * numbers.step for tier, place in ranks
    ]
    return Tally(engine.to_list(sums), renumbered)


def appearances(scores: Tally, category: int) -> int:
    """Return how often the category was fielded."""
    return scores.sums[category * loops.SUMS + loops.N]


def mean_points(scores: Tally, category: int, least: float) -> Interval:
    """Return a category's points an appearance, out of 100. `least` is the lowest possible.

    Appearances in one match share its result, so the error is taken over matches.
    """
    n, p, nn, np, pp = scores.sums[category * loops.SUMS : (category + 1) * loops.SUMS]
    if n == 0:
        return Interval((least + 100) / 2, least, 100.0)
    return around(
        50 * p / n, 50 * math.sqrt(pp * n * n - 2 * p * n * np + p * p * nn) / n**2, n, least
    )


def around(estimate: float, error: float, trials: int, least: float) -> Interval:
    """Return a normal interval within the scale, for an estimate with this standard error."""
    # A few trials that happen to agree prove little: allow at least for a rare unseen result.
    unseen = share_interval(0, trials).high
    low = min(estimate - _Z * error, estimate - unseen * (estimate - least))
    high = max(estimate + _Z * error, estimate + unseen * (100 - estimate))
    return Interval(estimate, max(low, least), min(high, 100.0))
