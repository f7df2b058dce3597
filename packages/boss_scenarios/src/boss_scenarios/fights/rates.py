"""How a fight's length turns into energy lost and ammo regained."""

import math
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from boss_scenarios.fights.shots import Attacks, window_frames
from boss_scenarios.model.combatants import Drops
from boss_scenarios.model.loadout import HitRounding, Settings
from boss_scenarios.model.resources import AMMO_INDEX, Ammo, Resources


class HitRate(NamedTuple):
    """One source of damage: Samus takes `hits` hits in every `frames` window frames."""

    hits: int
    frames: int
    damage: int


class Rates:
    """What happens in each window frame of one variant of a fight.

    Window frames are an expert's. A lesser player takes longer over each and wastes ammo, but gets
    no more drops, so that more skill never makes a plan dearer.

    Costs are exact, and are worked out in whole parts of `1 / scale` energy.
    """

    def __init__(
        self,
        stretch: Fraction,
        hits: Iterable[tuple[Fraction, Fraction]],
        particles: Fraction,
        drops: Drops,
        settings: Settings,
        aim: Fraction,
    ) -> None:
        self.stretch = stretch
        """The frames that pass."""
        self.hits = list(hits)
        """For each entry of incoming damage: the hits taken, and the damage of one."""
        self.particles = particles
        """The particles destroyed."""
        self.drops = drops
        self.aim = aim.as_integer_ratio()
        """The attacks that count, and those that are made for them."""
        self.rounding = settings.hit_rounding
        healing = particles * drops.mean_energy
        harmful = [(rate, damage) for rate, damage in self.hits if rate and damage]
        net = sum((rate * damage for rate, damage in harmful), -healing)
        rounded = [] if self.rounding is HitRounding.EXACT else harmful
        parts = (net, healing, *(damage for _, damage in rounded))
        self.scale = scale = math.lcm(*(part.denominator for part in parts))
        self.net_damage = int(net * scale)
        """The damage less the healing, if hits are not rounded."""
        self._healing = int(healing * scale)
        self.rounded_hits = [
            HitRate(*n.as_integer_ratio(), int(each * scale)) for n, each in rounded
        ]
        self.ammo_drops = {
            AMMO_INDEX[kind]: (particles * mean).as_integer_ratio()
            for kind, mean in zip(Ammo, drops.mean_ammo, strict=True)
            if settings.ammo_drops and particles * mean
        }
        self.steady = not self.ammo_drops and not (rounded and healing)
        """Whether a longer fight can never cost less."""

    def energy(self, length: int) -> int:
        """Return the energy that a fight of this many window frames costs."""
        if self.rounded_hits:
            total, up = -self._healing * length, self.rounding is HitRounding.UP
            for count, frames, damage in self.rounded_hits:
                total += damage * (-(-length * count // frames) if up else length * count // frames)
        else:
            total = self.net_damage * length
        return -(-total // self.scale) if total > 0 else 0

    def regained(self, ammo: int, length: int) -> int:
        """Return how much of one ammo type the drops of such a fight give back."""
        count, frames = self.ammo_drops.get(ammo, (0, 1))
        return length * count // frames

    def with_waste(self, count: int) -> int:
        """Return the attacks, or the ammo, that the player needs where an expert needs `count`."""
        kept, made = self.aim
        return -(-count * made // kept)

    def cost(self, attacks: Attacks) -> Resources:
        """Return what a plan costs. Drops never bring a weapon's ammo below one shot."""
        length = window_frames(attacks)
        cost = [*Resources(energy=self.energy(length))]
        for shot, count in attacks:
            if shot.ammo is not None:
                fired = self.with_waste(count * shot.price)
                cost[shot.ammo] = max(shot.price, fired - self.regained(shot.ammo, length))
        return Resources(*cost)
