"""One loadout, skill and starting state, judging many requirements."""

import functools
from collections.abc import Sequence

from boss_scenarios.model.evaluation import Evaluation, Judge, Verdict
from boss_scenarios.requirements.alone import bears_on_shinecharge, pay_alone, pruned_alone
from boss_scenarios.requirements.compiler import Rule, Specialiser
from boss_scenarios.requirements.kills import requirement_work
from boss_scenarios.requirements.lacking import Wording, open_kinds
from boss_scenarios.requirements.leaves import Flag
from boss_scenarios.requirements.ranking import rank
from boss_scenarios.requirements.reading.reader import Reading
from boss_scenarios.requirements.reading.written import Trait
from boss_scenarios.requirements.samus import Samus
from boss_scenarios.requirements.situation import Alone, Open
from boss_scenarios.requirements.trial import Trial
from gamerules import LimitError
from gamerules.requirements.evaluation import Lacks

_MOST_WARNINGS = 100
_MOST_REMEMBERED = 100_000


class Player:
    """Judges requirements from one start, and keeps what it learns of the parts that they share."""

    def __init__(self, start: Samus) -> None:
        self.start = start._replace(situation=Alone())
        self._state = start.state
        self._work = requirement_work()
        self._forget()

    def _forget(self) -> None:
        self._asked = 0
        self._specialisers: dict[bool, Specialiser] = {}
        self._lacks: dict[bool, Lacks[Samus]] = {False: {}, True: {}}
        self._wording = Wording()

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
        """Return the ends by a specialised rule, or None if only a trial can be sure.

        They include the `best`, if that is asked for, and are otherwise only some of them.
        """
        traits = reading.traits
        if Trait.MORE_MAY_HURT in traits or (best and Trait.BOSS_KILL in traits):
            return None
        self._asked += 1
        if self._asked > _MOST_REMEMBERED:
            self._forget()
        if hopeful not in self._specialisers:
            decide = functools.partial(self._decide, hopeful)
            self._specialisers[hopeful] = Specialiser(self.start.context, decide, prune=self._prune)
        self._work = requirement_work()
        try:
            if isinstance(rule := self._specialisers[hopeful].rule(reading.tree), bool):
                return (self.start,) if rule else ()
            # A rule tries only a few of the ways to kill.
            if Trait.KILL in traits:
                return None if best else rule(self.start) or None
            return rule(self.start)
        except LimitError:
            return None

    def _decide(self, hopeful: bool, leaf: Open | Flag) -> Rule:
        if isinstance(leaf, Flag):
            return leaf.settle(self.start.context)
        if self.start.context.skill is None or not bears_on_shinecharge(leaf):
            return leaf.known(self.start.context) or hopeful

        def pay(samus: Samus) -> Sequence[Samus]:
            ends = pay_alone(leaf, samus)
            return ((samus,) if hopeful else ()) if ends is None else ends

        return pay

    def _prune(self, states: list[Samus]) -> list[Samus]:
        return pruned_alone(states, self._work)
