"""Killing enemies at the cost of ammo alone, with weapons mixed freely."""

import math
import operator
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from boss_scenarios.model.combatants import Enemy, Weapon
from boss_scenarios.model.resources import Ammo
from boss_scenarios.rules.inquiry import Inquiry
from boss_scenarios.rules.language.ranking import undominated
from boss_scenarios.rules.language.weapons import armed, damage_table
from boss_scenarios.rules.samus import Samus

Group: TypeAlias = tuple[Enemy, ...]

_Stock: TypeAlias = tuple[int, ...]
"""Missiles, Supers and Power Bombs."""

_SLOTS = {ammo: slot for slot, ammo in enumerate(Ammo)}


class _Shot(NamedTuple):
    """One attack of a weapon that spends ammo, with its damage to each enemy of a group."""

    slot: int
    price: int
    hits_group: bool
    damages: tuple[int, ...]

    def beats(self, other: "_Shot") -> bool:
        return (
            self.slot == other.slot
            and self.price <= other.price
            and self.hits_group >= other.hits_group
            and all(map(operator.ge, self.damages, other.damages))
        )


def ammo_only_kills(enemy: Enemy, samus: Samus) -> Iterator[Samus]:
    """Yield the undominated states that killing one enemy can leave, the best first."""
    weapons = [weapon for weapon in samus.context.linked.weapons if not weapon.situational]
    return iter(kill_groups([(enemy,)], samus, weapons, (), samus.context.inquiry or Inquiry()))


def kill_groups(
    groups: Sequence[Group],
    samus: Samus,
    weapons: Sequence[Weapon],
    farmable: Collection[Ammo],
    inquiry: Inquiry,
) -> list[Samus]:
    """Return the undominated states that killing every enemy can leave, the best first."""
    ends: list[Samus] = []
    for ready, usable in armed(samus, weapons, inquiry):
        loaded = [weapon for weapon in usable if _has_a_shot(ready, weapon)]
        free = {weapon for weapon in loaded if weapon.ammo is None or weapon.ammo in farmable}
        hunt = _Hunt(ready, [weapon for weapon in loaded if weapon not in free], inquiry)
        states = [ready]
        for group in groups:
            inquiry.spend(5 * len(group))
            tables = ((enemy, damage_table(samus.context.linked, enemy)) for enemy in group)
            if living := [enemy for enemy, table in tables if free.isdisjoint(table)]:
                states = hunt.kill(living, states)
        ends += states
    return undominated(ends, inquiry)


def _has_a_shot(samus: Samus, weapon: Weapon) -> bool:
    return weapon.ammo is None or samus[2:5][_SLOTS[weapon.ammo]] >= weapon.ammo_per_shot


class _Hunt:
    """The search for the ammo that kills groups, in whole numbers."""

    def __init__(self, samus: Samus, weapons: list[Weapon], inquiry: Inquiry) -> None:
        self._samus = samus
        self._weapons = weapons
        self._inquiry = inquiry

    def kill(self, group: list[Enemy], states: list[Samus]) -> list[Samus]:
        """Return the undominated states after one group has died."""
        if not all(enemy.hp for enemy in group):
            return []
        healths, shots = self._aim(group)
        blasts = [shot for shot in shots if shot.hits_group]
        singles = [shot for shot in shots if not shot.hits_group]
        ends: list[Samus] = []
        for spent, left in self._blasted(blasts, healths, (0, 0, 0)):
            following = self._pay(states, [spent])
            for target, health in enumerate(left):
                if health > 0 and following:
                    costs = list(self._picked_off(singles, target, health, (0, 0, 0)))
                    following = self._pay(following, costs)
            ends += following
        return undominated(ends, self._inquiry)

    def _aim(self, group: list[Enemy]) -> tuple[list[int], list[_Shot]]:
        """Return the damage that must be fired at each enemy, and the shots that none beats."""
        self._inquiry.spend((3 * len(group) + len(self._weapons)) * (1 + len(self._weapons)))
        context = self._samus.context
        tables = [damage_table(context.linked, enemy) for enemy in group]
        damages = {weapon: [table.get(weapon, 0) for table in tables] for weapon in self._weapons}
        scale = math.lcm(*(damage.denominator for row in damages.values() for damage in row))
        shots: list[_Shot] = []
        for weapon, row in damages.items():
            if weapon.ammo and any(row):
                whole = tuple(int(damage * scale) for damage in row)
                shot = _Shot(_SLOTS[weapon.ammo], weapon.ammo_per_shot, weapon.hits_group, whole)
                if not any(other.beats(shot) for other in shots):
                    shots = [*(other for other in shots if not shot.beats(other)), shot]
        # The last shot is never counted out, only topped up, so it should be the most plentiful.
        shots.sort(key=lambda shot: -shot.slot)
        return [math.ceil(enemy.hp * scale / context.settings.accuracy) for enemy in group], shots

    def _blasted(
        self, blasts: list[_Shot], healths: list[int], spent: _Stock
    ) -> Iterator[tuple[_Stock, list[int]]]:
        """Yield each useful mix of attacks on the whole group, with the health that it leaves."""
        if not blasts:
            yield spent, healths
            return
        shot, *rest = blasts
        pairs = list(zip(healths, shot.damages, strict=True))
        useful = max(0, *(-(-health // damage) for health, damage in pairs if damage), 0)
        for attacks in range(min(useful, self._affordable(shot, spent)) + 1):
            self._inquiry.spend(5 + len(pairs))
            left = [health - attacks * damage for health, damage in pairs]
            yield from self._blasted(rest, left, _plus(spent, shot, attacks))

    def _picked_off(
        self, singles: list[_Shot], target: int, health: int, spent: _Stock
    ) -> Iterator[_Stock]:
        """Yield the cost of each affordable mix of attacks that finishes one enemy."""
        self._inquiry.spend(2 + len(singles))
        for index, shot in enumerate(singles):
            if damage := shot.damages[target]:
                enough, most = -(-health // damage), self._affordable(shot, spent)
                if enough <= most:
                    yield _plus(spent, shot, enough)
                if rest := singles[index + 1 :]:
                    for attacks in range(1, min(enough - 1, most) + 1):
                        left, paid = health - attacks * damage, _plus(spent, shot, attacks)
                        yield from self._picked_off(rest, target, left, paid)

    def _affordable(self, shot: _Shot, spent: _Stock) -> int:
        return (self._samus[2:5][shot.slot] - spent[shot.slot]) // shot.price

    def _pay(self, states: list[Samus], costs: list[_Stock]) -> list[Samus]:
        """Return the states after any one cost, with the most Missiles for the rest of the ammo."""
        self._inquiry.spend(len(states) * (4 + len(costs)) // 3)
        most: dict[tuple[int, int], int] = {}
        for _, _, missiles, supers, power_bombs, _ in states:
            for missile_cost, super_cost, bomb_cost in costs:
                if super_cost <= supers and bomb_cost <= power_bombs:
                    rest = supers - super_cost, power_bombs - bomb_cost
                    if missiles - missile_cost > most.get(rest, -1):
                        most[rest] = missiles - missile_cost
        energy, reserve, *_, context = self._samus
        return [Samus(energy, reserve, left, *rest, context) for rest, left in most.items()]


def _plus(spent: _Stock, shot: _Shot, attacks: int) -> _Stock:
    total = list(spent)
    total[shot.slot] += attacks * shot.price
    return tuple(total)
