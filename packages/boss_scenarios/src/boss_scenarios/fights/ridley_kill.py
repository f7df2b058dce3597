"""The `ridleyKill` element, which prices that one fight by its length and reads no scenario."""

import bisect
import functools
import math
from collections.abc import Callable, Iterator
from fractions import Fraction

import attrs

from boss_scenarios.fights.search.ridley_plans import (
    ENDLESS,
    Firing,
    Weapons,
    plans,
    quickest,
)
from boss_scenarios.fights.weapons import armed, damage_table
from boss_scenarios.model.combatants import Attack, Enemy, Weapon
from boss_scenarios.model.resources import Ammo
from boss_scenarios.model.skill import Handicap, handicap
from boss_scenarios.model.words import FRAMES_A_SECOND
from boss_scenarios.requirements.hazards import HAZARDS
from boss_scenarios.requirements.kills import Kill, Listing, requirement_work
from boss_scenarios.requirements.leaves import Shortfall
from boss_scenarios.requirements.samus import Context, Samus, Tree, dominates
from gamerules.plumbing.names import Choice, fold
from gamerules.requirements import AllOf, outcomes, unmet

PATIENCE = {"canBePatient": 90, "canBeVeryPatient": 180, "canBeExtremelyPatient": 360}
"""Each tech is needed by a fight that lasts more than that many seconds."""

# Times are in hundredths of a second, which keeps them whole.
_SECOND = 100
_USUAL_TIMES = {Ammo.POWER_BOMB: 300, Ammo.SUPER: 50, Ammo.MISSILE: 34, None: 140}
_BOTTOM_TIMES = {Ammo.POWER_BOMB: 265, Ammo.SUPER: 34, Ammo.MISSILE: 17, None: 110}
_HEAT_FRAMES_AFTER = 960
_CONTACT_A_SECOND = 10
_UNIT_OF_CONTACT = Attack("contact", 1)
_STEPS_TO_SET_UP = 300
_STEPS_A_PLAN = 3


class Corner(Choice):
    """Where Ridley is stuck."""

    TOP = "top"
    BOTTOM = "bottom"


@attrs.frozen(cache_hash=True)
class RidleyKill(Kill):
    """Ridley dies to some mix of Supers, Missiles, one charged beam and Power Bombs."""

    ridley: Enemy
    patience: tuple[Tree, ...]
    """The techs of `PATIENCE`."""
    power_bombs: bool
    g_mode: bool
    stuck: Corner | None

    def ends(self, samus: Samus, listing: Listing) -> Iterator[Samus]:
        ends: list[Samus] = []
        for longest, techs in self._tiers(samus.context):
            patient = outcomes(techs, samus, dominates=dominates)
            for ready in patient:
                ends += self._survived(ready, longest, listing)
            if any(dominates(ready, samus) for ready in patient):
                # This much patience is free, so it covers the shorter fights too.
                break
        return listing.wanted(ends)

    def lacking(self, state: Samus) -> Tree:
        work = requirement_work()
        armouries = armed(state, self._weapons(state.context), work)
        firings = [self._firing(ready, usable) for ready, usable in armouries]
        time = min(quickest(health, weapons, work) for health, weapons in firings)
        if time == ENDLESS:
            dealt = max(
                self.ridley.hp
                * sum(each.damage * each.shots for each in weapons.values())
                // health
                for health, weapons in firings
            )
            damage = f"{self.ridley.hp} damage to Ridley (has {dealt})"
            return Shortfall(f"a charged beam or the ammo for {damage}")
        techs = next(
            techs for longest, techs in reversed(self._tiers(state.context)) if time <= longest
        )
        lacks = [lack for lack in [unmet(techs, state, dominates=dominates)] if lack is not None]
        cost, has = self._energy(state.context)(time), state.resources.total_energy
        if cost >= has or not lacks:
            seconds = f"{float(time * _stretch(state.context) / _SECOND):g} s"
            lacks.append(Shortfall(f"{cost + 1} energy to kill Ridley in {seconds} (has {has})"))
        return AllOf(lacks)

    def __str__(self) -> str:
        return "killing Ridley"

    def _tiers(self, context: Context) -> list[tuple[int, Tree]]:
        """Return each limit on her attacks' time with the techs that allow it, the longest first.

        Patience goes by good execution, so the attacks that she wastes do not count.
        """
        timed = (seconds * _SECOND // _handicap(context).aim for seconds in PATIENCE.values())
        limits = [*timed, ENDLESS]
        return [(limit, AllOf(self.patience[:n])) for n, limit in [*enumerate(limits)][::-1]]

    def _weapons(self, context: Context) -> Iterator[Weapon]:
        for weapon in damage_table(context.linked, self.ridley):
            if weapon.ammo is None:
                if "chargedbeam" in map(fold, weapon.categories):
                    yield weapon
            elif fold(weapon.name) == fold(weapon.ammo) and (
                self.power_bombs or weapon.ammo is not Ammo.POWER_BOMB
            ):
                yield weapon

    def _firing(self, samus: Samus, usable: list[Weapon]) -> tuple[int, Weapons]:
        """Return the damage to fire, and her Power Bombs, Supers, Missiles and strongest beam."""
        table = damage_table(samus.context.linked, self.ridley)
        scale = math.lcm(*(table[weapon].denominator for weapon in usable))
        aim = samus.context.settings.accuracy * _handicap(samus.context).aim
        health = math.ceil(self.ridley.hp * scale / aim)
        times = _BOTTOM_TIMES if self.stuck is Corner.BOTTOM else _USUAL_TIMES
        weapons = dict.fromkeys(times, Firing())
        for weapon in sorted(usable, key=table.__getitem__):
            ammo, price = weapon.ammo, weapon.ammo_per_shot
            shots = samus.resources.ammo(ammo) // price if ammo else ENDLESS
            weapons[ammo] = Firing(int(table[weapon] * scale), times[ammo], price, shots)
        # With no health he cannot be killed by damage, and no weapon is usable.
        return max(1, health), weapons

    def _energy(self, context: Context) -> Callable[[int], int]:
        """Return what a fight costs her, given the time that it takes an expert."""
        handicap, heat = _handicap(context), HAZARDS["heatFrames"]
        can_dodge = not context.loadout.held.isdisjoint(("Morph", "ScrewAttack"))
        contact = 0 if self.stuck else handicap.stray_damage + _CONTACT_A_SECOND * (not can_dodge)
        rate = contact * context.hit_damage(_UNIT_OF_CONTACT) * _stretch(context) / _SECOND
        frames, scale = (FRAMES_A_SECOND / (_SECOND * handicap.fire_rate)).as_integer_ratio()
        heated = not self.g_mode and heat.energy(1, context) > 0

        def energy(time: int) -> int:
            hits = -(-time * rate.numerator // rate.denominator)
            if not heated:
                return hits
            # The hazard applies the leniency itself.
            return hits + heat.energy(
                Fraction(time * frames + _HEAT_FRAMES_AFTER * scale, scale), context
            )

        return energy

    def _survived(self, samus: Samus, longest: int, listing: Listing) -> Iterator[Samus]:
        """Yield the state after each plan that she survives, but for some that another beats."""
        work = listing.work
        energy = functools.cache(self._energy(samus.context))
        for ready, usable in armed(samus, self._weapons(samus.context), work):
            work.spend(_STEPS_TO_SET_UP)
            has = ready.resources.total_energy
            limit = bisect.bisect_left(range(longest + 1), has, key=energy) - 1
            timeless = energy(0) == energy(longest)
            health, weapons = self._firing(ready, usable)
            for time, ammo in plans(
                health, weapons, limit, work, timeless=timeless, rough=listing.rough
            ):
                work.spend(_STEPS_A_PLAN)
                yield from ready.paying(ammo._replace(energy=energy(time)))


def _handicap(context: Context) -> Handicap:
    return handicap(context.skill, "Ridley")


def _stretch(context: Context) -> Fraction:
    """Return how many times longer than an expert this player takes over the same attacks."""
    return context.settings.leniency / _handicap(context).fire_rate
