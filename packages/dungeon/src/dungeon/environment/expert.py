"""The solver as a policy over numbered actions."""

from collections.abc import Mapping

from dungeon.game import Game
from dungeon.limits import MAX_EXPERT_STEPS
from dungeon.model.actions import Action
from dungeon.solver import Verdict, solve
from gamerules import GameRulesError, LimitError


class Expert:
    """It keeps to one solution while the game follows it.

    A solution need not be a shortest, so to search afresh in each step could go round in circles.
    """

    def __init__(self) -> None:
        self._line: list[tuple[Game, Action]] = []

    def number_for(self, game: Game, menu: Mapping[int, Action]) -> int | None:
        """Return the number of an action towards a win, or None if no win lies ahead."""
        if (action := self._action_for(game)) is None:
            return None
        # An item or a target may be named in two ways, so it is the effect that must be equal.
        wanted = _after(game, action)
        for number in sorted(menu, key=lambda number: menu[number] != action):
            if _after(game, menu[number]) == wanted:
                return number
        raise GameRulesError(f"the solver's action, {action}, is not among the environment's")

    def _action_for(self, game: Game) -> Action | None:
        while self._line and self._line[-1][0] != game:
            self._line.pop()
        if not self._line:
            solution = solve(game, seconds=None, steps=MAX_EXPERT_STEPS)
            if solution.verdict is Verdict.OUT_OF_BUDGET:
                raise LimitError(f"the expert cannot decide {game!r}: {solution.reason}")
            for action in solution.actions:
                self._line.append((game, action))
                game = _after(game, action)
            self._line.reverse()
        return self._line[-1][1] if self._line else None


def _after(game: Game, action: Action) -> Game:
    following = game.copy()
    following.apply(action)
    return following
