"""A double oracle: solve the game among a few lineups, add the best replies, and solve it again."""

from collections.abc import Callable

import numpy as np

from minicon_sim.analysis.metagame.pool import WHOLE, Pool, Solution
from minicon_sim.analysis.metagame.replies import Arena, Ints, Mix, Question, Replies
from minicon_sim.limits import MAX_TIES

# A reply that gains less than this, a millionth of a point in 100, is the solver's rounding.
ROUNDING = WHOLE // 50_000_000
REPLIES_A_ROUND = 40
# A lineup this near to the best reply counts as tied with it. One too many does no harm.
_TIE = 100 * ROUNDING
_CLIMBERS = 8
_LEAST_POOL = 500


class Oracle:
    """Grows a pool of lineups from the `first`. `latest` is the pool's last solution."""

    def __init__(self, arena: Arena, first: Ints | None = None) -> None:
        self.arena = arena
        self.pool = Pool(arena)
        self.pool.add(np.array([next(arena.lineups.combinations())]) if first is None else first)
        self.latest = self.pool.solve()

    def climb(self, is_late: Callable[[], bool] = lambda: False) -> Solution:
        """Add the replies that climbing finds, which is most of them, until it finds none."""
        while True:
            solution = self.latest = self.pool.solve()
            if is_late():
                return solution
            found = [
                self.arena.climb(
                    Question(mix, points + ROUNDING, REPLIES_A_ROUND, hurried=True),
                    own.lineups[:REPLIES_A_ROUND],
                    _CLIMBERS,
                ).lineups
                for mix, own, points in solution.sides()
            ]
            if not any(map(len, found)):
                return solution
            self.pool.forget(max(_LEAST_POOL, 4 * len(solution.defence.weights)))
            self.pool.add(np.vstack(found))

    def sweep(self, mix: Mix, known: int, *, hurried: bool) -> bool:
        """Add the best of all replies that get more than `known`, and say if there were any."""
        replies = self.arena.among_all(Question(mix, known + ROUNDING, REPLIES_A_ROUND, hurried))
        self.pool.add(replies.lineups)
        return len(replies.lineups) > 0

    def ties(self) -> tuple[Replies, Replies] | None:
        """Return all the best replies to the latest defence and attack, if it is an equilibrium.

        If it is none, add the replies that show this. Past `MAX_TIES`, the rest are left out.
        """
        found, beaten = [], False
        for mix, _, known in self.latest.sides():
            replies = self.arena.among_all(Question(mix, known - _TIE, MAX_TIES + 1, hurried=False))
            better = replies.lineups[replies.points >= known + ROUNDING]
            self.pool.add(better[:REPLIES_A_ROUND])
            found.append(replies)
            beaten |= len(better) > 0
        return None if beaten else (found[0], found[1])
