"""All that is true of Samus apart from her resources, as the bits of one number."""

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple, TypeAlias

import attrs

from boss_scenarios.model.loadout import EXPANSIONS
from boss_scenarios.requirements.leaves import Element
from boss_scenarios.requirements.samus import Linked, Samus
from boss_scenarios.requirements.situation import SHINECHARGE_FRAMES

Facts: TypeAlias = int
"""Some facts, or a mask that picks some out."""

CHARGE = 0xFF
"""Holds 1 more than the frames left on a shinecharge, or 0 if she has none."""
CYCLE_FRAME = 1 << 8
CYCLE = (1 << 28) - CYCLE_FRAME
"""Counts the frames of a farm's cycle so far."""
FLASH_SUIT, BLUE_SUIT = 1 << 28, 1 << 29
SUITS = FLASH_SUIT | BLUE_SUIT
SUIT_USED = 1 << 30
"""She used up a glitched suit during this strat."""
GENEROUS = 1 << 31
"""Nothing that she gains closes a way."""
NEGATED = 1 << 32
"""In a generous search, this part of the requirement is under a `not`."""
FRAGILE = 1 << 33
"""Is never true. A rule reads it to say that having more of something may make it fail."""
FIGHTS = 1 << 34
"""Is never true either. A rule reads it to say that its price may take a plan for a kill."""


class NameBits(NamedTuple):
    """The facts that decide whether an item, a tech or a flag is met."""

    held: Facts
    optional: Facts = 0
    """She has it or lacks it, whichever suits her."""
    off: Facts = 0


class Bits:
    """Gives each fact about one data set its bit."""

    def __init__(self, linked: Linked) -> None:
        self._bits: dict[Hashable, Facts] = {}
        self.names = {tech: NameBits(self.bit(tech)) for tech in sorted(linked.techs)}
        self.off = self.of(("off", item) for item in sorted(linked.items))
        """The items that are switched off."""
        for name in sorted({*linked.items, *linked.flags, *EXPANSIONS, "Varia", "Gravity"}):
            off = self._bits.get(("off", name), 0)
            self.names[name] = NameBits(self.bit(name), self.bit(("optional", name)), off)
        self.changing = CHARGE | SUITS | SUIT_USED | self.off
        """The facts that paying a requirement can change."""

    def bit(self, fact: Hashable) -> Facts:
        """Return the bit of a name, or of any other fact."""
        if fact not in self._bits:
            self._bits[fact] = FIGHTS << 1 + len(self._bits)
        return self._bits[fact]

    def of(self, facts: Iterable[Hashable]) -> Facts:
        """Return the bits of some facts together."""
        together = 0
        for fact in facts:
            together |= self.bit(fact)
        return together


@attrs.frozen
class FactStep(Element):
    """A leaf that looks at the facts and changes them. They are the `situation` of its states."""

    need: Facts = 0
    forbid: Facts = 0
    lose: Facts = 0
    gain: Facts = 0

    @property
    def reads(self) -> Facts:
        """The facts that it may look at or change."""
        return self.need | self.forbid | self.lose | self.gain

    @property
    def gives(self) -> bool:
        return bool(self.gain or self.lose & ~SUITS)

    def after(self, facts: Facts) -> Facts | None:
        """Return the facts afterwards, or None if it is not met."""
        met = facts & (self.need | self.forbid) == self.need
        return facts & ~self.lose | self.gain if met else None

    def outcomes(self, state: Samus) -> Sequence[Samus]:
        after = self.after(state.situation)
        return () if after is None else (Samus(state.resources, state.context, after),)


SHINECHARGE = FactStep(lose=CHARGE | SUITS, gain=SHINECHARGE_FRAMES + 1)


@attrs.frozen(kw_only=True)
class SpendCharge(FactStep):
    """Frames of a shinecharge are spent, and some must be left to spare."""

    lose: Facts = CHARGE
    frames: int
    spare: int

    def after(self, facts: Facts) -> Facts | None:
        return facts - self.frames if (facts & CHARGE) - self.frames > self.spare else None


@attrs.frozen(kw_only=True)
class LengthenCycle(FactStep):
    """A farm's cycle takes some more frames."""

    frames: int

    @property
    def gives(self) -> bool:
        return True

    def after(self, facts: Facts) -> Facts:
        return facts & ~CYCLE | min(CYCLE, (facts & CYCLE) + self.frames * CYCLE_FRAME)
