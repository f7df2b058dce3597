"""One loadout, skill and starting state, judging many requirements."""

import functools
from collections.abc import Sequence

from boss_scenarios.model.evaluation import Evaluation, Judge, Verdict
from boss_scenarios.model.loadout import Settings
from boss_scenarios.model.skill import Skill
from boss_scenarios.requirements.alone import bears_on_shinecharge
from boss_scenarios.requirements.compiler import Compiler
from boss_scenarios.requirements.facts import (
    CHARGE,
    SHINECHARGE,
    Bits,
    Facts,
    FactStep,
    SpendCharge,
)
from boss_scenarios.requirements.lacking import Wording, open_kinds
from boss_scenarios.requirements.prices import FREE, pay
from boss_scenarios.requirements.ranking import rank
from boss_scenarios.requirements.reading.reader import Reading
from boss_scenarios.requirements.reading.written import Trait
from boss_scenarios.requirements.samus import Context, Linked, Samus, Tree
from boss_scenarios.requirements.situation import Alone, Open, ShinechargeFrames, Skilled, Unless
from boss_scenarios.requirements.trial import Trial
from gamerules import LimitError
from gamerules.requirements.evaluation import Lacks

_MOST_WARNINGS = 100


class Player:
    """Judges requirements from one start, and keeps what it learns of the parts that they share."""

    def __init__(self, start: Samus) -> None:
        self.start = start._replace(situation=Alone())
        self._state = start.state
        self._lacks: dict[bool, Lacks[Samus]] = {False: {}, True: {}}
        self._wording = Wording()
        self._facts: tuple[Bits | None, Facts] = None, 0

    def meets(self, reading: Reading) -> bool:
        """Return whether a requirement is met, with the open elements failing."""
        ends = self._quick_ends(reading, hopeful=False, best=False)
        return bool(Trial(reading, self.start, None).best() if ends is None else ends)

    def evaluate(self, reading: Reading, judge: Judge | None, *, shared: bool) -> Evaluation:
        """Try with the open elements failing, and then with them met for free.

        If its parts are `shared` with other requirements, what they come to is worth keeping.
        """
        trial, quick = Trial(reading, self.start, judge), shared and judge is None

        def best(*, hopeful: bool) -> Samus | None:
            ends = self._quick_ends(reading, hopeful=hopeful, best=True) if quick else None
            return (
                trial.best(hopeful=hopeful) if ends is None else max(ends, key=rank, default=None)
            )

        left = best(hopeful=False)
        may_hope = Trait.OPEN in reading.traits if quick else trial.open_kinds
        hoped = best(hopeful=True) if may_hope and not left else None
        known = self._lacks[not hoped] if quick else {}
        lack = None if left else trial.lack(hopeful=not hoped, known=known)
        end = left or hoped
        return Evaluation(
            verdict=Verdict.MET if left else Verdict.UNDECIDED if hoped else Verdict.NOT_MET,
            start=self._state,
            left=left and left.state,
            left_at_best=hoped and hoped.state,
            lacking=() if lack is None else self._wording.words(lack),
            undecided=(open_kinds(lack) or trial.kinds_asked()) if hoped else (),
            unmodelled=end.situation.unmodelled if end else (),
            warnings=(*map(str, reading.warnings[:_MOST_WARNINGS]), *trial.warnings),
        )

    def _quick_ends(self, reading: Reading, *, hopeful: bool, best: bool) -> Sequence[Samus] | None:
        """Return the ends by a compiled rule, or None if only a trial can be sure.

        They include the `best`, if that is asked for, and are otherwise only some of them.
        """
        traits = reading.traits
        if Trait.MORE_MAY_HURT in traits or (best and Trait.BOSS_KILL in traits):
            return None
        context = self.start.context
        bits, compiler = _compiler(context.linked, context.settings, context.skill, hopeful)
        if self._facts[0] is not bits:
            self._facts = bits, bits.of(context.loadout.held)
        meaning = functools.partial(_meaning, context, hopeful)
        try:
            _, ways = compiler.rule(reading.tree, self._facts[1], meaning)
            # A rule tries only a few of the ways to kill.
            unsure = Trait.KILL in traits and ways and FREE not in ways.values()
            if unsure and best:
                return None
            ends = [end for price in ways.values() for end in pay(price, self.start)]
        except LimitError:
            return None
        return None if unsure and not ends else ends


@functools.lru_cache(maxsize=4)
def _compiler(
    linked: Linked, settings: Settings, skill: Skill | None, hopeful: bool
) -> tuple[Bits, Compiler]:
    bits = _compiler(linked, settings, skill, False)[0] if hopeful else Bits(linked)
    return bits, Compiler(linked, settings, skill, bits)


def _meaning(context: Context, hopeful: bool, leaf: Open | Unless) -> Tree:
    """Return what `pay_alone` makes of an open element, which is met if it is left `hopeful`."""
    assert isinstance(leaf, Open)
    skilled = Skilled(leaf, hopeful)
    if context.skill is None or not bears_on_shinecharge(leaf):
        return skilled
    if not isinstance(leaf, ShinechargeFrames):
        return skilled & SHINECHARGE
    spent = SpendCharge(frames=leaf.argument, spare=context.skill.shinecharge_leniency_frames)
    return spent | (FactStep(forbid=CHARGE) & skilled)
