"""The matches of a study, kept in NumPy arrays so that some can be picked out or played again."""

import functools
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gamerules.plumbing.chunks import spans
from minicon_sim.analysis.balancing.pairings import Pairings
from minicon_sim.analysis.verdicts import attackers_points
from minicon_sim.engines.compiled import CompiledEngine
from minicon_sim.engines.interface import Table
from minicon_sim.engines.running import Runner

# Whole numbers, in as few bytes as will hold them.
Numbers: TypeAlias = NDArray[Any]
Points: TypeAlias = NDArray[np.int8]

_DRAWN_AT_ONCE = 50_000


class Sample:
    """The first `matches` of some pairings, a row for each, with the attackers first.

    `minicons` are places in the roster, and `picks` places in the pairings' table.
    """

    def __init__(self, pairings: Pairings, matches: int, runner: Runner) -> None:
        self.pairings, self._runner = pairings, runner
        parts = [
            pairings.draw(CompiledEngine(), numbers).picks.astype(np.int16)
            for numbers in spans(matches, _DRAWN_AT_ONCE)
        ]
        self.picks: Numbers = np.concatenate(parts).reshape(matches, -1)
        self.minicons: Numbers = self.picks % pairings.choices
        self.appearances = np.bincount(self.minicons.ravel(), minlength=pairings.choices)

    def fielding(self, places: list[int]) -> Numbers:
        """Return the numbers of the matches that field any of these minicons."""
        wanted, found = np.zeros(self.pairings.choices, bool), np.zeros(len(self.picks), bool)
        wanted[places] = True
        for column in self.minicons.T:
            found |= wanted[column]
        return np.flatnonzero(found)

    def play(self, table: Table, numbers: Numbers | slice = slice(None)) -> Points:
        """Return the attacker's points in the numbered matches."""
        picks = self.picks[numbers]
        chunks = spans(len(picks), self._runner.prepare(table))
        work = functools.partial(points_in, table)
        parts = self._runner.run(work, (picks[each.start : each.stop] for each in chunks))
        return np.concatenate([np.empty(0, np.int8), *parts])

    def leads(self, gains: Numbers, numbers: Numbers | slice = slice(None)) -> NDArray[np.float64]:
        """Return what the attacker's gains in the numbered matches add to each minicon's score."""
        size, weights = self.pairings.size, gains.astype(float)
        sums = sum(
            np.bincount(column, weights if slot < size else -weights, self.pairings.choices)
            for slot, column in enumerate(self.minicons[numbers].T)
        )
        return np.asarray(50 * sums / np.maximum(1, self.appearances))


def points_in(table: Table, fast: bool, picks: Numbers) -> Points:
    """Return the attacker's points in each row of picks."""
    engine = CompiledEngine()
    played = engine.play(table, picks.astype(np.int64).ravel())
    return np.asarray(attackers_points(engine, played), np.int8)
