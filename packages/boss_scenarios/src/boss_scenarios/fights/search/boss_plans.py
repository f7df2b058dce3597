"""The plans of a boss that is fought by its scenarios, inside a requirement."""

import itertools
from collections.abc import Iterator

import attrs

from boss_scenarios.fights.search.approaches import costs_are_fixed
from boss_scenarios.fights.search.choices import states_after
from boss_scenarios.model.combatants import Enemy
from boss_scenarios.model.resources import Resources
from boss_scenarios.requirements.kills import BEST_ONLY, Listing
from boss_scenarios.requirements.ranking import rank, undominated
from boss_scenarios.requirements.samus import Samus
from gamerules.plumbing.budget import Budget

_STEPS_TO_SET_UP = 60
_STEPS_BEFORE_SHARING = 8_000


@attrs.frozen
class BossFight:
    """A boss, the names of the weapons allowed, and whether ammo drops are turned on."""

    boss: Enemy
    allowed: frozenset[str]
    ammo_drops: bool

    def ends(self, starts: list[Samus], listing: Listing) -> Iterator[Samus]:
        """Yield the best end from each start. The others are sought only if they are asked for."""
        searches = [self._from(samus, listing) for samus in undominated(starts, listing.work)]
        firsts = [first for search in searches if (first := next(search, None))]
        yield from sorted(firsts, key=rank, reverse=True)
        yield from itertools.chain(*searches)

    def _from(self, samus: Samus, listing: Listing) -> Iterator[Samus]:
        if not costs_are_fixed(self.boss, samus):
            yield from self._search(samus, listing.work)
            return
        if (self, samus) not in listing.best:
            listing.best[self, samus] = next(self._search(samus, listing.work), None)
        if best := listing.best[self, samus]:
            yield best
            if (cost := _cost(samus, best)).ammo_counts:
                yield from self._others(samus, cost, listing)

    def _others(self, samus: Samus, best: Resources, listing: Listing) -> Iterator[Samus]:
        most = samus.resources.total_energy - 1
        if listing.slack is not None:
            most = min(most, best.energy + max(0, listing.slack))
        bounds, costs = [Resources(most + 1)], []
        if listing.slack == BEST_ONLY:
            # A plan of equal energy ranks lower, so it spends more of the first ammo that differs.
            bounds.append(Resources(best.energy, power_bombs=best.power_bombs + 1))
            bounds.append(best._replace(missiles=0, supers=best.supers + 1))
        else:
            costs = self._costs(samus, most, listing)
            listing.work.spend(len(costs))
        yield from listing.leave_out([end for bound in bounds for end in samus.paying(bound)])
        yield from (end for cost in costs if cost.energy <= most for end in samus.paying(cost))

    def _costs(self, samus: Samus, most_energy: int, listing: Listing) -> list[Resources]:
        """Return costs that include all that she can afford. If often asked, share one list."""
        work = listing.work
        if listing.searched[self] < _STEPS_BEFORE_SHARING:
            before = work.spent
            frail = samus.resources._replace(energy=most_energy + 1, reserve_energy=0)
            costs = self._listed(samus.having(frail), work)
            listing.searched[self] += int(work.spent - before)
            return costs
        if (key := (self, samus.context)) not in listing.costs:
            listing.costs[key] = self._listed(samus.having(samus.context.capacity), work)
        return listing.costs[key]

    def _listed(self, samus: Samus, work: Budget) -> list[Resources]:
        return [_cost(samus, left) for left in self._search(samus, work)]

    def _search(self, samus: Samus, work: Budget) -> Iterator[Samus]:
        work.spend(_STEPS_TO_SET_UP)
        return states_after(
            self.boss, samus, allowed=self.allowed, ammo_drops=self.ammo_drops, work=work
        )


def _cost(before: Samus, after: Samus) -> Resources:
    return before.resources.minus(after.resources).pooled
