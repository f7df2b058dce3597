"""The `ridleyKill` element, which prices that one fight by its length and reads no scenario."""

import bisect
import functools
import math
from collections.abc import Iterator
from fractions import Fraction

import attrs

from boss_scenarios.model.combatants import Attack, Enemy, Weapon
from boss_scenarios.model.resources import Ammo
from boss_scenarios.model.words import FRAMES_A_SECOND
from boss_scenarios.rules.language.hazards import HAZARDS
from boss_scenarios.rules.language.leaves import Shortfall
from boss_scenarios.rules.language.search.listing import Kill, Listing, requirement_work
from boss_scenarios.rules.language.search.ridley_plans import (
    ENDLESS,
    Firing,
    Weapons,
    plans,
    quickest,
)
from boss_scenarios.rules.language.weapons import armed, damage_table
from boss_scenarios.rules.samus import Context, Samus, Tree, dominates
from boss_scenarios.rules.work import Work
from gamerules.plumbing.names import Choice, fold
from gamerules.requirements import AllOf, outcomes, unmet

PATIENCE = {"canBePatient": 90, "canBeVeryPatient": 180, "canBeExtremelyPatient": 360}
"""Each tech is needed by a fight that lasts more than that many seconds."""

# Times are in hundredths of a second, which keeps them whole.
_SECOND = 100
_USUAL_TIMES = {Ammo.POWER_BOMB: 300, Ammo.SUPER: 50, Ammo.MISSILE: 34, None: 140}
_BOTTOM_TIMES = {Ammo.POWER_BOMB: 265, Ammo.SUPER: 34, Ammo.MISSILE: 17, None: 110}
_HEAT_FRAMES_AFTER = 960
_SECOND_OF_CONTACT = Attack("contact", 10)
_STEPS_TO_SET_UP = 300
_STEPS_A_PLAN = 3


class Corner(Choice):
    """Where Ridley is stuck."""

    TOP = "top"
    BOTTOM = "bottom"


@attrs.frozen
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
        for longest, techs in self._tiers():
            patient = outcomes(techs, samus, dominates=dominates)
            for ready in patient:
                ends += self._survived(ready, longest, listing.work)
            if any(dominates(ready, samus) for ready in patient):
                # This much patience is free, so it covers the shorter fights too.
                break
        return listing.wanted(ends)

    def lacking(self, state: Samus) -> Tree:
        work = requirement_work()
        time = min(
            quickest(*self._firing(ready, usable), work)
            for ready, usable in armed(state, self._weapons(state.context), work)
        )
        if time == ENDLESS:
            return Shortfall("a charged beam or the ammo to kill Ridley")
        techs = next(techs for longest, techs in reversed(self._tiers()) if time <= longest)
        lacks = [lack for lack in [unmet(techs, state, dominates=dominates)] if lack is not None]
        cost, has = self._energy(time, state.context), state.resources.total_energy
        if cost >= has or not lacks:
            seconds = f"{time / _SECOND:g} s"
            lacks.append(Shortfall(f"{cost + 1} energy to kill Ridley in {seconds} (has {has})"))
        return AllOf(lacks)

    def __str__(self) -> str:
        return "killing Ridley"

    def _tiers(self) -> list[tuple[int, Tree]]:
        """Return each time limit with the techs that allow it, the longest first."""
        limits = [*(seconds * _SECOND for seconds in PATIENCE.values()), ENDLESS]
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
        health = math.ceil(self.ridley.hp * scale / samus.context.settings.accuracy)
        times = _BOTTOM_TIMES if self.stuck is Corner.BOTTOM else _USUAL_TIMES
        weapons = dict.fromkeys(times, Firing())
        for weapon in sorted(usable, key=table.__getitem__):
            ammo, price = weapon.ammo, weapon.ammo_per_shot
            shots = samus.resources.ammo(ammo) // price if ammo else ENDLESS
            weapons[ammo] = Firing(int(table[weapon] * scale), times[ammo], price, shots)
        # With no health he cannot be killed by damage, and no weapon is usable.
        return max(1, health), weapons

    def _energy(self, time: int, context: Context) -> int:
        held, energy = context.loadout.held, 0
        if not self.g_mode:
            frames = Fraction(time * FRAMES_A_SECOND + _HEAT_FRAMES_AFTER * _SECOND, _SECOND)
            energy += HAZARDS["heatFrames"].energy(frames, context)
        if not self.stuck and held.isdisjoint(("Morph", "ScrewAttack")):
            rate = _SECOND_OF_CONTACT.damage_to(held)
            energy += -(-time * rate.numerator // (_SECOND * rate.denominator))
        return energy

    def _survived(self, samus: Samus, longest: int, work: Work) -> Iterator[Samus]:
        """Yield the state after each plan that she survives, but for some that another beats."""
        energy = functools.cache(functools.partial(self._energy, context=samus.context))
        for ready, usable in armed(samus, self._weapons(samus.context), work):
            work.spend(_STEPS_TO_SET_UP)
            has = ready.resources.total_energy
            limit = bisect.bisect_left(range(longest + 1), has, key=energy) - 1
            timeless = energy(0) == energy(longest)
            for time, ammo in plans(*self._firing(ready, usable), limit, timeless, work):
                work.spend(_STEPS_A_PLAN)
                yield from ready.paying(ammo._replace(energy=energy(time)))
