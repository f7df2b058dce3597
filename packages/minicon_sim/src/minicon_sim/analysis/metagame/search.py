"""The search behind `meta`, which has a proved answer at any time.

Only a sweep of all lineups proves which reply is best, and it costs in step with the length of the
mix. So short mixes are proved first.
"""

import time
from typing import NamedTuple

from gamerules.plumbing.budget import OutOfBudget
from minicon_sim.analysis.lineups import Lineups
from minicon_sim.analysis.metagame.oracle import REPLIES_A_ROUND, ROUNDING, Oracle
from minicon_sim.analysis.metagame.pool import Solution
from minicon_sim.analysis.metagame.replies import Arena, Ints, Mix, Question
from minicon_sim.engines.running import Progress, Runner
from minicon_sim.model.match import Settings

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
        self._arena = Arena(lineups, settings, runner)
        self._arena.watch = self._watch
        self.oracle = Oracle(self._arena)
        self._legal = 0
        self._rate = 0.0

    def run(self) -> None:
        """Return when `best` is proved to be an equilibrium, or raise `OutOfBudget`."""
        oracle = self.oracle
        # The kernel is loaded by now, so the first sweep measures its rate.
        before, started = self._arena.matches, time.monotonic()
        self._prove(oracle.latest)
        self._legal = self._arena.matches - before
        self._rate = self._legal / max(time.monotonic() - started, 1e-3)

        short = _FIRST_SHORT_MIX
        while True:
            solution = self._climb()
            length, affordable = len(solution.defence.weights), self._affordable()
            if self._legal * length > _QUICK_SWEEP and not self._is_proved(solution):
                if 2 * short < length and _SHORT_MIX_GROWTH * short < affordable:
                    self._prove(oracle.pool.narrowed(solution, short))
                    short *= _SHORT_MIX_GROWTH
                    continue
                if 2 * length < affordable and self._skim(solution):
                    continue
            if not self._is_proved(solution):
                affordable = self._affordable()
                narrowed = oracle.pool.narrowed(solution, max(1, affordable))
                if affordable < 1 or self._is_proved(narrowed):
                    raise self._out_of_time()
                self._prove(narrowed)
            elif not oracle.sweep(solution.attack, solution.against_attack, hurried=False):
                return

    def _climb(self) -> Solution:
        """Climb for at most a quarter of the time that is left."""
        until = self._left() * 3 / 4
        return self.oracle.climb(lambda: self._left() < until)

    def _skim(self, solution: Solution) -> bool:
        """Sweep in a hurry for replies that no climb leads to, and say whether there were any."""
        found = [self.oracle.sweep(mix, known, hurried=True) for mix, _, known in solution.sides()]
        return any(found)

    def _prove(self, solution: Solution) -> None:
        # A lineup of the pool reaches the floor, so there is always a reply.
        question = Question(solution.defence, solution.against_defence, REPLIES_A_ROUND, False)
        replies = self._arena.among_all(question)
        if self.best is None or replies.points[0] < self.best.points:
            self.best = Proof(solution.defence, replies.lineups[0], int(replies.points[0]))
        self.oracle.pool.add(replies.lineups)

    def _is_proved(self, solution: Solution) -> bool:
        """Say whether the best proved mix concedes no more than this one does within the pool."""
        return self.best is not None and self.best.points <= solution.against_defence + ROUNDING

    def _affordable(self) -> int:
        """Return the length of the longest mix that there is time to prove."""
        return int(self._left() * self._rate / (self._legal * _SHARE_PLAYED))

    def _left(self) -> float:
        return self._started + self._seconds - time.monotonic()

    def _out_of_time(self) -> OutOfBudget:
        return OutOfBudget("the metagame", f"{self._seconds:g} s")

    def _watch(self, matches: int) -> None:
        if self._progress is not None:
            self._progress(int(self._seconds - max(0, self._left())), int(self._seconds))
        if self.best is not None and self._left() < 0:
            raise self._out_of_time()
