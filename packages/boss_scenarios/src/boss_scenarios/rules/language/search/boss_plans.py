"""A boss fought by its scenarios, inside a requirement.

A boss can be beaten in thousands of ways that leave different ammo, and what follows seldom needs
more than the best few. So only the plans within the inquiry's `slack` of the least energy are
listed. The rest are covered by stand-ins: states that are at least as good as any of them. If
the requirement's best outcome owes nothing to a stand-in, or it has none, the answer is exact.
If not, the caller asks again with more slack.
"""

import operator
from collections.abc import Iterator
from typing import TypeAlias

import attrs

from boss_scenarios.model.combatants import Enemy
from boss_scenarios.rules.fights import costs_are_fixed, states_after
from boss_scenarios.rules.inquiry import Inquiry
from boss_scenarios.rules.samus import Samus
from boss_scenarios.rules.work import Work

BEST_ONLY = -1
SLACKS = (BEST_ONLY, 0, 32, None)
"""The slacks to try, in turn. None lists every plan."""

_Cost: TypeAlias = tuple[int, ...]
"""Energy, Missiles, Supers and Power Bombs."""

_STEPS_A_SEARCH = 60
_STEPS_A_PLAN_STEP = 2
_STEPS_BEFORE_SHARING = 15_000


@attrs.frozen
class Bout:
    """A boss, the names of the weapons allowed, and whether ammo drops are turned on."""

    boss: Enemy
    allowed: frozenset[str]
    ammo_drops: bool

    def outcomes(self, samus: Samus, inquiry: Inquiry) -> Iterator[Samus]:
        """Yield the best plan's state, and then, if more are asked for, those of the others."""
        search = self._search(samus, inquiry)
        if (best := next(search, None)) is None:
            return
        yield best
        if not costs_are_fixed(self.boss, samus):
            yield from search
        elif any((cost := _cost(samus, best))[1:]):
            yield from filter(None, self._others(samus, cost, inquiry))

    def _others(self, samus: Samus, best: _Cost, inquiry: Inquiry) -> Iterator[Samus | None]:
        energy, _, supers, power_bombs = best
        most = samus.energy + samus.reserve_energy - 1
        if inquiry.slack is not None:
            most = min(most, energy + max(0, inquiry.slack))
        stand_in = samus._replace(context=attrs.evolve(samus.context, stand_in=True))
        yield stand_in.after(most + 1)
        if inquiry.slack == BEST_ONLY:
            # A plan of equal energy ranks lower, so it spends more of the first ammo that differs.
            yield stand_in.after(energy, power_bombs=power_bombs + 1)
            yield stand_in.after(energy, supers=supers + 1, power_bombs=power_bombs)
        else:
            costs = self._costs(samus, most, inquiry)
            inquiry.spend(len(costs))
            yield from (samus.after(*cost) for cost in costs if cost[0] <= most)

    def _costs(self, samus: Samus, most_energy: int, inquiry: Inquiry) -> list[_Cost]:
        """Return costs that include all that she can afford. If often asked, share one list."""
        if inquiry.searched[self] < _STEPS_BEFORE_SHARING:
            before = inquiry.steps_left
            costs = self._listed(samus._replace(energy=most_energy + 1, reserve_energy=0), inquiry)
            inquiry.searched[self] += before - inquiry.steps_left
            return costs
        if self not in inquiry.costs:
            full = Samus(*samus.context.loadout.capacity, samus.context)
            inquiry.costs[self] = self._listed(full, inquiry)
        return inquiry.costs[self]

    def _listed(self, samus: Samus, inquiry: Inquiry) -> list[_Cost]:
        return [_cost(samus, left) for left in self._search(samus, inquiry)]

    def _search(self, samus: Samus, inquiry: Inquiry) -> Iterator[Samus]:
        inquiry.spend(_STEPS_A_SEARCH)
        return states_after(
            self.boss,
            samus,
            allowed=self.allowed,
            ammo_drops=self.ammo_drops,
            work=_Shared(inquiry),
        )


class _Shared(Work):
    """A search for plans that draws on the work allowed to a requirement."""

    def __init__(self, inquiry: Inquiry) -> None:
        super().__init__()
        self._inquiry = inquiry

    def spend(self, steps: int = 1) -> None:
        self._inquiry.spend(_STEPS_A_PLAN_STEP * steps)


def _cost(before: Samus, after: Samus) -> _Cost:
    energy, reserve, *ammo = map(operator.sub, before[:5], after[:5])
    return energy + reserve, *ammo
