"""The clock that stops the solver, and the count of work by which its parts take turns."""

import time
from collections.abc import Generator
from typing import TypeAlias

from dungeon.model.actions import Action

# The actions of a win, or the reason why there is none.
Finding: TypeAlias = tuple[Action, ...] | str
# One way to a finding. It yields to let the others work, and returns None if it gives up.
Attempt: TypeAlias = Generator[None, None, Finding | None]


class OutOfTime(Exception):
    """The deadline has passed."""


class Budget:
    """Turns go by work and never by time, so an answer is the same on every machine."""

    def __init__(self, seconds: float) -> None:
        self.work = 0.0
        self._deadline = time.monotonic() + seconds

    def spend(self, ticks: float = 1) -> None:
        """Count work, in units of about one tick of the game."""
        self.work += ticks
        if time.monotonic() > self._deadline:
            raise OutOfTime
