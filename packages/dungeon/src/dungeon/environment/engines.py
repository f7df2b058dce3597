"""Choosing between the compiled kernel and the Python rules."""

from typing import TYPE_CHECKING

from dungeon.environment.batches import Batch, Outcomes, PythonBatch
from dungeon.environment.episodes import Plan, default_reward
from dungeon.errors import IllegalArgumentError
from dungeon.model.choices import Choice
from gamerules import MissingExtraError
from gamerules.plumbing.extras import needs_extra

if TYPE_CHECKING:
    from dungeon.environment.compiled.batch import CompiledBatch


class EngineChoice(Choice):
    AUTO = "auto"
    COMPILED = "compiled"
    PYTHON = "python"


class Engine:
    """The batch in play. `reason` tells why it is played by the Python rules, if it is."""

    batch: Batch

    def __init__(self, plan: Plan, count: int, engine: str, workers: int) -> None:
        self._plan, self._choice = plan, EngineChoice(engine)
        self._compiled: CompiledBatch | None = None
        self.reason: str | None = None
        outcomes = Outcomes.blank(count)
        if reason := self._reason_against():
            self._give_up(reason)
            self.batch = PythonBatch(plan, outcomes)
        else:
            from dungeon.environment.compiled import batch

            self.batch = self._compiled = batch.CompiledBatch(plan, outcomes, workers)

    def settle(self) -> None:
        """Hand all the games to the Python rules, if the kernel was given one that is beyond it."""
        if self._compiled and (reason := self._compiled.refusal):
            self._give_up(reason)
            snapshots = list(map(self.batch.snapshot, range(len(self.batch.outcomes.rewards))))
            self.batch, self._compiled = PythonBatch(self._plan, self.batch.outcomes), None
            for row, snapshot in enumerate(snapshots):
                self.batch.restore(row, snapshot)

    def _give_up(self, reason: str) -> None:
        if self._choice is EngineChoice.COMPILED:
            raise IllegalArgumentError(f"the compiled engine cannot be used: {reason}")
        self.reason = reason

    def _reason_against(self) -> str | None:
        if self._choice is EngineChoice.PYTHON:
            return "it was asked for"
        if self._plan.reward is not default_reward:
            return "the reward is a Python function"
        try:
            with needs_extra("gamerules-dungeon", "fast", "the compiled engine"):
                from dungeon.environment.compiled.refusals import refusal_of
        except MissingExtraError as error:
            if self._choice is EngineChoice.COMPILED:
                raise
            return str(error)
        games = (self._plan.new_game(0, level)[0] for level in self._plan.source.known)
        return next(filter(None, map(refusal_of, games)), None)
