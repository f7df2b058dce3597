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
    window_percent: Fraction = attrs.field(converter=exact, validator=AMOUNT)
    requires: Requires = attrs.field(default=(), converter=as_requires, kw_only=True)


@attrs.frozen
class IncomingDamage:
    """One hit by `attack` every `frequency_frames`, unless Samus meets `avoiding_requires`."""

    name: str = attrs.field(converter=text)
    attack: str = attrs.field(converter=text, kw_only=True)
    frequency_frames: Fraction = attrs.field(
        converter=exact, validator=Bounded(1, limit=MAX_FIGURE, whole=False), kw_only=True
    )
    avoiding_requires: Requires = attrs.field(
        default=("never",), converter=as_requires, kw_only=True
    )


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
    """How often Samus hits a boss, how often she is hit, and how often she gets a drop.

    With `explicit_weapons` left as None, every weapon that is not situational may be used.
    """

    name: str = attrs.field(converter=text)
    boss: str = attrs.field(converter=text, kw_only=True)
    requires: Requires = attrs.field(default=(), converter=as_requires, kw_only=True)
    damage_windows: tuple[DamageWindow, ...] = attrs.field(
        default=(), converter=_as_windows, validator=few_enough, kw_only=True
    )
    incoming_damage: tuple[IncomingDamage, ...] = attrs.field(
        default=(), converter=_as_incoming, validator=few_enough, kw_only=True
    )
    explicit_weapons: tuple[str, ...] | None = attrs.field(
        default=None, converter=attrs.converters.optional(name_list), kw_only=True
    )
    excluded_weapons: tuple[str, ...] = attrs.field(default=(), converter=name_list, kw_only=True)
    boss_dodge_rate: Fraction = attrs.field(
        default=Fraction(0),
        converter=exact,
        validator=_DodgeRate(0, whole=False),
        kw_only=True,
    )
    attack_opportunity_duration: int | None = attrs.field(
        default=None, validator=_FramesOrNone(1), kw_only=True
    )
    particle_frequency_frames: Fraction = attrs.field(
        default=Fraction(0), converter=exact, validator=AMOUNT, kw_only=True
    )
