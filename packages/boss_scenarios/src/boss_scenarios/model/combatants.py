"""Weapons and enemies. Fields are named as in sm-json-data, in snake case."""

import functools
import math
from collections.abc import Callable, Collection, Iterable, Mapping
from fractions import Fraction

import attrs
from attrs.converters import optional

from boss_scenarios.limits import MAX_AMMO, MAX_FIGURE
from boss_scenarios.model.fields import (
    Number,
    Requires,
    as_requires,
    exact,
    few_enough,
    name_list,
    text,
)
from boss_scenarios.model.resources import Ammo, Resources
from gamerules.plumbing.names import Names, fold
from gamerules.plumbing.validators import Bounded

DROP_TOTAL = 102
PICKUPS = {
    "small_energy": Resources(energy=5),
    "big_energy": Resources(energy=20),
    "missile": Resources(missiles=2),
    "super": Resources(supers=1),
    "power_bomb": Resources(power_bombs=1),
}
"""What each pickup gives, by its field in `Drops`."""

AMOUNT = Bounded(0, limit=MAX_FIGURE, whole=False)
FRAMES = Bounded(1, limit=MAX_FIGURE)


@functools.lru_cache(maxsize=512)
def _folded(names: tuple[str, ...]) -> frozenset[str]:
    return frozenset(map(fold, names))


@attrs.frozen(cache_hash=True)
class Weapon:
    """One way to attack. Each attack spends `ammo_per_shot` of `ammo`, if that is set."""

    name: str = attrs.field(converter=text)
    """The name by which enemies and weapon lists refer to it."""
    damage: Fraction = attrs.field(converter=exact, validator=AMOUNT, kw_only=True)
    """The damage of one attack, before multipliers."""
    cooldown_frames: int = attrs.field(validator=FRAMES, kw_only=True)
    """The frames from one attack to the next at top speed."""
    use_requires: Requires = attrs.field(default=(), converter=as_requires, kw_only=True)
    """What must be met, once, to use it."""
    ammo: Ammo | None = attrs.field(default=None, converter=optional(Ammo), kw_only=True)
    """The ammo type that it fires, if any."""
    ammo_per_shot: int = attrs.field(default=1, validator=Bounded(1, limit=MAX_AMMO), kw_only=True)
    """How much of that ammo one attack spends."""
    situational: bool = attrs.field(default=False, kw_only=True)
    """Whether it counts only where a weapon list names it."""
    hits_group: bool = attrs.field(default=False, kw_only=True)
    """Whether one attack hits every enemy of a group."""
    categories: tuple[str, ...] = attrs.field(default=("All",), converter=name_list, kw_only=True)
    """The labels by which immunities and multipliers can name it."""

    def is_allowed(self, explicit: Collection[str] | None, excluded: Collection[str]) -> bool:
        """Return whether a pair of weapon lists lets this weapon be used."""
        name = fold(self.name)
        listed = not self.situational if explicit is None else name in _folded(tuple(explicit))
        return listed and name not in _folded(tuple(excluded))


@attrs.frozen
class Attack:
    """One way in which an enemy hurts Samus."""

    name: str = attrs.field(converter=text)
    """The name by which scenarios and `enemyDamage` refer to it."""
    base_damage: Fraction = attrs.field(converter=exact, validator=AMOUNT)
    """The damage of one hit with no suit."""
    affected_by_varia: bool = attrs.field(default=True, kw_only=True)
    """Whether the Varia suit reduces it."""
    affected_by_gravity: bool = attrs.field(default=True, kw_only=True)
    """Whether the Gravity suit reduces it."""


@attrs.frozen
class Multiplier:
    """A factor on the damage of a weapon, or of every weapon of a category."""

    weapon: str = attrs.field(converter=text)
    """The name of a weapon or of a category."""
    value: Fraction = attrs.field(converter=exact, validator=AMOUNT)
    """The factor."""


@attrs.frozen(kw_only=True)
class Drops:
    """The chance of each pickup, out of 102."""

    no_drop: Fraction = attrs.field(default=Fraction(0), converter=exact, validator=AMOUNT)
    """The chance of nothing."""
    small_energy: Fraction = attrs.field(default=Fraction(0), converter=exact, validator=AMOUNT)
    """The chance of 5 energy."""
    big_energy: Fraction = attrs.field(default=Fraction(0), converter=exact, validator=AMOUNT)
    """The chance of 20 energy."""
    missile: Fraction = attrs.field(default=Fraction(0), converter=exact, validator=AMOUNT)
    """The chance of 2 Missiles."""
    super: Fraction = attrs.field(default=Fraction(0), converter=exact, validator=AMOUNT)
    """The chance of 1 Super Missile."""
    power_bomb: Fraction = attrs.field(default=Fraction(0), converter=exact, validator=AMOUNT)
    """The chance of 1 Power Bomb."""

    @property
    def mean_energy(self) -> Fraction:
        """The energy that one drop gives on average."""
        return self._mean(lambda gain: gain.energy)

    @property
    def mean_ammo(self) -> tuple[Fraction, ...]:
        """The Missiles, Supers and Power Bombs that one drop gives on average."""
        return tuple(self._mean(functools.partial(Resources.ammo, kind=kind)) for kind in Ammo)

    def _mean(self, amount: Callable[[Resources], int]) -> Fraction:
        gains = (
            getattr(self, name) * amount(gain) for name, gain in PICKUPS.items() if amount(gain)
        )
        return sum(gains, Fraction(0)) / DROP_TOTAL


def _as_attacks(attacks: Iterable[Attack] | Mapping[str, Number]) -> tuple[Attack, ...]:
    if isinstance(attacks, Mapping):
        return tuple(Attack(name, damage) for name, damage in attacks.items())
    return tuple(attacks)


def _as_multipliers(given: Iterable[Multiplier] | Mapping[str, Number]) -> tuple[Multiplier, ...]:
    if isinstance(given, Mapping):
        return tuple(Multiplier(weapon, value) for weapon, value in given.items())
    return tuple(given)


@attrs.frozen(cache_hash=True)
class Enemy:
    """A boss or an ordinary enemy. With 0 `hp` it cannot be killed by damage.

    `attacks` and `damage_multipliers` may be given as mappings: `{"contact": 40}`, `{"Super": 2}`.
    """

    name: str = attrs.field(converter=text)
    """The name by which scenarios and requirements refer to it."""
    hp: int = attrs.field(validator=Bounded(0, limit=MAX_FIGURE), kw_only=True)
    """Its health."""
    attacks: tuple[Attack, ...] = attrs.field(
        default=(), converter=_as_attacks, validator=few_enough, kw_only=True
    )
    """The ways in which it hurts Samus."""
    invul: tuple[str, ...] = attrs.field(default=(), converter=name_list, kw_only=True)
    """The weapons and categories that do it no harm."""
    damage_multipliers: tuple[Multiplier, ...] = attrs.field(
        default=(), converter=_as_multipliers, validator=few_enough, kw_only=True
    )
    """Factors on the damage that it takes. All that match a weapon apply."""
    drops: Drops = attrs.field(default=Drops(), kw_only=True)
    """What it drops when it dies."""
    farmable_drops: Drops | None = attrs.field(default=None, kw_only=True)
    """What its particles drop, if it has any."""

    def attack(self, name: str) -> Attack:
        """Return one of its attacks by name."""
        return Names("attack", {attack.name: attack for attack in self.attacks}).find(name)

    def damage_from(self, weapon: Weapon) -> Fraction:
        """Return the damage that one landed attack deals to it."""
        labels = _folded((weapon.name, *weapon.categories))
        if not labels.isdisjoint(_folded(self.invul)):
            return Fraction(0)
        factors = (each.value for each in self.damage_multipliers if fold(each.weapon) in labels)
        return math.prod(factors, start=weapon.damage)
