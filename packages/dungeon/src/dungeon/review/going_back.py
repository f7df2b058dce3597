"""Where a stuck game went wrong."""

import contextlib
from collections.abc import Sequence

import attrs

from dungeon.errors import IllegalArgumentError
from dungeon.game import Game
from dungeon.solver import Solution, Verdict
from dungeon.solver.toolkit import budget_for, settle
from gamerules.plumbing.budget import OutOfBudget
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
    budget, best, effort = budget_for(seconds, steps), None, _STEPS_AT_FIRST
    # Whatever comes before a winnable position is winnable, and after a lost one is lost.
    won, lost = -1, len(positions)
    with contextlib.suppress(OutOfBudget):
        while (doubtful := lost) > won + 1 and effort <= max(_STEPS_AT_FIRST, 4 * budget.spent):
            while doubtful > won + 1:
                index = (won + doubtful) // 2
                with budget.part(effort) as part:
                    answer = settle(positions[index], part, hurried=True)
                if answer.verdict is Verdict.SOLVED:
                    won, best = index, answer
                else:
                    doubtful = index
                    lost = index if answer.verdict is Verdict.IMPOSSIBLE else lost
                budget.spend(0)
            effort *= 4
    return Winnable(index=won, solution=best, is_last=lost == won + 1) if best else None
