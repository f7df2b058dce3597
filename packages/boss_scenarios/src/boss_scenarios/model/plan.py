"""One way to kill a boss, with the working of its cost."""

from fractions import Fraction
from typing import Any

import attrs

from boss_scenarios.model.loadout import State
from boss_scenarios.model.resources import Ammo
from boss_scenarios.model.skill import Handicap
from boss_scenarios.model.words import counted, decimal, seconds, with_ratios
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
_WORKING += ("up_front_energy", "up_front_ammo", "proficiency")


@attrs.frozen(kw_only=True)
class Harm:
    """What one entry of a scenario's incoming damage does to Samus."""

    name: str
    """The entry's name in the scenario."""
    attack: str
    """The boss's attack that it stands for."""
    frequency_frames: Fraction
    """The frames from one hit to the next, for this player."""
    hits: Fraction
    """The hits taken: 0 if it is avoided, and rounded as the settings say."""
    damage_per_hit: Fraction
    """The damage of one hit, after suits."""
    avoided: bool
    """Whether Samus avoids every hit."""
    avoided_by: str | None
    """In words, what avoids it or would. None if nothing can."""

    @property
    def damage(self) -> Fraction:
        """The damage of all its hits."""
        return self.hits * self.damage_per_hit

    def to_json(self) -> dict[str, Any]:
        """Return the entry as plain JSON data, with exact numbers as "p/q"."""
        return with_ratios(self, *attrs.fields_dict(Harm), "damage")


@attrs.frozen(kw_only=True)
class Plan:
    """A scenario, and the attacks given to each weapon. An option is a plan of one weapon."""

    boss: str
    """The boss's name."""
    scenario: str
    """The scenario's name."""
    weapons: Counts
    """The attacks of each weapon, misses included."""
    frames: Fraction
    """How long the fight takes, at 60 frames a second."""
    energy: int
    """The energy that it costs. Samus needs more than this."""
    ammo: Counts
    """The ammo that it costs: what is paid up front and fired, less any drops that count."""
    fired: Counts
    """The ammo fired at the boss."""
    start: State = attrs.field(repr=False)
    """What Samus can use at the start."""
    left: State | None
    """What Samus has afterwards, or None if she cannot afford the plan."""
    windows: tuple[str, ...] = attrs.field(repr=False)
    """The names of the damage windows that are open."""
    window_percent: Fraction = attrs.field(repr=False)
    """The share of the fight that those windows give for attacking."""
    window_frames: int = attrs.field(repr=False)
    """The frames that an expert spends attacking."""
    harms: tuple[Harm, ...] = attrs.field(repr=False)
    """One for each entry of the scenario's incoming damage."""
    particles: Fraction = attrs.field(repr=False)
    """The particles destroyed, each of which may drop something."""
    healed: Fraction = attrs.field(repr=False)
    """The energy that their drops give on average."""
    up_front_energy: int = attrs.field(repr=False)
    """The energy paid before the fight, to meet the scenario's requirements."""
    up_front_ammo: Counts = attrs.field(repr=False)
    """The ammo paid before the fight, such as for Draygon's turrets."""
    proficiency: Fraction = attrs.field(default=Fraction(1), repr=False)
    """The player's proficiency against this boss, from the skill."""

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
        summary = with_ratios(self, *_SUMMARY)
        return summary | {"working": with_ratios(self, *_WORKING)} if working else summary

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
            "Skill": self._skill_lines(),
            "Attacks": [counted(self.weapons)],
            "Duration": [
                f"{decimal(self.frames)} frames ({seconds(self.frames)}): {self.window_frames} "
                f"attacking{' for an expert' * (self.proficiency < 1)}, in a {window}"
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

    def _skill_lines(self) -> list[str]:
        proficiency, aim, fire_rate, hit_rate, _ = Handicap.at(self.proficiency)
        words = (
            f"proficiency {decimal(proficiency)}: aims {decimal(100 * aim)}% of attacks, fires at "
            f"{decimal(100 * fire_rate)}% speed, is hit {decimal(hit_rate)} times as often"
        )
        return [words] if proficiency < 1 else []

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
