"""The leaves that cost energy: hazards, hits from enemies, shinesparks and auto reserves."""

import functools
import math
from collections.abc import Sequence
from fractions import Fraction

import attrs

from boss_scenarios.model.combatants import Attack
from boss_scenarios.model.resources import Resources
from boss_scenarios.requirements.leaves import Element, Fact, Settled, Shortfall
from boss_scenarios.requirements.reserves import (
    SHINESPARK_FLOOR,
    after_hits,
    after_spark,
    refills_in_flight,
)
from boss_scenarios.requirements.samus import Context, Linked, Samus, Tree


@attrs.frozen(eq=False)
class Hazard:
    """The energy that one frame or hit takes with no, partial and full damage reduction."""

    kind: str
    bare: Fraction = attrs.field(converter=Fraction)
    partial: Fraction = attrs.field(converter=Fraction)
    full: Fraction = attrs.field(converter=Fraction)
    immunity: str | None = None
    """The helper with which it does nothing."""

    def rate(self, context: Context) -> Fraction:
        """Return the energy for each frame or hit."""
        if self.kind.startswith("gravityless"):
            context = context.without("Gravity")
        if self.immunity and context.meets(self.immunity):
            return _NOTHING
        if not self.immunity and context.meets("h_fullEnemyDamageReduction"):
            return self.full
        return self.partial if context.meets("h_partialEnemyDamageReduction") else self.bare

    def energy(self, number: int | Fraction, context: Context) -> int:
        """Return the energy that a number of frames or hits takes."""
        if (rate := context.rates.get(self.kind)) is None:
            lenient = self.kind.endswith("Frames") and not self.kind.startswith("simple")
            exact = self.rate(context) * (context.settings.leniency if lenient else 1)
            rate = context.rates[self.kind] = exact.as_integer_ratio()
        # In integers, since this runs for every state and fractions are ten times slower.
        return -(-number.numerator * rate[0] // (number.denominator * rate[1]))


_NOTHING = Fraction(0)
_STEADY_DRAIN = "rainbow"
"""The attack that the data lists as one hit, but that goes on draining after auto reserves."""

HAZARDS = {
    hazard.kind: hazard
    for hazard in (
        Hazard("heatFrames", "1/4", "1/4", "1/4", "h_heatProof"),
        Hazard("simpleHeatFrames", "1/4", "1/4", "1/4", "h_heatProof"),
        Hazard("gravitylessHeatFrames", "1/4", "1/4", "1/4", "h_heatProof"),
        Hazard("suitlessHeatFrames", "1/4", "1/4", "1/4"),
        Hazard("lavaFrames", "1/2", "1/4", "1/4", "h_lavaProof"),
        Hazard("gravitylessLavaFrames", "1/2", "1/4", "1/4", "h_lavaProof"),
        Hazard("acidFrames", "3/2", "3/4", "3/8"),
        Hazard("gravitylessAcidFrames", "3/2", "3/4", "3/8"),
        Hazard("draygonElectricityFrames", 1, "1/2", "1/4"),
        Hazard("metroidFrames", "3/4", "3/8", "3/16"),
        Hazard("samusEaterFrames", "1/10", "1/20", "1/40"),
        Hazard("spikeHits", 60, 30, 15),
        Hazard("thornHits", 16, 8, 4),
        Hazard("hibashiHits", 30, 15, 7),
        Hazard("electricityHits", 30, 15, 7),
        Hazard("samusEaterCycles", 16, 8, 4),
    )
}


class _Damage(Element):
    """An element whose cost follows the rules of damage."""

    __slots__ = ()

    def names(self, linked: Linked) -> frozenset[str]:
        return linked.damage_names


@attrs.frozen
class Exposure(_Damage):
    """Samus survives a hazard, and then picks up energy, but no more than it took."""

    hazard: Hazard
    number: int
    healing: int = 0

    def settle(self, context: Context) -> Settled:
        cost = self.hazard.energy(self.number, context)
        return self.outcomes if cost and self.healing else Resources(cost)

    def outcomes(self, state: Samus) -> Sequence[Samus]:
        cost = self.hazard.energy(self.number, state.context)
        if (hurt := state.resources.after(Resources(cost))) is None:
            return ()
        if self.healing:
            healed = hurt.energy + min(self.healing, cost)
            regular = min(healed, state.context.capacity.energy)
            hurt = hurt._replace(
                energy=regular, reserve_energy=hurt.reserve_energy + healed - regular
            )
        return (state.having(hurt),)

    def lacking(self, state: Samus) -> Tree:
        return _short_of_energy(self, self.hazard.energy(self.number, state.context), state)

    def __str__(self) -> str:
        return f"{self.number} {self.hazard.kind}"


@attrs.frozen
class Harmless(Fact, _Damage):
    """A hazard takes no energy."""

    exposure: Exposure

    def settle(self, context: Context) -> bool:
        return not self.exposure.hazard.energy(self.exposure.number, context)

    def __str__(self) -> str:
        return f"no harm from {self.exposure}"


@attrs.frozen
class EnemyDamage(_Damage):
    """Samus survives some hits of one attack."""

    enemy: str
    attack: Attack
    hits: int

    def names(self, linked: Linked) -> frozenset[str]:
        return linked.damage_names | {"ReserveTank"}

    def settle(self, context: Context) -> Settled:
        damage, hits, capacity = self._damage(context), self.hits, context.capacity
        if not capacity.reserve_energy or not damage * hits:
            return Resources(damage * hits)
        if damage < capacity.energy and context.meets("canManageReserves"):
            return Resources(damage * hits)
        return functools.partial(self._survived, damage)

    def outcomes(self, state: Samus) -> Sequence[Samus]:
        return self._survived(self._damage(state.context), state)

    def lacking(self, state: Samus) -> Tree:
        cost = self.hits * self._damage(state.context)
        if cost >= state.resources.total_energy:
            return _short_of_energy(self, cost, state)
        return _short_of_tech(f"{cost + 1} RegularEnergy for {self}", state)

    def _survived(self, damage: int, samus: Samus) -> Sequence[Samus]:
        has = samus.resources
        if self.attack.name == _STEADY_DRAIN and damage * self.hits >= has.total_energy:
            return ()
        return _left(samus, after_hits(has, damage, self.hits, samus.context))

    def _damage(self, context: Context) -> int:
        return math.floor(context.hit_damage(self.attack))

    def __str__(self) -> str:
        return f"{self.hits} {self.attack.name} from {self.enemy}"


@attrs.frozen
class Shinespark(_Damage):
    """A spark drains regular energy, and stops at the floor. It need not fly its excess frames."""

    frames: int
    excess_frames: int

    def settle(self, context: Context) -> Settled:
        return self.outcomes if context.meets("h_ShinesparksCostEnergy") else True

    def outcomes(self, state: Samus) -> Sequence[Samus]:
        if not state.context.meets("h_ShinesparksCostEnergy"):
            return (state,)
        needed = self.frames - self.excess_frames
        return _left(state, after_spark(state.resources, self.frames, needed, state.context))

    def lacking(self, state: Samus) -> Tree:
        frames, has = self.frames - self.excess_frames, state.resources
        needed = SHINESPARK_FLOOR + frames
        if has.reserve_energy and refills_in_flight(frames, state.context):
            return Shortfall(f"{needed} energy for {self} (has {has.total_energy})")
        if has.total_energy >= needed:
            return _short_of_tech(f"{needed} RegularEnergy for {self}", state)
        return Shortfall(f"{needed} RegularEnergy for {self} (has {has.energy})")

    def __str__(self) -> str:
        return f"a shinespark of {self.frames} frames"


@attrs.frozen
class AutoReserves(_Damage):
    """Her energy runs out and the reserves replace it. She first drains any above the most."""

    most: int
    heat: Hazard | None
    """What she suffers meanwhile, for a frame for each unit moved."""

    @property
    def gives(self) -> bool:
        return True

    def outcomes(self, state: Samus) -> Sequence[Samus]:
        has = state.resources
        if not (moved := min(has.reserve_energy, self.most, state.context.capacity.energy)):
            return ()
        burnt = self.heat.energy(moved, state.context) if self.heat else 0
        return state.having(has._replace(energy=moved, reserve_energy=0)).paying(Resources(burnt))

    def __str__(self) -> str:
        return "the reserve energy to set off auto reserves"


def _left(samus: Samus, resources: Resources | None) -> Sequence[Samus]:
    return () if resources is None else (samus.having(resources),)


def _short_of_energy(cause: object, cost: int, samus: Samus) -> Tree:
    return Shortfall(f"{cost + 1} energy for {cause} (has {samus.resources.total_energy})")


def _short_of_tech(energy: str, samus: Samus) -> Tree:
    """Return the lack of a Samus whose reserves would pay, if the player could use them."""
    tech = "canPauseAbuse" if samus.context.meets("canManageReserves") else "canManageReserves"
    return Shortfall(f"{energy} (has {samus.resources.energy})") | Shortfall(tech)
