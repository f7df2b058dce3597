"""What each weapon does to a boss in one scenario, in whole numbers."""

import math
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from boss_scenarios.limits import MAX_ATTACKS
from boss_scenarios.model.combatants import Enemy, Weapon
from boss_scenarios.model.resources import AMMO_INDEX
from boss_scenarios.model.scenario import Scenario
from gamerules import LimitError


class Shot(NamedTuple):
    """A weapon that fires up to `burst` attacks in `frames` window frames.

    A burst is one attack opportunity, or a single attack if the scenario has none.
    """

    damage: int
    burst: int
    frames: int
    ammo: int | None
    """The index in `Resources` of the ammo that it fires, if any."""
    price: int
    """The ammo that one attack spends."""
    weapon: Weapon

    def window_frames(self, attacks: int) -> int:
        """Return the window frames of some attacks. A started burst counts in full."""
        return -(-attacks // self.burst) * self.frames

    def attacks_to_deal(self, damage: int) -> int:
        """Return the fewest attacks that deal some damage."""
        return -(-damage // self.damage)


Attacks: TypeAlias = list[tuple[Shot, int]]
"""How many attacks a plan gives to each weapon."""


def window_frames(attacks: Attacks) -> int:
    """Return the window frames of a plan. Two weapons never share an opportunity."""
    return sum([shot.window_frames(count) for shot, count in attacks])


def landed_share(scenario: Scenario, accuracy: Fraction) -> Fraction:
    """Return the share of attacks that hit."""
    return accuracy * (100 - scenario.boss_dodge_rate) / 100


def make_shots(
    boss: Enemy, scenario: Scenario, weapons: Iterable[Weapon], accuracy: Fraction
) -> tuple[int, list[Shot]]:
    """Return the damage to fire for a kill, misses included, and the shots, the fastest first."""
    harmful = {
        weapon: damage
        for weapon in weapons
        if boss.hp
        and weapon.is_allowed(scenario.explicit_weapons, scenario.excluded_weapons)
        and (damage := boss.damage_from(weapon))
    }
    scale = math.lcm(*(damage.denominator for damage in harmful.values()))
    duration = scenario.attack_opportunity_duration
    shots = [
        Shot(
            damage=int(damage * scale),
            burst=-(-duration // weapon.cooldown_frames) if duration else 1,
            frames=duration or weapon.cooldown_frames,
            ammo=AMMO_INDEX[weapon.ammo] if weapon.ammo else None,
            price=weapon.ammo_per_shot if weapon.ammo else 0,
            weapon=weapon,
        )
        for weapon, damage in harmful.items()
    ]
    shots.sort(key=lambda s: (Fraction(-s.damage * s.burst, s.frames), -s.damage, s.price))
    hp = math.ceil(boss.hp * scale / landed_share(scenario, accuracy))
    if any(shot.attacks_to_deal(hp) > MAX_ATTACKS for shot in shots):
        raise LimitError(f"a weapon needs more attacks than the limit of {MAX_ATTACKS:,}")
    return hp, shots
