"""The rules that a roster sets for its own game."""

from typing import Any

import attrs

from gamerules.plumbing.plain import Plain
from gamerules.plumbing.text import printable
from minicon_sim.limits import MAX_FIGURE, MAX_LINEUP, MAX_ROUNDS
from minicon_sim.model.fields import BoundedOrNone, stated
from minicon_sim.model.match import DEFAULT_SETTINGS, Settings
from minicon_sim.model.types import TypeChart, as_chart

NUMBERS = ("size", "budget", "round_limit")


@attrs.frozen(kw_only=True)
class Game(Plain):
    """What differs from Arcadia, which has five a side, no budget, 100 rounds and four types.

    `budget` is the most that the costs of a lineup may add up to.
    """

    size: int | None = attrs.field(default=None, validator=BoundedOrNone(1, limit=MAX_LINEUP))
    budget: int | None = attrs.field(default=None, validator=BoundedOrNone(0, limit=MAX_FIGURE))
    round_limit: int | None = attrs.field(
        default=None, validator=BoundedOrNone(1, limit=MAX_ROUNDS)
    )
    types: TypeChart | None = attrs.field(default=None, converter=as_chart)

    @property
    def settings(self) -> Settings:
        """The settings of its matches."""
        limit = self.round_limit or DEFAULT_SETTINGS.round_limit
        return Settings(round_limit=limit, types=self.types)

    def to_json(self) -> dict[str, Any]:
        """Return the game as a roster file holds it."""
        return stated(super().to_json())

    def __str__(self) -> str:
        numbers = stated({name.replace("_", " "): getattr(self, name) for name in NUMBERS})
        lines = ["Game: " + ", ".join(f"{name} {n}" for name, n in numbers.items())] * bool(numbers)
        for striker, row in (self.types or {}).items():
            edges = ", ".join(f"x{multiplier} at {struck}" for struck, multiplier in row.items())
            lines.append(printable(f"Type {striker}: strikes {edges or 'all alike'}"))
        return "\n".join(lines)
