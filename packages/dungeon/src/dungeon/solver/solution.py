"""The solver's answer."""

from typing import Any

import attrs

from dungeon.model.actions import Action
from dungeon.model.choices import Choice, Mode


class Verdict(Choice):
    """A win was found, or none can exist, or the budget ended before either was known."""

    SOLVED = "solved"
    IMPOSSIBLE = "impossible"
    OUT_OF_BUDGET = "out_of_budget"


@attrs.frozen(kw_only=True)
class Solution:
    """A verdict on a game: with `actions` that win it if solved, and with a `reason` if not."""

    verdict: Verdict
    actions: tuple[Action, ...] = ()
    reason: str | None = None
    mode: Mode
    seed: int

    def to_json(self) -> dict[str, Any]:
        """Return it as plain data."""
        return {
            "verdict": str(self.verdict),
            "actions": list(map(str, self.actions)),
            "reason": self.reason,
            "mode": str(self.mode),
            "seed": self.seed,
        }

    def __str__(self) -> str:
        if self.verdict is not Verdict.SOLVED:
            return f"{self.verdict.replace('_', ' ')}: {self.reason}"
        if not self.actions:
            return "solved: the game is already won"
        count = f"{len(self.actions)} action{'s' if len(self.actions) > 1 else ''}"
        return f"solved in {count}: {','.join(map(str, self.actions))}"
