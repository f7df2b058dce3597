"""A way through several bosses when they have too many plans to compare.

Each boss is asked for its best plan under a coarse grid of ammo allowances, and the stock is
shared out among those plans. Finer allowances are then tried around the chosen ones. The result
is played through by the rules, so it works, though it may not be the best. The same grid can
prove a loss: it bounds from below what any plan in a cell costs, and the cells that leave hope
are split until none does.
"""

import contextlib
import itertools
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import TypeAlias

from boss_scenarios.fights.search.plans import plan_work
from boss_scenarios.fights.search.sequences import (
    Outcome,
    best_outcome,
    costs_add_up,
    spent,
)
from boss_scenarios.fights.search.sharing import Offer, share
from boss_scenarios.limits import MAX_SERIES_STEPS
from boss_scenarios.model.combatants import Enemy
from boss_scenarios.model.resources import Ammo, Resources
from boss_scenarios.requirements.samus import Samus
from gamerules import LimitError
from gamerules.plumbing.budget import Budget, OutOfBudget

_Cell: TypeAlias = tuple[tuple[int, int], ...]
"""The least and the most of each ammo type."""

_FIRST_PARTS = 4
_MOST_SPLITS = 100
_STEPS_A_SAMPLE = 20_000
_STEPS_A_SHARING = 60_000
_FREE = Offer(Resources(), Fraction(0))


def workable_sequence(bosses: Sequence[Enemy], start: Samus) -> list[Outcome] | None:
    """Return outcomes that kill all the bosses, or None if it is proved that none do.

    If neither can be shown, raise `LimitError`.
    """
    has, work = start.resources, Budget(MAX_SERIES_STEPS)
    budget = has.pooled.minus(Resources(energy=1))
    samples = {boss: _Samples(boss, start, work) for boss in bosses}
    menus = [samples[boss] for boss in bosses]
    found = [_played(bosses, start, [Resources()] * len(bosses))]
    with contextlib.suppress(OutOfBudget):
        for each in samples.values():
            each.split(tuple((0, has.ammo(kind)) for kind in Ammo), _FIRST_PARTS)
        found += (_played(bosses, start, shares) for shares in _refined(menus, budget))
        if not any(found) and costs_add_up(bosses, start):
            if _ruled_out(menus, budget):
                return None
            found += (_played(bosses, start, shares) for shares in _refined(menus, budget))
    if not any(found):
        raise LimitError(
            f"no way through these bosses was found or ruled out within the limit of "
            f"{MAX_SERIES_STEPS:,} steps: ask about fewer at a time"
        )
    return min(filter(None, found), key=lambda way: spent(start, way[-1].left).rank)


class _Samples:
    """One boss's best plans under the allowances of ammo that have been tried."""

    def __init__(self, boss: Enemy, start: Samus, work: Budget) -> None:
        self._boss, self._start, self._work = boss, start, work
        self._tried: dict[Resources, Offer | None] = {}
        self.floors: dict[_Cell, Offer] = {}
        """For each cell, a cost that no plan whose ammo lies in it undercuts."""

    @property
    def offers(self) -> list[Offer]:
        """The distinct plans found so far."""
        return list(dict.fromkeys(filter(None, self._tried.values())))

    def best_within(self, allowance: Resources) -> Offer | None:
        """Return the best plan for this much ammo, or a free one if it is too hard to find."""
        self._work.spend(1 + len(self._tried) // 32)
        for larger, offer in self._tried.items():
            if larger.covers(allowance) and (not offer or allowance.covers(_ammo(offer.cost))):
                return offer
        keep, work = _ammo(self._start.resources).minus(allowance), Budget(_STEPS_A_SAMPLE)
        try:
            way = best_outcome(self._boss, self._start, work, keep)
        except OutOfBudget:
            return _FREE
        finally:
            self._work.spend(work.spent)
        self._tried[allowance] = offer = way and Offer(spent(self._start, way.left), way.frames)
        return offer

    def split(self, cell: _Cell, parts: int) -> None:
        """Replace a cell by smaller ones, leaving out those that hold no plan."""
        self.floors.pop(cell, None)
        for smaller in itertools.product(*(_stretches(*ends, parts) for ends in cell)):
            least, most = (_holding(*ends) for ends in zip(*smaller, strict=True))
            if offer := self.best_within(most):
                self.floors[smaller] = Offer(least._replace(energy=offer.cost.energy), Fraction(0))

    def try_around(self, centre: Resources, parts: int) -> None:
        """Try the allowances that are a part of her stock more or less than `centre`."""
        near = []
        for kind in Ammo:
            stock, used = self._start.resources.ammo(kind), centre.ammo(kind)
            step = max(1, stock // parts)
            near.append(sorted({min(stock, used + step), used, max(0, used - step)}, reverse=True))
        for allowance in itertools.product(*near):
            self.best_within(_holding(*allowance))


def _refined(menus: list[_Samples], budget: Resources) -> Iterator[list[Resources]]:
    """Yield what each boss is to spend, from ever finer samples."""
    # A sharing that costs too much energy is still a place to refine from.
    loose, parts = budget._replace(energy=2 * budget.energy), _FIRST_PARTS
    with contextlib.suppress(OutOfBudget):
        while shares := _shared([each.offers for each in menus], loose):
            yield shares
            if parts > max(map(budget.ammo, Ammo)):
                return
            parts *= 2
            for each, centre in zip(menus, shares, strict=True):
                each.try_around(centre, parts)


def _ruled_out(menus: list[_Samples], budget: Resources) -> bool:
    """Return whether even the floors of the cells come to more than the budget."""
    with contextlib.suppress(OutOfBudget):
        for _ in range(_MOST_SPLITS):
            floors = [list(each.floors.values()) for each in menus]
            if (picks := share(floors, budget, Budget(_STEPS_A_SHARING))) is None:
                return True
            cells = [list(each.floors)[at] for each, at in zip(menus, picks, strict=True)]
            for each, cell in zip(menus, cells, strict=True):
                each.split(cell, 2)
    return False


def _shared(menus: list[list[Offer]], budget: Resources) -> list[Resources]:
    picks = share(menus, budget, Budget(_STEPS_A_SHARING)) or ()
    return [menu[at].cost for menu, at in zip(menus, picks, strict=False)]


def _played(bosses: Sequence[Enemy], samus: Samus, shares: list[Resources]) -> list[Outcome] | None:
    """Give each boss in turn its best plan that leaves the later ones their shares of ammo."""
    outcomes = []
    with contextlib.suppress(OutOfBudget):
        for at, boss in enumerate(bosses):
            keep = _ammo(Resources(*map(sum, zip(*shares[at + 1 :], strict=True))))
            if (outcome := best_outcome(boss, samus, plan_work(), keep)) is None:
                return None
            outcomes.append(outcome)
            samus = outcome.left
        return outcomes
    return None


def _stretches(least: int, most: int, parts: int) -> list[tuple[int, int]]:
    """Cut a range into parts, the highest first. None at all stands apart from some."""
    tops = {least + (most - least) * part // parts for part in range(bool(least), parts + 1)}
    ends = [*sorted(tops, reverse=True), least - 1]
    return [(below + 1, top) for top, below in itertools.pairwise(ends)]


def _holding(missiles: int, supers: int, power_bombs: int) -> Resources:
    return Resources(missiles=missiles, supers=supers, power_bombs=power_bombs)


def _ammo(resources: Resources) -> Resources:
    return resources._replace(energy=0, reserve_energy=0)
