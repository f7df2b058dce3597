"""The solver as a policy over numbered actions."""

from typing import Self

from dungeon.environment.actions import numbers_in
from dungeon.errors import InvalidActionError
from dungeon.events import Event
from dungeon.game import Game, history_of, world_of
from dungeon.limits import MAX_EXPERT_STEPS
from dungeon.model.actions import Action
from dungeon.solver import Verdict, solve
from gamerules import GameRulesError, LimitError

# The proofs know nothing of numbers, so a search among too few actions spends all that it is given.
_SECOND_TRY = MAX_EXPERT_STEPS // 10


class Expert:
    """It keeps to one solution while the game follows it.

    A solution need not be a shortest, so to search afresh in each step could go round in circles.
    """

    def __init__(self, names: tuple[str, ...]) -> None:
        self._names = names
        self._line: list[tuple[Game, int]] = []

    def number_for(self, game: Game) -> int | None:
        """Return the number of an action towards a win, or None if no win lies ahead."""
        while self._line and self._line[-1][0] != game:
            self._line.pop()
        self._line = self._line or self._solve(game)[::-1]
        return self._line[-1][1] if self._line else None

    def _solve(self, game: Game) -> list[tuple[Game, int]]:
        solution = solve(game, seconds=None, steps=MAX_EXPERT_STEPS)
        if solution.verdict is Verdict.OUT_OF_BUDGET:
            raise LimitError(f"the expert cannot decide {game!r}: {solution.reason}")
        if len(line := self._numbered(game, solution.actions)) == len(solution.actions):
            return line
        other = solve(_NumberedGame(game, self._names), seconds=None, steps=_SECOND_TRY).actions
        if not 0 < len(detour := self._numbered(game, other)) == len(other):
            raise GameRulesError(
                f"the solver's action, {solution.actions[len(line)]}, is not among the "
                "environment's, and it found no win with those alone"
            )
        return detour

    def _numbered(self, game: Game, actions: tuple[Action, ...]) -> list[tuple[Game, int]]:
        """Return each action's game and number, up to the first action that has none."""
        line = []
        for action in actions:
            if (number := numbers_in(self._names, world_of(game)).get(action)) is None:
                break
            line.append((game, number))
            (game := game.copy()).apply(action)
        return line


class _NumberedGame(Game):
    """A game that refuses what has no number, such as a rewind of 7 or an item by its id."""

    def __init__(self, game: Game, names: tuple[str, ...]) -> None:
        self._world, self._history, self._seed = world_of(game), history_of(game), game.seed
        self._names = names

    def copy(self, *, seed: int | None = None) -> Self:
        twin = super().copy(seed=seed)
        twin._names = self._names
        return twin

    def apply(self, action: Action | str) -> tuple[Event, ...]:
        if action not in numbers_in(self._names, self._world):
            raise InvalidActionError(f"{action} has no number")
        return super().apply(action)
