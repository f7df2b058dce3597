"""Weapons as the search sees them: whole numbers, for one scenario at one accuracy."""

import itertools
import math
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from boss_scenarios.limits import MAX_ATTACKS, MAX_KITS
from boss_scenarios.model.combatants import Enemy, Weapon
from boss_scenarios.model.resources import Ammo
from boss_scenarios.model.scenario import Scenario
from gamerules import LimitError

# The places of a cost or a budget, in the order in which plans are ranked.
ENERGY, POWER_BOMBS, SUPERS, MISSILES, FRAMES, NO_AMMO = range(6)
SLOTS = {Ammo.MISSILE: MISSILES, Ammo.SUPER: SUPERS, Ammo.POWER_BOMB: POWER_BOMBS}
UNLIMITED = 10**100


class Gun(NamedTuple):
    """A weapon that fires up to `burst` attacks in `frames` window frames.

    A burst is one attack opportunity, or a single attack if the scenario has none.
    """

    damage: int
    burst: int
    frames: int
    slot: int
    price: int
    weapon: Weapon

    def window_frames(self, attacks: int) -> int:
        """Return the window frames of some attacks. A started burst counts in full."""
        return -(-attacks // self.burst) * self.frames


Kit: TypeAlias = tuple[Gun, ...]
"""At most one gun for each slot, the fastest killer first."""

Picks: TypeAlias = list[tuple[Gun, int]]
"""The attacks that a plan gives to each gun."""


def landed_share(scenario: Scenario, accuracy: Fraction) -> Fraction:
    """Return the share of attacks that hit."""
    return accuracy * (100 - scenario.boss_dodge_rate) / 100


def make_guns(
    boss: Enemy, scenario: Scenario, weapons: Iterable[Weapon], accuracy: Fraction
) -> tuple[int, list[Gun]]:
    """Return the damage that must be fired to kill, misses included, and the guns that count."""
    harmful = {
        weapon: damage
        for weapon in weapons
        if boss.hp
        and weapon.is_allowed(scenario.explicit_weapons, scenario.excluded_weapons)
        and (damage := boss.damage_from(weapon))
    }
    scale = math.lcm(*(damage.denominator for damage in harmful.values()))
    duration = scenario.attack_opportunity_duration
    guns = [
        Gun(
            damage=int(damage * scale),
            burst=-(-duration // weapon.cooldown_frames) if duration else 1,
            frames=duration or weapon.cooldown_frames,
            slot=SLOTS[weapon.ammo] if weapon.ammo else NO_AMMO,
            price=weapon.ammo_per_shot if weapon.ammo else 1,
            weapon=weapon,
        )
        for weapon, damage in harmful.items()
    ]
    guns.sort(key=lambda g: (Fraction(-g.damage * g.burst, g.frames), -g.damage, g.price))
    hp = math.ceil(boss.hp * scale / landed_share(scenario, accuracy))
    if any(hp > gun.damage * MAX_ATTACKS for gun in guns):
        raise LimitError(f"a weapon needs more attacks than the limit of {MAX_ATTACKS:,}")
    return hp, guns


class Armoury:
    """The guns that a loadout can use in a scenario, given with the fastest killer first."""

    __slots__ = ("guns", "hp", "kits", "longest", "step", "strongest")

    def __init__(self, hp: int, guns: list[Gun]) -> None:
        self.hp = hp
        self.guns = guns
        self.strongest: list[Gun] = []
        """The guns that no other can stand in for with no more time and no more ammo."""
        for gun in guns:
            if not any(_beats(other, gun) for other in self.strongest):
                self.strongest.append(gun)
        self.step = math.gcd(*(gun.frames for gun in guns)) or 1
        """Every plan's window frames are a multiple of this."""
        slowest = max((gun.window_frames(-(-hp // gun.damage)) for gun in guns), default=0)
        slots = {gun.slot for gun in guns}
        self.longest = slowest + (len(slots) - 1) * max((gun.frames for gun in guns), default=0)
        """No minimal plan has more window frames than this."""
        self.kits = _kits(self.strongest)


def _beats(a: Gun, b: Gun) -> bool:
    if a.slot == NO_AMMO != b.slot:
        return b.frames // a.frames * a.burst * a.damage >= b.burst * b.damage
    return (
        a.slot == b.slot
        and a.damage >= b.damage
        and a.burst >= b.burst
        and a.frames <= b.frames
        and a.price <= b.price
    )


def _kits(guns: list[Gun]) -> list[Kit]:
    slots: dict[int, list[int]] = {}
    for index, gun in enumerate(guns):
        slots.setdefault(gun.slot, []).append(index)
    if math.prod(map(len, slots.values())) > MAX_KITS:
        raise LimitError(f"the weapons can be combined in more ways than the limit of {MAX_KITS:,}")
    choices = itertools.product(*slots.values()) if guns else ()
    return [tuple(guns[index] for index in sorted(choice)) for choice in choices]
