"""What one judging of a requirement keeps track of."""

from collections import Counter
from collections.abc import Hashable

import attrs

from boss_scenarios.limits import MAX_REQUIREMENT_STEPS
from boss_scenarios.model.evaluation import Judge
from gamerules import LimitError


@attrs.define(eq=False)
class Inquiry:
    """The caller's judge, the elements that it left open, and the work still allowed."""

    judge: Judge | None = None
    hopeful: bool = False
    """Whether an open element counts as met for free, instead of failing."""
    open_kinds: dict[str, None] = attrs.Factory(dict)
    slack: int | None = None
    """How far above its least energy the plans of a boss fight are listed. None lists all."""
    searched: Counter[Hashable] = attrs.Factory(Counter)
    """The steps spent so far on listing the plans of each fight."""
    costs: dict[Hashable, list[tuple[int, ...]]] = attrs.Factory(dict)
    """Every plan's cost, for the fights on which many steps have been spent."""
    steps_left: int = MAX_REQUIREMENT_STEPS

    def spend(self, steps: int) -> None:
        """Count steps of about a microsecond, and raise `LimitError` after too many."""
        self.steps_left -= steps
        if self.steps_left < 0:
            raise LimitError(
                f"a requirement needs more work than the limit of {MAX_REQUIREMENT_STEPS:,} steps"
            )
