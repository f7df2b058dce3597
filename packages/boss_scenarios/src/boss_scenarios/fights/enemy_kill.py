"""The `enemyKill` element: by scenario where one applies, and otherwise for ammo alone."""

import bisect
import functools
import itertools
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any, cast

import attrs

from boss_scenarios.fights.search.ammo_kills import Group, kill_groups
from boss_scenarios.fights.search.approaches import scenario_applies
from boss_scenarios.fights.search.boss_plans import BossFight
from boss_scenarios.fights.weapons import armed, damage_table, weapons_at_hand
from boss_scenarios.limits import MAX_TANKS
from boss_scenarios.model.combatants import Enemy, Weapon
from boss_scenarios.model.resources import AMMO_FIELD, Ammo, Resources
from boss_scenarios.requirements.kills import Kill, Listing, few_ends, requirement_work
from boss_scenarios.requirements.leaves import NEVER, Shortfall
from boss_scenarios.requirements.samus import Linked, Samus, Tree
from gamerules.requirements import AllOf, AnyOf

_MOST_WEAPONS_NAMED = 8
_MOST_AMMO_TRIED = 512
_STEPS_A_BOSS = 10


@attrs.frozen(cache_hash=True)
class EnemyKill(Kill):
    """Every enemy of every group dies."""

    groups: tuple[Group, ...]
    weapons: tuple[Weapon, ...]
    """Those that the element's lists allow."""
    farmable: frozenset[Ammo]
    bosses: frozenset[Enemy]
    """Those of the enemies that are bosses."""

    def ends(self, samus: Samus, listing: Listing) -> Iterator[Samus]:
        listing.work.spend(len(self.victims) + _STEPS_A_BOSS * (1 + len(self.bosses)))
        fought = self._fought(samus)
        groups = [tuple(enemy for enemy in group if enemy not in fought) for group in self.groups]
        states = iter([samus])
        if any(groups):
            states = iter(kill_groups(groups, samus, self.weapons, self.farmable, listing.work))
        for boss in self.victims:
            if boss in fought:
                allowed = frozenset(weapon.name for weapon in self.weapons)
                states = BossFight(boss, allowed, bool(self.farmable)).ends(list(states), listing)
        return states

    def for_free(self, linked: Linked) -> Tree:
        if self.bosses:
            return NEVER
        uses = {w: linked.weapons[w] for w in self.weapons if w.ammo is None}
        tables = [damage_table(linked, enemy) for enemy in dict.fromkeys(self.victims)]
        return AllOf(
            AnyOf(use for weapon, use in uses.items() if weapon in table and use.free)
            for table in tables
        )

    def some_ends(self, samus: Samus) -> Sequence[Samus]:
        context = samus.context
        if self.bosses or (usable := weapons_at_hand(context)) is None:
            return super().some_ends(samus)
        # It takes ammo alone, and what she has beyond the most that it can take makes no odds.
        usable &= _harmful(self, context.linked)
        most, known = _ammo_costs(self, context.linked, context.settings.accuracy, usable)
        stock = Resources(*map(min, samus.resources, most))
        if stock not in known:
            ends = [end.resources for end in self.outcomes(Samus(stock, context))]
            few = few_ends(stock, lambda kept: next((e for e in ends if e.covers(kept)), None))
            known[stock] = [stock.minus(end) for end in few]
        return [end for cost in known[stock] for end in samus.paying(cost)]

    def unmodelled(self, samus: Samus) -> list[str]:
        fought = self._fought(samus)
        return [e.name for e in self.victims if e in self.bosses and e not in fought]

    def lacking(self, state: Samus) -> Tree:
        armouries = armed(state, self.weapons, requirement_work())
        held = {weapon for _, usable in armouries for weapon in usable}
        for enemy in dict.fromkeys(self.victims):
            table = damage_table(state.context.linked, enemy)
            if held.isdisjoint(table):
                names = [weapon.name for weapon in self.weapons if weapon in table]
                if len(names) > _MOST_WEAPONS_NAMED:
                    names[_MOST_WEAPONS_NAMED:] = ["..."]
                return Shortfall(
                    f"a weapon to kill {enemy.name} ({', '.join(names) or 'none can'})"
                )
        if self.bosses and (needs := self._needs(state)):
            return AnyOf(needs)
        means = "the energy and ammo" if self._fought(state) else "the ammo"
        return Shortfall(f"{means} to kill {self._named()}")

    @functools.cached_property
    def victims(self) -> tuple[Enemy, ...]:
        """The enemies of all the groups, in order."""
        return tuple(itertools.chain(*self.groups))

    def __str__(self) -> str:
        return f"killing {self._named()}"

    def _needs(self, samus: Samus) -> list[Tree]:
        """Return the energy that the kill takes or, if none is enough, each ammo that would do."""
        has, loadout = samus.resources, samus.context.loadout

        def energy_taken(**ammo: int) -> int | None:
            more = attrs.evolve(loadout, energy_tanks=MAX_TANKS, **cast("dict[str, Any]", ammo))
            full = has._replace(energy=more.capacity.energy, **ammo)
            end = self.good_end(Samus(full, attrs.evolve(samus.context, loadout=more)), Resources())
            return None if end is None else full.total_energy - end.total_energy

        def energy_need(taken: int) -> list[Tree]:
            words = f"{taken + 1} energy to kill {self._named()} (has {has.total_energy})"
            return [Shortfall(words)] if taken >= has.total_energy else []

        def ammo_need(ammo: Ammo) -> Iterator[Tree]:
            def enough(count: int) -> bool:
                return energy_taken(**{AMMO_FIELD[ammo]: count}) is not None

            if enough(_MOST_AMMO_TRIED):
                least = bisect.bisect_left(range(_MOST_AMMO_TRIED), True, key=enough)
                words = f"{least} {ammo} to kill {self._named()} (has {has.ammo(ammo)})"
                taken = energy_taken(**{AMMO_FIELD[ammo]: least})
                yield AllOf([Shortfall(words), *energy_need(taken or 0)])

        if (taken := energy_taken()) is not None:
            return energy_need(taken)
        return [need for ammo in Ammo for need in ammo_need(ammo)]

    def _named(self) -> str:
        counts = Counter(enemy.name for enemy in self.victims)
        return ", ".join(name if n == 1 else f"{n} {name}" for name, n in counts.items())

    def _fought(self, samus: Samus) -> set[Enemy]:
        return {boss for boss in self.bosses if scenario_applies(boss, samus)}


@functools.lru_cache(maxsize=4096)
def _harmful(kill: EnemyKill, linked: Linked) -> frozenset[Weapon]:
    """Return the weapons that a kill allows and that hurt any of its enemies."""
    tables = (damage_table(linked, enemy) for enemy in kill.victims)
    return frozenset(itertools.chain(*tables)).intersection(kill.weapons)


@functools.lru_cache(maxsize=4096)
def _ammo_costs(
    kill: EnemyKill, linked: Linked, accuracy: Fraction, usable: frozenset[Weapon]
) -> tuple[Resources, dict[Resources, list[Resources]]]:
    """Return the most of each ammo that a kill can take, and a table for its costs by her stock."""
    most = dict.fromkeys(AMMO_FIELD.values(), 0)
    for enemy, count in Counter(kill.victims).items():
        for weapon, damage in damage_table(linked, enemy).items():
            if weapon.ammo and weapon in usable:
                shots = math.ceil(enemy.hp / (damage * accuracy))
                most[AMMO_FIELD[weapon.ammo]] += count * shots * weapon.ammo_per_shot
    return Resources(energy=1, **most), {}
