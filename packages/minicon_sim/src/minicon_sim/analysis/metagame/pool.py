"""The game among the lineups found so far, solved as a linear programme by HiGHS."""

from typing import Any, NamedTuple

import highspy
import numpy as np
from numpy.typing import NDArray

from minicon_sim.analysis import loops
from minicon_sim.analysis.metagame.replies import Arena, Ints, Mix

# A mix's weights are rounded to parts of this, so that every score against it is exact.
WHOLE = 10**9


class Solution(NamedTuple):
    """Each side's best mix within the pool, and the most points that the pool gets against it."""

    defence: Mix
    attack: Mix
    against_defence: int
    against_attack: int

    def sides(self) -> tuple[tuple[Mix, Mix, int], ...]:
        """Return each mix with the other and the points that it concedes, the defence first."""
        return (
            (self.defence, self.attack, self.against_defence),
            (self.attack, self.defence, self.against_attack),
        )


class Pool:
    """Lineups that may attack or defend, with the attacker's points in each pairing."""

    def __init__(self, arena: Arena) -> None:
        self._arena = arena
        self._lineups = np.empty((0, arena.lineups.size), np.int64)
        self._points = np.empty((0, 0), np.int64)
        self._idle = np.empty(0, np.int64)

    def __len__(self) -> int:
        return len(self._lineups)

    def add(self, lineups: Ints) -> None:
        """Take in the lineups that are new."""
        known = set(map(tuple, self._lineups.tolist()))
        rows = [row for row in dict.fromkeys(map(tuple, lineups.tolist())) if row not in known]
        new = np.array(rows, np.int64).reshape(-1, self._lineups.shape[1])
        everyone = np.vstack([self._lineups, new])
        above = np.hstack([self._points, self._arena.points(self._lineups, new)])
        self._points = np.vstack([above, self._arena.points(new, everyone)])
        self._lineups = everyone
        self._idle = np.concatenate([self._idle, np.zeros(len(new), np.int64)])

    def solve(self) -> Solution:
        """Return the equilibrium of the pool."""
        defence, attack = _equilibrium(self._points)
        self._idle = np.where((defence > 0) | (attack > 0), 0, self._idle + 1)
        return self._solution(defence, attack)

    def narrowed(self, solution: Solution, most: int) -> Solution:
        """Return a solution whose defence has at most so many lineups, and concedes little more."""
        places = {tuple(row): place for place, row in enumerate(self._lineups.tolist())}
        while len(solution.defence.weights) > most:
            kept = solution.defence.lineups[: max(most, len(solution.defence.weights) * 3 // 4)]
            columns = [places[tuple(row)] for row in kept.tolist()]
            defence = np.zeros(len(self))
            defence[columns], attack = _equilibrium(self._points[:, columns])
            solution = self._solution(defence, attack)
        return solution

    def forget(self, most: int) -> None:
        """Drop the lineups that have been out of both mixes longest, down to so many."""
        in_use = int(np.count_nonzero(self._idle == 0))
        kept = np.sort(np.argsort(self._idle, kind="stable")[: max(most, in_use)])
        self._lineups, self._idle = self._lineups[kept], self._idle[kept]
        self._points = self._points[np.ix_(kept, kept)]

    def _solution(self, defence: NDArray[np.float64], attack: NDArray[np.float64]) -> Solution:
        columns, rows = whole_weights(defence), whole_weights(attack)
        return Solution(
            mix_of(self._lineups, columns, replies_attack=True),
            mix_of(self._lineups, rows, replies_attack=False),
            int((self._points @ columns).max()),
            int((rows @ (loops.WIN - self._points)).max()),
        )


def mix_of(lineups: Ints, weights: Ints, *, replies_attack: bool) -> Mix:
    """Return the lineups that have any weight, heaviest first."""
    order = np.argsort(-weights, kind="stable")[: np.count_nonzero(weights)]
    return Mix(lineups[order], weights[order], replies_attack)


def quiet_solver() -> Any:
    """Return a solver that prints nothing. Presolving a dense game only takes time."""
    solver = highspy.Highs()  # type: ignore[no-untyped-call]
    solver.setOptionValue("output_flag", False)
    solver.setOptionValue("presolve", "off")
    return solver


def whole_weights(shares: NDArray[np.float64]) -> Ints:
    """Return shares as whole numbers that add up to `WHOLE`."""
    weights: Ints = np.rint(shares * WHOLE).astype(np.int64)
    weights[weights.argmax()] += WHOLE - weights.sum()
    return weights


def _equilibrium(points: Ints) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Return the shares of the columns that hold the best row lowest, and those of the rows."""
    rows, columns = points.shape
    # The usual scaling: with every payoff above 0, maximise the sum of x where payoffs @ x <= 1.
    payoffs = points + 1.0
    programme = highspy.HighsLp()
    programme.num_row_, programme.num_col_ = rows, columns
    programme.col_cost_ = [-1.0] * columns
    programme.col_lower_, programme.col_upper_ = np.zeros(columns), np.full(columns, np.inf)
    programme.row_lower_, programme.row_upper_ = np.full(rows, -np.inf), np.ones(rows)
    programme.a_matrix_.start_ = np.arange(columns + 1) * rows
    programme.a_matrix_.index_ = np.tile(np.arange(rows), columns)
    programme.a_matrix_.value_ = payoffs.T.ravel().tolist()
    solver = quiet_solver()
    solver.passModel(programme)
    solver.run()
    found = solver.getSolution()
    primal, dual = np.maximum(found.col_value, 0), np.abs(found.row_dual)
    return primal / primal.sum(), dual / dual.sum()
