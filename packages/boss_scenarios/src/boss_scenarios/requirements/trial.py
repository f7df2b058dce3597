"""The search for the best way to pay one requirement from one state."""

from collections.abc import Iterable

from boss_scenarios.limits import MAX_REQUIREMENT_STEPS
from boss_scenarios.model.evaluation import Judge
from boss_scenarios.model.loadout import State
from boss_scenarios.requirements.alone import pay_alone, pruned_alone
from boss_scenarios.requirements.kills import SLACKS, Kill, Listing, requirement_work
from boss_scenarios.requirements.ranking import rank, undominated
from boss_scenarios.requirements.reading.reader import Reading
from boss_scenarios.requirements.reading.written import Trait
from boss_scenarios.requirements.samus import Samus, Tree, dominates
from boss_scenarios.requirements.situation import Alone, Open, Unless
from gamerules import LimitError
from gamerules.requirements import Leaf, best_outcome, first_outcome, outcomes
from gamerules.requirements.evaluation import Lacks, Walk

_NOT_THE_BEST = "there are too many ways to compare: the state left is that of the first that works"
_STEPS_TO_ASK = 10


class Trial:
    """One requirement and one start, under one limit on work."""

    def __init__(self, reading: Reading, start: Samus, judge: Judge | None) -> None:
        self.open_kinds: dict[str, None] = {}
        """The kinds of the open elements that were come upon and that no judge decided."""
        self.warnings: list[str] = []
        self._tree = reading.tree
        self._start = Samus(start.resources, start.context, Alone())
        self._judge = judge
        self._answers: dict[tuple[Open, Samus], bool | State | None] = {}
        self._hopeful = False
        self._listing = Listing()
        # A bound says nothing if having more can fail.
        self._slacks = (None,) if Trait.MORE_MAY_HURT in reading.traits else SLACKS

    def every(self) -> list[Samus]:
        """Return every undominated outcome, with the open elements failing."""
        ends = outcomes(self._tree, self._start, prune=self._prune, pay=self._pay)
        return undominated(list(ends), requirement_work())

    def best(self, *, hopeful: bool = False) -> Samus | None:
        """Return the best outcome or, if comparing them all is past the limit, the first.

        Open elements fail, or are met for free if it is `hopeful`.
        """
        self._hopeful, listing = hopeful, self._listing
        try:
            for listing.slack in self._slacks:
                listing.left_out = False
                end = self._best(bounding=False)
                bound = self._best(bounding=True) if listing.left_out else None
                if bound is None or (end and rank(end) >= rank(bound)):
                    break
        except LimitError:
            if self.warnings:
                raise
            self.warnings.append(_NOT_THE_BEST)
            listing.slack, listing.work.spent = None, MAX_REQUIREMENT_STEPS * 3 // 4
            listing.bounding = False
            return first_outcome(self._tree, self._start, dominates=dominates, pay=self._pay)
        return end

    def lack(self, *, hopeful: bool, known: Lacks[Samus]) -> Tree | None:
        """Return the part of the requirement that fails, using and adding to what is `known`."""
        self._hopeful, self._listing.bounding = hopeful, False
        return Walk(None, self._prune, self._pay).unmet(self._tree, [self._start], known)

    def kinds_asked(self) -> tuple[str, ...]:
        """Return the kinds of all the open elements that paying it can come upon."""
        if not self.open_kinds:
            self.best(hopeful=True)
        return tuple(self.open_kinds)

    def _best(self, *, bounding: bool) -> Samus | None:
        self._listing.bounding = bounding
        return best_outcome(self._tree, self._start, key=_merit, prune=self._prune, pay=self._pay)

    def _prune(self, states: list[Samus]) -> list[Samus]:
        return pruned_alone(states, self._listing.work)

    def _pay(self, leaf: Leaf[Samus], samus: Samus) -> Iterable[Samus]:
        if isinstance(leaf, Kill):
            bosses = tuple(dict.fromkeys((*samus.situation.unmodelled, *leaf.unmodelled(samus))))
            noted = samus._replace(situation=samus.situation._replace(unmodelled=bosses))
            return leaf.ends(noted, self._listing)
        if isinstance(leaf, Open):
            ends = pay_alone(leaf, samus)
            return self._ask(leaf, samus) if ends is None else ends
        return self._unless(leaf, samus) if isinstance(leaf, Unless) else leaf.outcomes(samus)

    def _unless(self, leaf: Unless, samus: Samus) -> Iterable[Samus]:
        # To hope that it is met is to hope that what it rules out is not.
        self._hopeful = not self._hopeful
        try:
            ruled_out = first_outcome(leaf.part, samus, pay=self._pay)
        finally:
            self._hopeful = not self._hopeful
        return () if ruled_out else (samus,)

    def _ask(self, leaf: Open, samus: Samus) -> Iterable[Samus]:
        self._listing.work.spend(_STEPS_TO_ASK if self._judge else 1)
        if self._judge and not self._listing.bounding:
            self._answers[leaf, samus] = self._judge(leaf.kind, leaf.argument, samus.state)
        elif self._judge and (leaf, samus) not in self._answers:
            # A judge is shown real states only. The most that it could do is to refill everything.
            return (samus.having(samus.context.capacity),)
        match self._answers[leaf, samus] if self._judge else None:
            case None:
                self.open_kinds[leaf.kind] = None
                return (samus,) if self._hopeful else ()
            case bool(met):
                return (samus,) if met else ()
            case State() as left:
                samus.context.loadout.check(left)
                return (samus.having(samus.context.capped(left.resources)),)
            case answer:
                raise TypeError(f"a judge returns True, False, a State or None, not {answer!r}")


def _merit(samus: Samus) -> tuple[int, ...]:
    return *rank(samus), -len(samus.situation.unmodelled)
