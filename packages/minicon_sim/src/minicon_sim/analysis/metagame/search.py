"""A double oracle: solve the game among a few lineups, add the best replies, and solve it again.

Climbing finds most replies cheaply. Only a sweep of all lineups proves which is best, and it costs
in step with the length of the mix. So short mixes are proved first, to have an answer at any time.
"""

import time
from typing import NamedTuple

import numpy as np

from minicon_sim.analysis.lineups import Lineups
from minicon_sim.analysis.metagame.pool import WHOLE, Pool, Solution
from minicon_sim.analysis.metagame.replies import Arena, Ints, Mix, Question
from minicon_sim.engines.running import Progress, Runner
from minicon_sim.model.match import Settings

# A reply that gains less than this, a millionth of a point in 100, is the solver's rounding.
_ROUNDING = WHOLE // 50_000_000
_REPLIES_A_ROUND = 40
_CLIMBERS = 8
_LEAST_POOL = 500
# A sweep of fewer matches is quick enough to need no shortcuts.
_QUICK_SWEEP = 2_000_000
_FIRST_SHORT_MIX = 6
_SHORT_MIX_GROWTH = 4
# The share of a mix that a sweep plays before a lineup is dropped, on the safe side.
_SHARE_PLAYED = 0.75


class Proof(NamedTuple):
    """A defence, and the best of all replies to it with its weighted points."""

    defence: Mix
    reply: Ints
    points: int


class OutOfTime(Exception):
    """No further mix can be proved in the time that is left."""


class Search:
    """One run. `best` is the proved mix that concedes least so far."""

    def __init__(
        self,
        lineups: Lineups,
        settings: Settings,
        runner: Runner,
        seconds: float,
        progress: Progress | None,
    ) -> None:
        self.best: Proof | None = None
        self._seconds = seconds
        self._started = time.monotonic()
        self._progress = progress
        self._arena = Arena(lineups, settings, runner, self._watch)
        self._pool = Pool(self._arena)
        self._legal = 0
        self._rate = 0.0

    def run(self) -> None:
        """Return when `best` is proved to be an equilibrium, or raise `OutOfTime`."""
        lineups = self._arena.lineups
        self._pool.add(np.array([next(lineups.combinations())]))
        # The kernel is loaded by now, so the first sweep measures its rate.
        before, started = self._arena.matches, time.monotonic()
        self._prove(self._pool.solve())
        self._legal = self._arena.matches - before
        self._rate = self._legal / max(time.monotonic() - started, 1e-3)

        short = _FIRST_SHORT_MIX
        while True:
            solution = self._climb()
            length, affordable = len(solution.defence.weights), self._affordable()
            if self._legal * length > _QUICK_SWEEP and not self._is_proved(solution):
                if 2 * short < length and _SHORT_MIX_GROWTH * short < affordable:
                    self._prove(self._pool.narrowed(solution, short))
                    short *= _SHORT_MIX_GROWTH
                    continue
                if 2 * length < affordable and self._skim(solution):
                    continue
            if not self._is_proved(solution):
                affordable = self._affordable()
                narrowed = self._pool.narrowed(solution, max(1, affordable))
                if affordable < 1 or self._is_proved(narrowed):
                    raise OutOfTime
                self._prove(narrowed)
            elif not self._sweep(solution.attack, solution.against_attack, hurried=False):
                return

    def _climb(self) -> Solution:
        """Add replies until climbing finds none, or a quarter of the time left has gone."""
        until = self._left() * 3 / 4
        while True:
            solution = self._pool.solve()
            if self._left() < until:
                return solution
            found = [
                self._arena.climb(
                    Question(mix, points + _ROUNDING, _REPLIES_A_ROUND, hurried=True),
                    own.lineups[:_REPLIES_A_ROUND],
                    _CLIMBERS,
                ).lineups
                for mix, own, points in (
                    (solution.defence, solution.attack, solution.against_defence),
                    (solution.attack, solution.defence, solution.against_attack),
                )
            ]
            if not any(map(len, found)):
                return solution
            self._pool.forget(max(_LEAST_POOL, 4 * len(solution.defence.weights)))
            self._pool.add(np.vstack(found))

    def _skim(self, solution: Solution) -> bool:
        """Sweep in a hurry for replies that no climb leads to, and say whether there were any."""
        attackers = self._sweep(solution.defence, solution.against_defence, hurried=True)
        return self._sweep(solution.attack, solution.against_attack, hurried=True) or attackers

    def _sweep(self, mix: Mix, known: int, *, hurried: bool) -> bool:
        question = Question(mix, known + _ROUNDING, _REPLIES_A_ROUND, hurried)
        replies = self._arena.among_all(question)
        self._pool.add(replies.lineups)
        return len(replies.lineups) > 0

    def _prove(self, solution: Solution) -> None:
        # A lineup of the pool reaches the floor, so there is always a reply.
        question = Question(solution.defence, solution.against_defence, _REPLIES_A_ROUND, False)
        replies = self._arena.among_all(question)
        if self.best is None or replies.points[0] < self.best.points:
            self.best = Proof(solution.defence, replies.lineups[0], int(replies.points[0]))
        self._pool.add(replies.lineups)

    def _is_proved(self, solution: Solution) -> bool:
        """Say whether the best proved mix concedes no more than this one does within the pool."""
        return self.best is not None and self.best.points <= solution.against_defence + _ROUNDING

    def _affordable(self) -> int:
        """Return the length of the longest mix that there is time to prove."""
        return int(self._left() * self._rate / (self._legal * _SHARE_PLAYED))

    def _left(self) -> float:
        return self._started + self._seconds - time.monotonic()

    def _watch(self) -> None:
        if self._progress is not None:
            self._progress(int(self._seconds - max(0, self._left())), int(self._seconds))
        if self.best is not None and self._left() < 0:
            raise OutOfTime
