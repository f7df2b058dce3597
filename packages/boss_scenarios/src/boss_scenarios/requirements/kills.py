"""How many of the ways to win a fight are listed.

A boss can be beaten in thousands of ways that leave different ammo, and what follows seldom needs
more than the best few. So only the plans within some slack of the least energy are listed. To see
whether that lost anything, the requirement is tried again with bounds in place of the rest: states
that are at least as good as any of them. If that does no better, the answer is exact.
"""

import abc
import functools
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence

import attrs

from boss_scenarios.limits import MAX_REQUIREMENT_STEPS
from boss_scenarios.model.resources import AMMO_FIELD, Resources
from boss_scenarios.requirements.leaves import NEVER
from boss_scenarios.requirements.ranking import rank
from boss_scenarios.requirements.samus import Linked, Samus, Tree
from gamerules.plumbing.budget import Budget
from gamerules.requirements import Leaf

BEST_ONLY = -1
SLACKS = (BEST_ONLY, 0, 32, None)
"""The slacks to try, in turn."""


def requirement_work() -> Budget:
    """Return the work allowed to one requirement, in steps of about a microsecond."""
    return Budget(MAX_REQUIREMENT_STEPS, "a requirement")


@attrs.define(eq=False)
class Listing:
    """Which plans a search wants of each fight, and what it has found so far."""

    work: Budget = attrs.Factory(requirement_work)
    slack: int | None = None
    """How far above its least energy a plan may be. None lists all."""
    rough: bool = False
    """Whether a good plan will do for the best, where that is much quicker to find."""
    bounding: bool = False
    """Whether bounds take the place of the plans that are left out."""
    left_out: bool = False
    """Whether any plan may have been left out."""
    best: dict[Hashable, Samus | None] = attrs.Factory(dict)
    """The end of the best plan, for each fight and start."""
    searched: Counter[Hashable] = attrs.Factory(Counter)
    """The steps spent on listing the plans of each fight."""
    costs: dict[Hashable, list[Resources]] = attrs.Factory(dict)
    """Every plan's cost, for the fights on which many steps have been spent."""

    def leave_out(self, bounds: Sequence[Samus]) -> Sequence[Samus]:
        """Note that the plans below some bounds are left out, and return what takes their place."""
        self.left_out = self.left_out or bool(bounds)
        return bounds if self.bounding else ()

    def wanted(self, ends: list[Samus]) -> Iterator[Samus]:
        """Yield the best of a fight's ends, and then those of the others that are wanted."""
        if not ends:
            return
        yield (best := max(ends, key=rank))
        least = 0 if self.slack is None else best.resources.total_energy - max(0, self.slack)
        yield from (end for end in ends if end.resources.total_energy >= least)
        if far := [end.resources for end in ends if end.resources.total_energy < least]:
            yield from self.leave_out([best.having(Resources(*map(max, zip(*far, strict=True))))])


class Kill(Leaf[Samus]):
    """An element that can be paid in so many ways that a search must say which it wants."""

    __slots__ = ()

    @abc.abstractmethod
    def ends(self, samus: Samus, listing: Listing) -> Iterator[Samus]:
        """Yield the best state that it can leave, and then the others that are wanted."""

    def unmodelled(self, samus: Samus) -> list[str]:
        """Return the bosses that die with no scenario, so that the energy they take is unknown."""
        return []

    def for_free(self, linked: Linked) -> Tree:
        """Return what makes it cost nothing, as far as items and techs alone decide that."""
        return NEVER

    def some_ends(self, samus: Samus) -> Sequence[Samus]:
        """Return a few of the ends, which are remembered."""
        known, key = samus.context.kills, (self, samus.resources)
        if key not in known:
            known[key] = few_ends(samus.resources, functools.partial(self.good_end, samus))
        return [samus.having(end) for end in known[key]]

    def good_end(self, samus: Samus, kept: Resources) -> Resources | None:
        """Return what a good plan leaves if it may not touch what is `kept`."""
        start = samus.having(samus.resources.minus(kept))
        end = next(self.ends(start, Listing(slack=BEST_ONLY, rough=True)), None)
        return end and samus.context.capped(end.resources.plus(kept))

    def outcomes(self, state: Samus) -> Iterator[Samus]:
        return self.ends(state, Listing())


def few_ends(has: Resources, good_end: Callable[[Resources], Resources | None]) -> list[Resources]:
    """Return what a good plan leaves, and those that spare half or all of an ammo that it uses."""
    if (best := good_end(Resources())) is None:
        return []
    ends = [best]
    for field in AMMO_FIELD.values():
        held, left = getattr(has, field), getattr(best, field)
        for kept in sorted({held, (held + left + 1) // 2} - {left}):
            if (end := good_end(Resources(**{field: kept}))) is None:
                break
            ends.append(end)
    return ends
