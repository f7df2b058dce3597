"""The `ridleyKill` element, which prices that one fight by its length and reads no scenario."""

import bisect
import functools
import math
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

import attrs

from boss_scenarios.model.combatants import Attack, Enemy, Weapon
from boss_scenarios.model.resources import Ammo
from boss_scenarios.model.words import FRAMES_A_SECOND
from boss_scenarios.rules.inquiry import Inquiry
from boss_scenarios.rules.language.hazards import HAZARDS
from boss_scenarios.rules.language.leaves import Shortfall
from boss_scenarios.rules.language.ranking import rank
from boss_scenarios.rules.language.weapons import armed, damage_table
from boss_scenarios.rules.samus import Context, Samus, Tree, dominates
from gamerules.plumbing.names import Choice, fold
from gamerules.requirements import AllOf, Leaf, outcomes, unmet

PATIENCE = {"canBePatient": 90, "canBeVeryPatient": 180, "canBeExtremelyPatient": 360}
"""Each tech is needed by a fight that lasts more than that many seconds."""

# Times are in hundredths of a second, which keeps them whole.
_SECOND = 100
_ENDLESS = 10**18
_USUAL_TIMES = {Ammo.POWER_BOMB: 300, Ammo.SUPER: 50, Ammo.MISSILE: 34, None: 140}
_BOTTOM_TIMES = {Ammo.POWER_BOMB: 265, Ammo.SUPER: 34, Ammo.MISSILE: 17, None: 110}
_HEAT_FRAMES_AFTER = 960
_SECOND_OF_CONTACT = Attack("contact", 10)


class Corner(Choice):
    """Where Ridley is stuck."""

    TOP = "top"
    BOTTOM = "bottom"


class _Gun(NamedTuple):
    damage: int
    time: int
    price: int
    shots: int


_NO_GUN = _Gun(damage=1, time=0, price=0, shots=0)


@attrs.frozen
class RidleyKill(Leaf[Samus]):
    """Ridley dies to some mix of Supers, Missiles, one charged beam and Power Bombs."""

    ridley: Enemy
    patience: tuple[Tree, ...]
    """The techs of `PATIENCE`."""
    power_bombs: bool
    g_mode: bool
    stuck: Corner | None

    def outcomes(self, state: Samus) -> Iterator[Samus]:
        inquiry = state.context.inquiry or Inquiry()
        ends: list[Samus] = []
        for longest, techs in self._tiers():
            patient = outcomes(techs, state, dominates=dominates)
            for ready in patient:
                ends += self._ends(ready, longest, inquiry)
            if any(dominates(ready, state) for ready in patient):
                # This much patience is free, so it covers the shorter fights too.
                break
        if ends:
            yield (best := max(ends, key=rank))
            yield from ends if inquiry.slack is None else _near(best, ends, inquiry.slack)

    def lacking(self, state: Samus) -> Tree:
        inquiry = state.context.inquiry or Inquiry()
        quickest = min(
            (
                _quickest(*self._guns(ready, usable), inquiry)
                for ready, usable in armed(state, self._weapons(state.context), inquiry)
            ),
        )
        if quickest == _ENDLESS:
            return Shortfall("a charged beam or the ammo to kill Ridley")
        techs = next(techs for longest, techs in reversed(self._tiers()) if quickest <= longest)
        lacks = [lack for lack in [unmet(techs, state, dominates=dominates)] if lack is not None]
        cost, has = self._energy(quickest, state.context), state.energy + state.reserve_energy
        if cost >= has or not lacks:
            seconds = f"{quickest / _SECOND:g} s"
            lacks.append(Shortfall(f"{cost + 1} energy to kill Ridley in {seconds} (has {has})"))
        return AllOf(lacks)

    def __str__(self) -> str:
        return "killing Ridley"

    def _tiers(self) -> list[tuple[int, Tree]]:
        """Return each time limit with the techs that allow it, the longest first."""
        limits = [*(seconds * _SECOND for seconds in PATIENCE.values()), _ENDLESS]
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

    def _guns(self, samus: Samus, usable: list[Weapon]) -> tuple[int, list[_Gun]]:
        """Return the damage to fire, and her Power Bombs, Supers, Missiles and strongest beam."""
        table = damage_table(samus.context.linked, self.ridley)
        scale = math.lcm(*(table[weapon].denominator for weapon in usable))
        health = math.ceil(self.ridley.hp * scale / samus.context.settings.accuracy)
        times = _BOTTOM_TIMES if self.stuck is Corner.BOTTOM else _USUAL_TIMES
        stocks = dict(zip(Ammo, samus[2:5], strict=True))
        guns = dict.fromkeys(times, _NO_GUN)
        for weapon in sorted(usable, key=table.__getitem__):
            ammo, price = weapon.ammo, weapon.ammo_per_shot
            shots = stocks[ammo] // price if ammo else _ENDLESS
            guns[ammo] = _Gun(int(table[weapon] * scale), times[ammo], price, shots)
        # With no health he cannot be killed by damage, and has no guns to try.
        return max(1, health), list(guns.values())

    def _energy(self, time: int, context: Context) -> int:
        held, energy = context.loadout.held, 0
        if not self.g_mode:
            frames = Fraction(time * FRAMES_A_SECOND + _HEAT_FRAMES_AFTER * _SECOND, _SECOND)
            energy += HAZARDS["heatFrames"].energy(frames, context)
        if not self.stuck and held.isdisjoint(("Morph", "ScrewAttack")):
            rate = _SECOND_OF_CONTACT.damage_to(held)
            energy += -(-time * rate.numerator // (_SECOND * rate.denominator))
        return energy

    def _ends(self, samus: Samus, longest: int, inquiry: Inquiry) -> Iterator[Samus]:
        """Yield the state after each plan that she survives, but for some that another beats."""
        energy = functools.cache(functools.partial(self._energy, context=samus.context))
        for ready, usable in armed(samus, self._weapons(samus.context), inquiry):
            inquiry.spend(300)
            has = ready.energy + ready.reserve_energy
            limit = bisect.bisect_left(range(longest + 1), has, key=energy) - 1
            timeless = energy(0) == energy(longest)
            health, guns = self._guns(ready, usable)
            bomb, super_missile, missile, _ = guns
            for time, bombs, supers, missiles in _plans(health, guns, limit, timeless, inquiry):
                inquiry.spend(3)
                ammo = missiles * missile.price, supers * super_missile.price, bombs * bomb.price
                if left := ready.after(energy(time), *ammo):
                    yield left


def _near(best: Samus, ends: list[Samus], slack: int) -> list[Samus]:
    """Return the states within `slack` of the best one's energy, and a stand-in for the rest."""
    least = best.energy + best.reserve_energy - max(0, slack)
    near = [end for end in ends if end.energy + end.reserve_energy >= least]
    if far := [end[:5] for end in ends if end.energy + end.reserve_energy < least]:
        context = attrs.evolve(best.context, stand_in=True)
        near.append(Samus._make((*map(max, zip(*far, strict=True)), context)))
    return near


def _quickest(health: int, guns: list[_Gun], inquiry: Inquiry) -> int:
    plans = _plans(health, guns, _ENDLESS, False, inquiry)
    return min((time for time, *_ in plans), default=_ENDLESS)


def _plans(
    health: int, guns: list[_Gun], limit: int, timeless: bool, inquiry: Inquiry
) -> Iterator[tuple[int, int, int, int]]:
    """Yield the time, Power Bombs, Supers and Missiles of plans that kill within a time limit.

    If it is `timeless`, a quicker plan is no better, so only the fewest Missiles are sought.
    """
    bomb, super_missile, missile, beam = guns
    for bombs in range(_useful(bomb, health) + 1):
        after_bombs = health - bombs * bomb.damage
        for supers in range(_useful(super_missile, after_bombs) + 1):
            inquiry.spend(2)
            left = max(0, after_bombs - supers * super_missile.damage)
            spent = bombs * bomb.time + supers * super_missile.time
            for time, missiles in _finishes(left, missile, beam, limit - spent, inquiry):
                yield spent + time, bombs, supers, missiles
                if timeless:
                    break


def _finishes(
    health: int, missile: _Gun, beam: _Gun, limit: int, inquiry: Inquiry
) -> Iterator[tuple[int, int]]:
    """Yield the time and Missiles of each finish that is quicker than all with fewer Missiles."""
    enough = -(-health // missile.damage)
    if not beam.shots:
        if enough <= missile.shots and enough * missile.time <= limit:
            yield enough * missile.time, enough
        return
    # Were beam shots divisible, a finish would overrun the limit by `overrun - missiles * saving`,
    # in units of time / beam.damage. Whole shots are no quicker, so this bounds the search.
    saving = missile.damage * beam.time - missile.time * beam.damage
    overrun = health * beam.time - limit * beam.damage
    fewest = max(0, min(enough, -(-overrun // saving))) if saving > 0 else 0
    for missiles in range(fewest, _useful(missile, health) + 1):
        inquiry.spend(1)
        shots = max(0, -((missiles * missile.damage - health) // beam.damage))
        if (time := missiles * missile.time + shots * beam.time) <= limit:
            yield time, missiles
            limit = time - 1
        elif saving <= 0 and health * beam.time - limit * beam.damage > missiles * saving:
            return


def _useful(gun: _Gun, health: int) -> int:
    """Return the most attacks that are both held and of use."""
    return max(0, min(gun.shots, -(-health // gun.damage)))
