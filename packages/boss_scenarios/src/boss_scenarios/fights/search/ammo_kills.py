"""Killing enemies at the cost of ammo alone, with weapons mixed freely."""

import math
import operator
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from boss_scenarios.fights.weapons import armed, damage_table
from boss_scenarios.model.combatants import Enemy, Weapon
from boss_scenarios.model.resources import AMMO_FIELD, Ammo, Resources
from boss_scenarios.requirements.kills import requirement_work
from boss_scenarios.requirements.ranking import undominated
from boss_scenarios.requirements.samus import Samus
from gamerules.plumbing.budget import Budget

Group: TypeAlias = tuple[Enemy, ...]


class _Shot(NamedTuple):
    """One attack of a weapon that spends ammo, with its damage to each enemy of a group."""

    ammo: Ammo
    price: int
    hits_group: bool
    damages: tuple[int, ...]

    def beats(self, other: "_Shot") -> bool:
        return (
            self.ammo is other.ammo
            and self.price <= other.price
            and self.hits_group >= other.hits_group
            and all(map(operator.ge, self.damages, other.damages))
        )


def ammo_only_kills(enemy: Enemy, samus: Samus, work: Budget | None = None) -> list[Samus]:
    """Return the undominated states that killing one enemy can leave, the best first."""
    weapons = [weapon for weapon in samus.context.linked.weapons if not weapon.situational]
    return kill_groups([(enemy,)], samus, weapons, (), work or requirement_work())


def kill_groups(
    groups: Sequence[Group],
    samus: Samus,
    weapons: Sequence[Weapon],
    farmable: Collection[Ammo],
    work: Budget,
) -> list[Samus]:
    """Return the undominated states that killing every enemy can leave, the best first."""
    ends: list[Samus] = []
    for ready, usable in armed(samus, weapons, work):
        loaded = [weapon for weapon in usable if _has_a_shot(ready, weapon)]
        free = {weapon for weapon in loaded if weapon.ammo is None or weapon.ammo in farmable}
        search = _AmmoSearch(ready, [weapon for weapon in loaded if weapon not in free], work)
        states = [ready]
        for group in groups:
            work.spend(5 * len(group))
            tables = ((enemy, damage_table(samus.context.linked, enemy)) for enemy in group)
            if living := [enemy for enemy, table in tables if free.isdisjoint(table)]:
                states = search.kill(living, states)
        ends += states
    return undominated(ends, work)


def _has_a_shot(samus: Samus, weapon: Weapon) -> bool:
    return weapon.ammo is None or samus.resources.ammo(weapon.ammo) >= weapon.ammo_per_shot


class _AmmoSearch:
    """The search for the ammo that kills groups, in whole numbers."""

    def __init__(self, samus: Samus, weapons: list[Weapon], work: Budget) -> None:
        self._samus = samus
        self._weapons = weapons
        self._work = work

    def kill(self, group: list[Enemy], states: list[Samus]) -> list[Samus]:
        """Return the undominated states after one group has died."""
        if not all(enemy.hp for enemy in group):
            return []
        healths, shots = self._aim(group)
        blasts = [shot for shot in shots if shot.hits_group]
        singles = [shot for shot in shots if not shot.hits_group]
        ends: list[Samus] = []
        for spent, left in self._blasted(blasts, healths, Resources()):
            following = self._pay(states, [spent])
            for target, health in enumerate(left):
                if health > 0 and following:
                    costs = list(self._picked_off(singles, target, health, Resources()))
                    following = self._pay(following, costs)
            ends += following
        return undominated(ends, self._work)

    def _aim(self, group: list[Enemy]) -> tuple[list[int], list[_Shot]]:
        """Return the damage that must be fired at each enemy, and the shots that none beats."""
        self._work.spend((3 * len(group) + len(self._weapons)) * (1 + len(self._weapons)))
        context = self._samus.context
        tables = [damage_table(context.linked, enemy) for enemy in group]
        damages = {weapon: [table.get(weapon, 0) for table in tables] for weapon in self._weapons}
        scale = math.lcm(*(damage.denominator for row in damages.values() for damage in row))
        shots: list[_Shot] = []
        for weapon, row in damages.items():
            if weapon.ammo and any(row):
                whole = tuple(int(damage * scale) for damage in row)
                shot = _Shot(weapon.ammo, weapon.ammo_per_shot, weapon.hits_group, whole)
                if not any(other.beats(shot) for other in shots):
                    shots = [*(other for other in shots if not shot.beats(other)), shot]
        # The last shot is never counted out, only topped up, so it should be the most plentiful.
        shots.sort(key=lambda shot: -list(Ammo).index(shot.ammo))
        return [math.ceil(enemy.hp * scale / context.settings.accuracy) for enemy in group], shots

    def _blasted(
        self, blasts: list[_Shot], healths: list[int], spent: Resources
    ) -> Iterator[tuple[Resources, list[int]]]:
        """Yield each useful mix of attacks on the whole group, with the health that it leaves."""
        if not blasts:
            yield spent, healths
            return
        shot, *rest = blasts
        pairs = list(zip(healths, shot.damages, strict=True))
        useful = max(0, *(-(-health // damage) for health, damage in pairs if damage), 0)
        for attacks in range(min(useful, self._affordable(shot, spent)) + 1):
            self._work.spend(5 + len(pairs))
            left = [health - attacks * damage for health, damage in pairs]
            yield from self._blasted(rest, left, _plus(spent, shot, attacks))

    def _picked_off(
        self, singles: list[_Shot], target: int, health: int, spent: Resources
    ) -> Iterator[Resources]:
        """Yield the cost of each affordable mix of attacks that finishes one enemy."""
        self._work.spend(2 + len(singles))
        for index, shot in enumerate(singles):
            if damage := shot.damages[target]:
                enough, most = -(-health // damage), self._affordable(shot, spent)
                if enough <= most:
                    yield _plus(spent, shot, enough)
                if rest := singles[index + 1 :]:
                    for attacks in range(1, min(enough - 1, most) + 1):
                        left, paid = health - attacks * damage, _plus(spent, shot, attacks)
                        yield from self._picked_off(rest, target, left, paid)

    def _affordable(self, shot: _Shot, spent: Resources) -> int:
        return (self._samus.resources.ammo(shot.ammo) - spent.ammo(shot.ammo)) // shot.price

    def _pay(self, states: list[Samus], costs: list[Resources]) -> list[Samus]:
        """Return the states after any one cost, with the most Missiles for the rest of the ammo."""
        self._work.spend(len(states) * (4 + len(costs)) // 3)
        most: dict[tuple[int, int], int] = {}
        for samus in states:
            has = samus.resources
            for cost in costs:
                if cost.supers <= has.supers and cost.power_bombs <= has.power_bombs:
                    rest = has.supers - cost.supers, has.power_bombs - cost.power_bombs
                    if has.missiles - cost.missiles > most.get(rest, -1):
                        most[rest] = has.missiles - cost.missiles
        start = self._samus.resources
        return [
            self._samus.having(Resources(start.energy, start.reserve_energy, missiles, *rest))
            for rest, missiles in most.items()
        ]


def _plus(spent: Resources, shot: _Shot, attacks: int) -> Resources:
    return spent._replace(**{AMMO_FIELD[shot.ammo]: spent.ammo(shot.ammo) + attacks * shot.price})
