"""The answer to a requirement."""

from collections.abc import Callable
from typing import Any, TypeAlias

import attrs

from boss_scenarios.model.loadout import State
from boss_scenarios.model.resources import Ammo
from gamerules.plumbing.names import Choice
from gamerules.plumbing.plain import Plain
from gamerules.plumbing.text import printable

Judge: TypeAlias = Callable[[str, Any, State], bool | State | None]
"""Decides an element that a loadout cannot, from its kind, its argument and the state so far.

It returns whether the element is met, or the state that meeting it leaves, or None for no answer.
"""


class Verdict(Choice):
    """Whether a requirement is met. It is `undecided` if that rests on more than the loadout."""

    MET = "met"
    NOT_MET = "not_met"
    UNDECIDED = "undecided"


@attrs.frozen(kw_only=True)
class Cost:
    """How much less Samus has at the end than at the start. A net gain is negative."""

    energy: int = 0
    """Regular and reserve energy together."""
    missiles: int = 0
    supers: int = 0
    power_bombs: int = 0

    def to_json(self) -> dict[str, Any]:
        """Return the cost as plain JSON data, with the ammo types that change."""
        counts = zip(Ammo, (self.missiles, self.supers, self.power_bombs), strict=True)
        return {"energy": self.energy, "ammo": {ammo.value: n for ammo, n in counts if n}}

    def __str__(self) -> str:
        amounts = {"energy": self.energy, **self.to_json()["ammo"]}
        spent = ", ".join(f"{count} {name}" for name, count in amounts.items() if count > 0)
        gained = ", ".join(f"{-count} {name}" for name, count in amounts.items() if count < 0)
        clauses = (spent and f"costs {spent}", gained and f"gains {gained}")
        return " and ".join(filter(None, clauses)) or "costs nothing"


def cost_between(start: State, end: State) -> Cost:
    """Return how much less there is of each thing at the end."""
    energy, _, missiles, supers, power_bombs = start.resources.pooled.minus(end.resources.pooled)
    return Cost(energy=energy, missiles=missiles, supers=supers, power_bombs=power_bombs)


@attrs.frozen(kw_only=True)
class Evaluation(Plain):
    """What a requirement comes to for one loadout and state."""

    verdict: Verdict
    start: State
    left: State | None = None
    """If it is met, the best state that it can leave, which can start the next requirement."""
    left_at_best: State | None = None
    """If it is undecided, the best state left when every open element is met for free."""
    lacking: tuple[str, ...] = ()
    """Unless it is met, what is lacking, in words. All of them are needed."""
    undecided: tuple[str, ...] = ()
    """If it is undecided, the kinds of element that would settle it."""
    unmodelled: tuple[str, ...] = ()
    """The bosses killed with no scenario. The energy that they take is unknown, not zero."""
    warnings: tuple[str, ...] = ()

    @property
    def cost(self) -> Cost | None:
        """The net cost of reaching `left`, or else `left_at_best`. None if it is not met."""
        end = self.left or self.left_at_best
        return cost_between(self.start, end) if end else None

    @property
    def reason(self) -> str:
        """The cost, or what is lacking, in one line."""
        if self.verdict is Verdict.NOT_MET:
            words = f"lacks {'; '.join(self.lacking)}"
        elif self.verdict is Verdict.UNDECIDED:
            words = f"rests on {', '.join(self.undecided)}; at best it {self.cost}"
        else:
            words = str(self.cost)
        if self.unmodelled:
            words += f", but no scenario applied to {', '.join(self.unmodelled)}: energy unmodelled"
        return printable(words)

    _json_with = ("cost",)
    _json_without = ("start",)

    def __bool__(self) -> bool:
        raise TypeError("an evaluation may be undecided, so it is not true or false: see .verdict")

    def __str__(self) -> str:
        return f"{self.verdict.replace('_', ' ')}: {self.reason}"
