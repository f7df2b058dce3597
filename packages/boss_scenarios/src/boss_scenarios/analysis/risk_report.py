"""The answer of `risk`."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import attrs

from boss_scenarios.model.fight import FightVerdict, Lack
from boss_scenarios.model.plan import Plan
from gamerules import Interval
from gamerules.plumbing.plain import Plain, plain
from gamerules.plumbing.tables import text_table
from gamerules.plumbing.text import printable


@attrs.frozen(kw_only=True)
class Risk(Plain):
    """How a fight goes when misses, hits and drops are left to chance."""

    boss: str
    """The boss's name."""
    verdict: FightVerdict
    """What the formulas say of the average fight."""
    seed: int
    """The seed, which repeats this answer."""
    trials: int
    """The fights that were played: none if no scenario applies or she cannot attack."""
    survival: Interval | None
    """The chance to kill the boss and live. None if the fight is `unmodelled`."""
    out_of_ammo: Interval | None = attrs.field(default=None, repr=False)
    """The chance to be left with nothing to fire, however many tanks she has."""
    tanks_needed: Mapping[int, int | None] = attrs.field(factory=dict, hash=False)
    """The energy tanks that survive 50, 90 and 99 fights in 100. None if no number does."""
    by_tanks: Mapping[int, Interval] = attrs.field(factory=dict, hash=False, repr=False)
    """The chance to survive with each number of energy tanks at which it rises."""
    means: Mapping[str, Interval] = attrs.field(factory=dict, hash=False, repr=False)
    """The mean `attacks`, `frames`, `damage` and `healed` of the trials that kill the boss."""
    plan: Plan | None = attrs.field(default=None, repr=False)
    """The plan that she follows. None if her ammo is too little for the average fight."""
    lacking: tuple[Lack, ...] = attrs.field(default=(), repr=False)
    """If the fight is `unmodelled`, what is lacking for each scenario."""
    notes: tuple[str, ...] = attrs.field(default=(), repr=False)
    """What else to know, such as that `defeat` prices this boss or that reserves are capped."""
    warnings: tuple[str, ...] = attrs.field(default=(), repr=False)
    """What the skill names and the data lacks."""

    def to_json(self) -> dict[str, Any]:
        """Return the answer as plain JSON data."""
        by_tanks = [{"energy_tanks": n, "survival": chance} for n, chance in self.by_tanks.items()]
        return super().to_json() | {"by_tanks": plain(by_tanks)}

    def __str__(self) -> str:
        if self.survival is None:
            reason = "no scenario applies" if self.lacking else "it has no scenario"
            lines = [f"{self.boss}: unmodelled, since {reason}: the risk is unknown."]
            lines += map(str, self.lacking)
        elif self.out_of_ammo is None:
            lines = [f"{self.boss}: no chance, since she has no way to attack."]
        else:
            lines = self._played(self.survival, self.out_of_ammo)
        return "\n".join(map(printable, [*lines, *[""] * bool(self.notes), *self.notes]))

    def _played(self, survival: Interval, out_of_ammo: Interval) -> list[str]:
        plan = self.plan or "fire everything, since the ammo is too little for the average fight"
        lines = [
            f"{self.boss}: {survival.estimate:.1%} chance to survive (95% interval "
            f"{survival.low:.1%} to {survival.high:.1%}; "
            f"{self.trials:,} fights, seed {self.seed}).",
            f"Plan: {plan}.",
        ]
        if out_of_ammo.estimate:
            lines.append(f"The ammo runs out in {out_of_ammo.estimate:.1%} of fights.")
        needs = (
            (f"{share} in 100", "no number: the ammo runs out" if tanks is None else tanks)
            for share, tanks in self.tanks_needed.items()
        )
        lines += ["", *text_table(("To survive", "Energy tanks"), needs)]
        if self.means:
            formulas = _formulas(self.plan) if self.plan else {}
            rows = (
                (
                    name.capitalize(),
                    f"{mean.estimate:.1f}",
                    f"{mean.low:.1f} to {mean.high:.1f}",
                    f"{float(formulas[name]):.1f}" if formulas else "-",
                )
                for name, mean in self.means.items()
            )
            lines += ["", *text_table(("", ">Mean", ">95% interval", ">Formula"), rows)]
        return lines


def _formulas(plan: Plan) -> dict[str, int | Fraction]:
    return {
        "attacks": plan.attacks,
        "frames": plan.frames,
        "damage": sum(harm.damage for harm in plan.harms),
        "healed": plan.healed,
    }
