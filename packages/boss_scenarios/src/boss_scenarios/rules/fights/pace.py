"""How a fight's length turns into energy lost and ammo regained, in whole numbers."""

import math
from collections.abc import Iterable
from fractions import Fraction

from boss_scenarios.limits import MAX_PLAN_STEPS
from boss_scenarios.model.combatants import Drops
from boss_scenarios.model.loadout import HitRounding, Settings
from boss_scenarios.rules.fights.guns import FRAMES, NO_AMMO, SLOTS, Picks
from gamerules import LimitError


class Work:
    """The steps that one question may still take."""

    __slots__ = ("_limit", "left")

    def __init__(self, limit: int = MAX_PLAN_STEPS) -> None:
        self.left = self._limit = limit

    def spend(self, steps: int = 1) -> None:
        """Count some steps, and raise `LimitError` once there have been too many."""
        self.left -= steps
        if self.left < 0:
            raise LimitError(f"a plan needs more work than the limit of {self._limit:,} steps")


class Pace:
    """The rates of one variant of a fight. Lengths are in window frames throughout."""

    def __init__(
        self,
        percent: Fraction,
        hits: Iterable[tuple[Fraction, Fraction]],
        particle_frames: Fraction,
        drops: Drops | None,
        settings: Settings,
    ) -> None:
        """`hits` has the frames between hits, and the damage of one, of each entry not avoided."""
        self.stretch = 100 / min(percent, Fraction(100))
        """The frames that pass for each window frame."""
        particles = self.stretch / particle_frames if drops and particle_frames else Fraction(0)
        healing = particles * drops.mean_energy if drops else particles
        rates = [(self.stretch / every, damage) for every, damage in hits if damage]
        net = sum((rate * damage for rate, damage in rates), -healing)
        if settings.hit_rounding is HitRounding.EXACT:
            rates = []
        self._scale = scale = math.lcm(
            net.denominator, healing.denominator, *(damage.denominator for _, damage in rates)
        )
        self._net = int(net * scale)
        self._healing = int(healing * scale)
        self._hits = [(*rate.as_integer_ratio(), int(damage * scale)) for rate, damage in rates]
        self._up = settings.hit_rounding is HitRounding.UP
        # Rounding down spares her less than one hit of each entry.
        self._slack = 0 if self._up else sum(damage for _, _, damage in self._hits)
        self._gains = {
            slot: (particles * mean).as_integer_ratio()
            for slot, mean in zip(SLOTS.values(), drops.mean_ammo if drops else (), strict=False)
            if settings.ammo_drops and particles * mean
        }
        self.steady = not self._gains and not (self._hits and healing)
        """Whether a longer fight can never cost less."""

    def energy(self, length: int) -> int:
        """Return the energy that a fight of this length costs."""
        if self._hits:
            total = -self._healing * length
            for rate, per, damage in self._hits:
                hits = -(-length * rate // per) if self._up else length * rate // per
                total += hits * damage
        else:
            total = self._net * length
        return -(-total // self._scale) if total > 0 else 0

    def longest(self, energy: int, limit: int, step: int, work: Work) -> int:
        """Return the greatest multiple of `step`, up to `limit`, that costs at most `energy`."""
        allowed = energy * self._scale + self._slack
        if self._net * limit > allowed:
            limit = allowed // self._net
        limit -= limit % step
        while self._hits and limit > 0 and self.energy(limit) > energy:
            # The cost falls between hits, so only stopping short of the last hit can help.
            work.spend(1 + len(self._hits) // 4)
            if self._up:
                limit = max([(-(-limit * n // d) - 1) * d // n for n, d, _ in self._hits])
            else:
                limit = max([(limit * n // d * d - 1) // n for n, d, _ in self._hits])
            limit -= limit % step
        return limit

    def stock(self, budget: list[int], length: int) -> list[int]:
        """Return the budget with the ammo that a fight of this length drops."""
        stock = budget.copy()
        for slot, (rate, per) in self._gains.items():
            if stock[slot]:
                stock[slot] += length * rate // per
        return stock

    def cost(self, picks: Picks) -> list[int]:
        """Return a plan's energy, Power Bombs, Supers, Missiles and window frames."""
        cost = [0, 0, 0, 0, 0]
        for gun, attacks in picks:
            cost[FRAMES] += -(-attacks // gun.burst) * gun.frames
        length = cost[FRAMES]
        cost[0] = self.energy(length)
        for gun, attacks in picks:
            if gun.slot != NO_AMMO:
                rate, per = self._gains.get(gun.slot, (0, 1))
                cost[gun.slot] = max(gun.price, attacks * gun.price - length * rate // per)
        return cost
