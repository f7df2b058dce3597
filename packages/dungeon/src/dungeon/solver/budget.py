"""What stops the solver, and the count of work by which its parts take turns."""

import contextlib
import math
import time
from collections.abc import Generator, Iterator
from typing import TypeAlias

from dungeon.model.actions import Action

# The actions of a win, or the reason why there is none.
Finding: TypeAlias = tuple[Action, ...] | str
# One way to a finding. It yields to let the others work, and returns None if it gives up.
Attempt: TypeAlias = Generator[None, None, Finding | None]


class OutOfBudget(Exception):
    """The time or the steps are used up. Its message says which."""


class Budget:
    """Turns go by work and never by time, so an answer is the same on every machine."""

    def __init__(self, seconds: float | None = None, steps: int | None = None) -> None:
        self.work = 0.0
        self._seconds, self._steps = seconds, math.inf if steps is None else steps
        self._deadline = None if seconds is None else time.monotonic() + seconds

    def spend(self, steps: float = 1) -> None:
        """Count work, in steps that each cost about as much as a tick of the game."""
        self.work += steps
        if self.work > self._steps:
            raise OutOfBudget(f"{self._steps:,} steps")
        if self._deadline is not None and time.monotonic() > self._deadline:
            raise OutOfBudget(f"{self._seconds:g} s")

    @property
    def left(self) -> float:
        return max(0, self._steps - self.work)

    @contextlib.contextmanager
    def part(self, steps: float) -> Iterator["Budget"]:
        """Lend a job at most so many of the steps that are left, and count those that it used."""
        part = Budget(steps=int(min(steps, self.left)))
        try:
            yield part
        finally:
            self.work += part.work

    def share(self, share: float) -> contextlib.AbstractContextManager["Budget"]:
        """Lend a job that share of the steps that are left."""
        return self.part(share * self.left)
