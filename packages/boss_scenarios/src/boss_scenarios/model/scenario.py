"""A rough model of one way to fight one boss."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

import attrs

from boss_scenarios.limits import MAX_FIGURE
from boss_scenarios.model.combatants import AMOUNT, FRAMES
from boss_scenarios.model.fields import Requires, as_requires, exact, few_enough, name_list, text
from gamerules import GameRulesError
from gamerules.plumbing.validators import Bounded


@attrs.frozen
class DamageWindow:
    """Percentage points of the fight that Samus can spend attacking, if she meets `requires`."""

    name: str = attrs.field(converter=text)
    """What the working calls it."""
    window_percent: Fraction = attrs.field(converter=exact, validator=AMOUNT)
    """The percentage points that it adds to the time for attacking."""
    requires: Requires = attrs.field(default=(), converter=as_requires, kw_only=True)
    """What opens it."""


@attrs.frozen
class IncomingDamage:
    """One hit by `attack` every `frequency_frames`, unless Samus meets `avoiding_requires`."""

    name: str = attrs.field(converter=text)
    """What the working calls it."""
    attack: str = attrs.field(converter=text, kw_only=True)
    """The name of one of the boss's attacks."""
    frequency_frames: Fraction = attrs.field(
        converter=exact, validator=Bounded(1, limit=MAX_FIGURE, whole=False), kw_only=True
    )
    """The frames from one hit to the next."""
    avoiding_requires: Requires = attrs.field(
        default=("never",), converter=as_requires, kw_only=True
    )
    """What avoids every hit, if met once. By default nothing does."""


class _DodgeRate(Bounded):
    def check(self, name: str, value: Any) -> None:
        super().check(name, value)
        if value >= 100:
            raise GameRulesError(f"{name} must be below 100, not {float(value):g}")


class _FramesOrNone(Bounded):
    def check(self, name: str, value: object) -> None:
        if value is not None:
            FRAMES.check(name, value)


def _as_windows(windows: Iterable[DamageWindow]) -> tuple[DamageWindow, ...]:
    return tuple(windows)


def _as_incoming(entries: Iterable[IncomingDamage]) -> tuple[IncomingDamage, ...]:
    return tuple(entries)


@attrs.frozen(cache_hash=True)
class Scenario:
    """How often Samus hits a boss, how often she is hit, and how often she gets a drop."""

    name: str = attrs.field(converter=text)
    """A name that no other scenario has."""
    boss: str = attrs.field(converter=text, kw_only=True)
    """The boss's name."""
    requires: Requires = attrs.field(default=(), converter=as_requires, kw_only=True)
    """What must be met for the scenario to apply."""
    damage_windows: tuple[DamageWindow, ...] = attrs.field(
        default=(), converter=_as_windows, validator=few_enough, kw_only=True
    )
    """The shares of the fight in which Samus can attack."""
    incoming_damage: tuple[IncomingDamage, ...] = attrs.field(
        default=(), converter=_as_incoming, validator=few_enough, kw_only=True
    )
    """The hits that she takes."""
    explicit_weapons: tuple[str, ...] | None = attrs.field(
        default=None, converter=attrs.converters.optional(name_list), kw_only=True
    )
    """The only weapons allowed. None allows all that are not situational."""
    excluded_weapons: tuple[str, ...] = attrs.field(default=(), converter=name_list, kw_only=True)
    """Weapons that are never allowed."""
    boss_dodge_rate: Fraction = attrs.field(
        default=Fraction(0),
        converter=exact,
        validator=_DodgeRate(0, whole=False),
        kw_only=True,
    )
    """The percentage of well-aimed attacks that still miss."""
    attack_opportunity_duration: int | None = attrs.field(
        default=None, validator=_FramesOrNone(1), kw_only=True
    )
    """If set, she can attack only in bursts of this many frames."""
    particle_frequency_frames: Fraction = attrs.field(
        default=Fraction(0), converter=exact, validator=AMOUNT, kw_only=True
    )
    """She destroys one farmable particle this often. With 0 she destroys none."""
