"""The leaves that cost energy: hazards, hits from enemies and shinesparks."""

import math
from collections.abc import Collection, Iterable
from fractions import Fraction

import attrs

from boss_scenarios.model.combatants import Attack
from boss_scenarios.model.resources import Resources
from boss_scenarios.rules.language.leaves import Shortfall
from boss_scenarios.rules.samus import Context, Samus, Tree
from gamerules.requirements import Condition, Leaf

SHINESPARK_FLOOR = 29


@attrs.frozen
class Hazard:
    """The energy that one frame or hit takes with no suit, with Varia and with Gravity."""

    kind: str
    bare: Fraction = attrs.field(converter=Fraction)
    varia: Fraction = attrs.field(converter=Fraction)
    gravity: Fraction | None = attrs.field(converter=attrs.converters.optional(Fraction))
    """None if Gravity is ignored."""

    def rate(self, held: Collection[str]) -> Fraction:
        """Return the energy for each frame or hit."""
        if self.gravity is not None and "Gravity" in held:
            return self.gravity
        return self.varia if "Varia" in held else self.bare

    def energy(self, number: int | Fraction, context: Context) -> int:
        """Return the energy that a number of frames or hits takes."""
        lenient = self.kind.endswith("Frames") and not self.kind.startswith("simple")
        rate, factor = self.rate(context.loadout.held), context.settings.leniency if lenient else 1
        # In integers, since this runs for every state and fractions are ten times slower.
        above = number.numerator * rate.numerator * factor.numerator
        return -(-above // (number.denominator * rate.denominator * factor.denominator))


HAZARDS = {
    hazard.kind: hazard
    for hazard in (
        Hazard("heatFrames", "1/4", 0, 0),
        Hazard("simpleHeatFrames", "1/4", 0, 0),
        Hazard("gravitylessHeatFrames", "1/4", 0, None),
        Hazard("suitlessHeatFrames", "1/4", "1/4", "1/4"),
        Hazard("lavaFrames", "1/2", "1/4", 0),
        Hazard("gravitylessLavaFrames", "1/2", "1/4", None),
        Hazard("acidFrames", "3/2", "3/4", "3/8"),
        Hazard("gravitylessAcidFrames", "3/2", "3/4", None),
        Hazard("draygonElectricityFrames", 1, "1/2", "1/4"),
        Hazard("metroidFrames", "3/4", "3/8", "3/16"),
        Hazard("spikeHits", 60, 30, 15),
        Hazard("thornHits", 16, 8, 4),
        Hazard("hibashiHits", 30, 15, 7),
        Hazard("electricityHits", 30, 15, 7),
        Hazard("samusEaterCycles", 16, 8, 4),
    )
}


@attrs.frozen
class Exposure(Leaf[Samus]):
    """Samus survives a hazard, and then picks up energy, but no more than it took."""

    hazard: Hazard
    number: int
    healing: int = 0

    def outcomes(self, state: Samus) -> Iterable[Samus]:
        cost = self.hazard.energy(self.number, state.context)
        if (hurt := state.resources.after(Resources(cost))) is None:
            return ()
        healed = hurt.energy + min(self.healing, cost)
        regular = min(healed, state.context.loadout.capacity.energy)
        reserve = hurt.reserve_energy + healed - regular
        return (state.having(hurt._replace(energy=regular, reserve_energy=reserve)),)

    def lacking(self, state: Samus) -> Tree:
        return _short_of_energy(self, self.hazard.energy(self.number, state.context), state)

    def __str__(self) -> str:
        return f"{self.number} {self.hazard.kind}"


@attrs.frozen
class Harmless(Condition[Samus]):
    """A hazard takes no energy."""

    exposure: Exposure

    def holds(self, state: Samus) -> bool:
        return not self.exposure.hazard.energy(self.exposure.number, state.context)

    def __str__(self) -> str:
        return f"no harm from {self.exposure}"


@attrs.frozen
class EnemyDamage(Leaf[Samus]):
    """Samus survives some hits of one attack."""

    enemy: str
    attack: Attack
    hits: int

    def outcomes(self, state: Samus) -> Iterable[Samus]:
        return state.paying(Resources(self._energy(state)))

    def lacking(self, state: Samus) -> Tree:
        return _short_of_energy(self, self._energy(state), state)

    def _energy(self, samus: Samus) -> int:
        return self.hits * math.floor(self.attack.damage_to(samus.context.loadout.held))

    def __str__(self) -> str:
        return f"{self.hits} {self.attack.name} from {self.enemy}"


@attrs.frozen
class Shinespark(Leaf[Samus]):
    """A spark drains regular energy, and stops at the floor. It need not fly its excess frames."""

    frames: int
    excess_frames: int

    def outcomes(self, state: Samus) -> Iterable[Samus]:
        spare = max(0, state.resources.energy - SHINESPARK_FLOOR)
        if spare < self.frames - self.excess_frames:
            return ()
        return state.paying(Resources(min(spare, self.frames)))

    def lacking(self, state: Samus) -> Tree:
        needed = SHINESPARK_FLOOR + self.frames - self.excess_frames
        return Shortfall(f"{needed} RegularEnergy for {self} (has {state.resources.energy})")

    def __str__(self) -> str:
        return f"a shinespark of {self.frames} frames"


def _short_of_energy(cause: object, cost: int, samus: Samus) -> Tree:
    return Shortfall(f"{cost + 1} energy for {cause} (has {samus.resources.total_energy})")
