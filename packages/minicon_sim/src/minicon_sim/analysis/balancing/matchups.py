"""How minicons fare two at a time: against each other, and side by side."""

import itertools
from collections.abc import Iterator

import attrs
import numpy as np
from numpy.typing import NDArray

from gamerules import Interval
from gamerules.plumbing.plain import Plain
from minicon_sim.analysis import loops
from minicon_sim.analysis.balancing.sample import Numbers, Points, Sample
from minicon_sim.analysis.balancing.tallies import around
from minicon_sim.model.roster import Roster


@attrs.frozen
class Matchup(Plain):
    """A minicon's score over the matches in which it is only on one side, `against` on the other.

    `example` numbers a typical one for `BalanceReport.match`: a win for a score of 50 or more.
    """

    minicon: str
    against: str
    score: Interval
    matches: int
    example: int = attrs.field(repr=False)

    _json_without = ("example",)


@attrs.frozen
class Pair(Plain):
    """The score of the sides that field two minicons, where the other side does not field both.

    `synergy` is how much of it is left when each minicon of a match adds only its usual worth.
    """

    minicons: tuple[str, str]
    score: Interval
    synergy: Interval
    matches: int
    example: int = attrs.field(repr=False)

    _json_without = ("example",)


class _Cells:
    """Sums for each two minicons, and the first side that had each result with them."""

    def __init__(self, count: int, points: Points) -> None:
        self._count, self._points = count, points
        self._cells: list[Numbers] = []
        self._sides: list[Numbers] = []

    def add(self, ones: Numbers, others: Numbers, counted: NDArray[np.bool_]) -> None:
        """Note two minicons of each side that is counted."""
        self._cells.append(ones[counted].astype(np.int32) * self._count + others[counted])
        self._sides.append(np.flatnonzero(counted).astype(np.int32))

    def means(self, values: NDArray[np.float64], least: float) -> dict[int, Interval]:
        """Return the mean of each side's value, for each cell that has a side."""
        counts, sums, squares = (self._sum(values**power) for power in range(3))
        return {
            int(cell): around(
                float(mean := sums[cell] / counts[cell]),
                float(np.sqrt(max(0, squares[cell] / counts[cell] - mean**2) / counts[cell])),
                int(counts[cell]),
                least,
            )
            for cell in np.flatnonzero(counts)
        }

    def standings(self) -> Iterator[tuple[int, Interval, int, int]]:
        """Yield each cell that has a side, its score, its sides, and the number of an example."""
        counts, none = self._sum(np.ones(len(self._points))), len(self._points)
        firsts = np.full((self._count**2, 3), none)
        for cells, sides in zip(self._cells, self._sides, strict=True):
            np.minimum.at(firsts, (cells, self._points[sides]), sides)
        for cell, score in self.means(50 * self._points.astype(float), 0).items():
            typical = firsts[cell, ::-1] if score.estimate >= 50 else firsts[cell]
            yield cell, score, int(counts[cell]), int(typical[typical < none][0]) // 2

    def _sum(self, values: NDArray[np.float64]) -> NDArray[np.float64]:
        total = np.zeros(self._count**2)
        for cells, sides in zip(self._cells, self._sides, strict=True):
            total += np.bincount(cells, values[sides], len(total))
        return total


def two_at_a_time(
    roster: Roster, sample: Sample, points: Points
) -> tuple[tuple[Matchup, ...], tuple[Pair, ...]]:
    """Return every matchup that was played, and every pair, with the surest synergy first."""
    names, size = [each.name for each in roster], sample.pairings.size
    # A row for each side of each match, the attacker's first.
    own = sample.minicons.reshape(-1, size)
    other = sample.minicons.reshape(-1, 2, size)[:, ::-1].reshape(-1, size)
    gained = np.stack([points, loops.WIN - points], axis=1).ravel()
    is_shared = own[:, :, None] == other[:, None, :]
    ours_only, theirs_only = ~is_shared.any(axis=2), ~is_shared.any(axis=1)

    facing, joined = _Cells(len(names), gained), _Cells(len(names), gained)
    for one, two in itertools.product(range(size), repeat=2):
        facing.add(own[:, one], other[:, two], ours_only[:, one] & theirs_only[:, two])
        if one < two:
            ends = np.sort(own[:, [one, two]], axis=1)
            joined.add(ends[:, 0], ends[:, 1], ours_only[:, one] | ours_only[:, two])

    matchups = tuple(
        Matchup(names[cell // len(names)], names[cell % len(names)], score, *rest)
        for cell, score, *rest in facing.standings()
    )
    synergies = joined.means(_unexplained(own, other, gained, len(names)), -100)
    pairs = (
        Pair((names[cell // len(names)], names[cell % len(names)]), score, synergies[cell], *rest)
        for cell, score, *rest in joined.standings()
    )
    return matchups, tuple(sorted(pairs, key=lambda pair: -pair.synergy.low))


def _unexplained(own: Numbers, other: Numbers, gained: Points, count: int) -> NDArray[np.float64]:
    """Return each side's score, less the best fit that gives each minicon one worth.

    A budget makes a dear minicon's allies cheap, so two scores cannot simply be added.
    """
    leads, products, totals = 50.0 * gained - 50, np.zeros(count**2), np.zeros(count)
    for column in own.T.astype(np.int32):
        totals += np.bincount(column, leads, count)
        for ally, foe in zip(own.T, other.T, strict=True):
            products += np.bincount(column * count + ally, minlength=count**2)
            products -= np.bincount(column * count + foe, minlength=count**2)
    worths = np.linalg.lstsq(products.reshape(count, count), totals, rcond=1e-10)[0]
    return np.asarray(leads - worths[own].sum(axis=1) + worths[other].sum(axis=1))
