"""One way to kill a boss, with the working of its cost."""

from fractions import Fraction
from typing import Any

import attrs

from boss_scenarios.model.loadout import State
from boss_scenarios.model.plain import as_json
from boss_scenarios.model.resources import Ammo
from boss_scenarios.model.words import counted, decimal, seconds
from gamerules.plumbing.tables import text_table
from gamerules.plumbing.text import printable
from gamerules.requirements import Counts

_SUMMARY: tuple[str, ...] = (
    "scenario",
    "weapon",
    "attacks",
    "weapons",
    "frames",
    "energy",
    "ammo",
    "fired",
)
_SUMMARY += ("affordable", "left")
_WORKING: tuple[str, ...] = (
    "windows",
    "window_percent",
    "window_frames",
    "harms",
    "particles",
    "healed",
)
_WORKING += ("up_front_energy", "up_front_ammo")


@attrs.frozen(kw_only=True)
class Harm:
    """What one entry of a scenario's incoming damage does to Samus."""

    name: str
    attack: str
    frequency_frames: Fraction
    hits: Fraction
    damage_per_hit: Fraction
    avoided: bool
    avoided_by: str | None
    """In words, what avoids it or would. None if nothing can."""

    @property
    def damage(self) -> Fraction:
        """The damage of all its hits."""
        return self.hits * self.damage_per_hit

    def to_json(self) -> dict[str, Any]:
        """Return the entry as plain JSON data, with exact numbers as "p/q"."""
        return as_json(self, damage=self.damage)


@attrs.frozen(kw_only=True)
class Plan:
    """A scenario, and the attacks given to each weapon. An option is a plan of one weapon."""

    boss: str
    scenario: str
    weapons: Counts
    """The attacks of each weapon, misses included."""
    frames: Fraction
    energy: int
    ammo: Counts
    """The ammo that it costs: what is paid up front and fired, less any drops that count."""
    fired: Counts
    start: State = attrs.field(repr=False)
    left: State | None
    """What Samus has afterwards, or None if she cannot afford the plan."""
    windows: tuple[str, ...] = attrs.field(repr=False)
    window_percent: Fraction = attrs.field(repr=False)
    window_frames: int = attrs.field(repr=False)
    harms: tuple[Harm, ...] = attrs.field(repr=False)
    particles: Fraction = attrs.field(repr=False)
    healed: Fraction = attrs.field(repr=False)
    up_front_energy: int = attrs.field(repr=False)
    up_front_ammo: Counts = attrs.field(repr=False)

    @property
    def affordable(self) -> bool:
        """Whether Samus survives it and has the ammo."""
        return self.left is not None

    @property
    def weapon(self) -> str:
        """The weapon's name, or for a mixed plan all their names."""
        return ", ".join(self.weapons)

    @property
    def attacks(self) -> int:
        """The attacks of all weapons."""
        return sum(self.weapons.values())

    def to_json(self, *, working: bool = True) -> dict[str, Any]:
        """Return the plan as plain JSON data, with exact numbers as "p/q"."""
        summary = as_json(self, *_SUMMARY)
        return summary | {"working": as_json(self, *_WORKING)} if working else summary

    def explain(self) -> str:
        """Return the working: attacks, duration, each source of damage, drops and the cost."""
        incoming = sum((harm.damage for harm in self.harms), Fraction(0))
        terms = f"{decimal(incoming)} damage"
        if self.healed:
            terms += f" - {decimal(self.healed)} healed"
        if self.up_front_energy:
            terms += f" + {self.up_front_energy} up front"
        sources = [counted(self.fired) + " fired"] if self.fired else []
        if self.up_front_ammo:
            sources.append(counted(self.up_front_ammo) + " up front")
        paid = {*self.fired, *self.up_front_ammo}
        if any(self.ammo[kind] < self.fired[kind] + self.up_front_ammo[kind] for kind in paid):
            sources.append("less drops")
        window = f"{decimal(self.window_percent)}% window ({', '.join(self.windows)})"
        sections = {
            "Scenario": [self.scenario],
            "Attacks": [counted(self.weapons)],
            "Duration": [
                f"{decimal(self.frames)} frames ({seconds(self.frames)}): {self.window_frames} "
                f"attacking, in a {window}"
            ],
            "Damage": self._harm_lines(),
            "Drops": [
                f"{decimal(self.particles)} particles heal {decimal(self.healed)}"
                if self.particles
                else "none"
            ],
            "Energy": [f"{self.energy} ({terms}, rounded up)"],
            "Ammo": [f"{counted(self.ammo)} ({'; '.join(sources)})" if sources else "none"],
            "Left": [str(self.left or f"she is short of {self._shortfall()}")],
        }
        return "\n".join(
            printable(f"{'' if at else title:<10}{line}")
            for title, lines in sections.items()
            for at, line in enumerate(lines)
        )

    def _shortfall(self) -> str:
        has = self.start.resources
        short = {"energy": self.energy + 1 - has.total_energy}
        short |= {kind: self.ammo[kind] - has.ammo(kind) for kind in Ammo}
        return counted({name: count for name, count in short.items() if count > 0})

    def _harm_lines(self) -> list[str]:
        rows = [
            (
                harm.name,
                harm.attack,
                decimal(harm.hits),
                decimal(harm.damage_per_hit),
                decimal(harm.damage),
                _avoidance(harm),
            )
            for harm in self.harms
        ]
        header = ("Source", "Attack", ">Hits", ">Each", ">Total", "")
        return text_table(header, rows) if rows else ["none"]

    def __str__(self) -> str:
        short = "" if self.affordable else " (not affordable)"
        cost = f"{self.energy} energy, {counted(self.ammo)}, {seconds(self.frames)}"
        return printable(f"{counted(self.weapons)} in {self.scenario}: {cost}{short}")


def _avoidance(harm: Harm) -> str:
    if harm.avoided_by is None:
        return "unavoidable"
    return f"{'avoided' if harm.avoided else 'avoidable'} with {harm.avoided_by}"
