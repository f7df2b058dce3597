"""Where a stuck game went wrong."""

import contextlib
import functools
from collections.abc import Sequence

import attrs

from dungeon.errors import IllegalArgumentError
from dungeon.game import Game
from dungeon.solver import Solution, Verdict
from dungeon.solver.toolkit import budget_for, settle
from gamerules.plumbing.budget import Budget, OutOfBudget
from gamerules.plumbing.plain import Plain
from gamerules.plumbing.text import show

_STEPS_AT_FIRST = 20_000


@attrs.frozen(kw_only=True)
class Winnable(Plain):
    """A position from which a game can be won."""

    index: int
    """Its place among the positions."""
    solution: Solution
    """A win from there."""
    is_last: bool
    """Whether every later position is proved to be past winning."""


def last_winnable(
    positions: Sequence[Game], *, seconds: float | None = 10, steps: int | None = None
) -> Winnable | None:
    """Return the latest of one game's positions, oldest first, from which a win is found.

    A front end can go back to it. The limits are those of `solve`, for all the searches together.
    """
    if not isinstance(positions, Sequence) or not all(isinstance(p, Game) for p in positions):
        raise IllegalArgumentError(f"expected a list of games, oldest first, not {show(positions)}")
    search, effort = _Bisection(positions, budget := budget_for(seconds, steps)), _STEPS_AT_FIRST
    with contextlib.suppress(OutOfBudget):
        while not search.is_done and effort <= max(_STEPS_AT_FIRST, 4 * budget.spent):
            search.narrow(effort)
            effort *= 4
    if search.best is None:
        return None
    return Winnable(index=search.won, solution=search.best, is_last=search.is_done)


class _Bisection:
    """Whatever comes before a `won` position can be won, and after a `lost` one is lost."""

    def __init__(self, positions: Sequence[Game], budget: Budget) -> None:
        self._positions, self._budget = positions, budget
        self.won, self.lost = -1, len(positions)
        self.best: Solution | None = None

    @property
    def is_done(self) -> bool:
        return self.lost == self.won + 1

    def narrow(self, effort: int) -> None:
        """Look after undecided positions, where less is left to do, and then before them."""
        verdict_at = functools.cache(functools.partial(self._settle, effort=effort))
        for goes_on in ({Verdict.SOLVED, Verdict.OUT_OF_BUDGET}, {Verdict.SOLVED}):
            low, high = self.won, self.lost
            while high > low + 1:
                index = (low + high) // 2
                low, high = (index, high) if verdict_at(index) in goes_on else (low, index)

    def _settle(self, index: int, effort: int) -> Verdict:
        with self._budget.part(effort) as part:
            answer = settle(self._positions[index], part, hurried=True)
        if answer.verdict is Verdict.SOLVED:
            self.won, self.best = index, answer
        elif answer.verdict is Verdict.IMPOSSIBLE:
            self.lost = index
        self._budget.spend(0)
        return answer.verdict
