"""The limit on how long a search may go on."""

from boss_scenarios.limits import MAX_PLAN_STEPS
from gamerules import LimitError


class OutOfStepsError(LimitError):
    """A search has used all its steps."""


class Work:
    """The steps that one question may still take. `what` names the question in the message."""

    def __init__(self, limit: int = MAX_PLAN_STEPS, what: str = "a plan") -> None:
        self.left = self._limit = limit
        self._what = what

    def spend(self, steps: int = 1) -> None:
        """Count some steps, and raise `OutOfStepsError` once there have been too many."""
        self.left -= steps
        if self.left < 0:
            raise OutOfStepsError(
                f"{self._what} needs more work than the limit of {self._limit:,} steps"
            )
