"""What stops a search: a count of its steps, and perhaps a clock."""

import contextlib
import math
import time
from collections.abc import Iterator

from gamerules.errors import LimitError


class OutOfBudget(LimitError):
    """A search has used up its steps or its time. `limit` says which, as "10 s" or "500 steps"."""

    def __init__(self, what: str, limit: str) -> None:
        super().__init__(what, limit)
        self.limit = limit

    def __str__(self) -> str:
        return f"{self.args[0]} needs more work than the limit of {self.limit}"


class Budget:
    """The work that one question may take. `what` names the question in the refusal.

    A search steers by `spent` and never by the clock, so its answer is the same on every machine.
    """

    def __init__(
        self, steps: int | None = None, what: str = "a search", *, seconds: float | None = None
    ) -> None:
        self.spent: float = 0
        self._steps = math.inf if steps is None else steps
        self._what, self._seconds = what, seconds
        self._deadline = None if seconds is None else time.monotonic() + seconds

    def spend(self, steps: float = 1) -> None:
        """Count some steps, and raise `OutOfBudget` once the steps or the time are used up."""
        self.spent += steps
        if self.spent > self._steps:
            raise OutOfBudget(self._what, f"{self._steps:,} steps")
        if self._deadline is not None and time.monotonic() > self._deadline:
            raise OutOfBudget(self._what, f"{self._seconds:g} s")

    @property
    def left(self) -> float:
        """The steps that may still be taken."""
        return max(0, self._steps - self.spent)

    @contextlib.contextmanager
    def part(self, steps: float) -> Iterator["Budget"]:
        """Lend a job at most so many of the steps that are left, and count those that it used."""
        part = Budget(int(min(steps, self.left)), self._what)
        part._seconds, part._deadline = self._seconds, self._deadline
        try:
            yield part
        finally:
            self.spent += part.spent

    def share(self, share: float) -> contextlib.AbstractContextManager["Budget"]:
        """Lend a job that share of the steps that are left."""
        return self.part(share * self.left)
