"""The `enemyKill` element: by scenario where one applies, and otherwise for ammo alone."""

import itertools
from collections import Counter
from collections.abc import Iterator

import attrs

from boss_scenarios.model.combatants import Enemy, Weapon
from boss_scenarios.model.resources import Ammo
from boss_scenarios.rules.fights import scenario_applies
from boss_scenarios.rules.inquiry import Inquiry
from boss_scenarios.rules.language.bouts import Bout
from boss_scenarios.rules.language.kills import Group, kill_groups
from boss_scenarios.rules.language.leaves import Shortfall
from boss_scenarios.rules.language.ranking import rank, undominated
from boss_scenarios.rules.language.weapons import armed, damage_table
from boss_scenarios.rules.samus import Samus, Tree
from gamerules.requirements import Leaf

_MOST_WEAPONS_NAMED = 8


@attrs.frozen
class EnemyKill(Leaf[Samus]):
    """Every enemy of every group dies."""

    groups: tuple[Group, ...]
    weapons: tuple[Weapon, ...]
    """Those that the element's lists allow."""
    farmable: frozenset[Ammo]
    bosses: frozenset[Enemy]
    """Those of the enemies that are bosses."""

    def outcomes(self, state: Samus) -> Iterator[Samus]:
        inquiry = state.context.inquiry or Inquiry()
        fought = self._fought(state, inquiry)
        groups = [tuple(enemy for enemy in group if enemy not in fought) for group in self.groups]
        start = _marked(state, [e.name for group in groups for e in group if e in self.bosses])
        states = iter([start])
        if any(groups):
            states = iter(kill_groups(groups, start, self.weapons, self.farmable, inquiry))
        for boss in itertools.chain(*self.groups):
            if boss in fought:
                states = self._fight(boss, undominated(list(states), inquiry), inquiry)
        return states

    def lacking(self, state: Samus) -> Tree:
        inquiry = state.context.inquiry or Inquiry()
        held = {weapon for _, usable in armed(state, self.weapons, inquiry) for weapon in usable}
        for enemy in dict.fromkeys(itertools.chain(*self.groups)):
            table = damage_table(state.context.linked, enemy)
            if held.isdisjoint(table):
                names = [weapon.name for weapon in self.weapons if weapon in table]
                if len(names) > _MOST_WEAPONS_NAMED:
                    names[_MOST_WEAPONS_NAMED:] = ["..."]
                return Shortfall(
                    f"a weapon to kill {enemy.name} ({', '.join(names) or 'none can'})"
                )
        means = "the energy and ammo" if self._fought(state, inquiry) else "the ammo"
        return Shortfall(f"{means} to kill {self._victims()}")

    def __str__(self) -> str:
        return f"killing {self._victims()}"

    def _victims(self) -> str:
        counts = Counter(enemy.name for enemy in itertools.chain(*self.groups))
        return ", ".join(name if n == 1 else f"{n} {name}" for name, n in counts.items())

    def _fought(self, samus: Samus, inquiry: Inquiry) -> set[Enemy]:
        inquiry.spend(10 + sum(map(len, self.groups)) + 10 * len(self.bosses))
        return {boss for boss in self.bosses if scenario_applies(boss, samus)}

    def _fight(self, boss: Enemy, states: list[Samus], inquiry: Inquiry) -> Iterator[Samus]:
        """Yield the states after a boss. Only the best is sought until more are asked for."""
        bout = Bout(boss, frozenset(weapon.name for weapon in self.weapons), bool(self.farmable))
        searches = [bout.outcomes(samus, inquiry) for samus in states]
        firsts = [first for search in searches if (first := next(search, None))]
        yield from sorted(firsts, key=rank, reverse=True)
        yield from itertools.chain(*searches)


def _marked(samus: Samus, bosses: list[str]) -> Samus:
    """Return Samus with a note that these bosses died with no scenario."""
    if not bosses:
        return samus
    unmodelled = tuple(dict.fromkeys((*samus.context.unmodelled, *bosses)))
    return samus._replace(context=attrs.evolve(samus.context, unmodelled=unmodelled))
