"""The ways in which Samus can take on a boss, remembered from one loadout to the next.

Most scenarios ask only for names held and for ammo. Their weapons and variants then follow from
the few names that they mention, and are kept under those.
"""

import functools
from collections.abc import Iterable
from typing import NamedTuple

import attrs

from boss_scenarios.fights.search.knapsack import UNLIMITED, Weapons
from boss_scenarios.fights.shots import make_shots
from boss_scenarios.fights.variants import Encounter, Variant
from boss_scenarios.model.combatants import Enemy
from boss_scenarios.model.loadout import Settings
from boss_scenarios.model.resources import Resources
from boss_scenarios.model.skill import Skill, handicap
from boss_scenarios.requirements.leaves import deciding_names
from boss_scenarios.requirements.samus import Linked, Samus, Tree, dominates
from gamerules.requirements import outcomes, predicate

_MOST_KEPT = 16_384
_AMPLE_AMMO = Resources(missiles=UNLIMITED, supers=UNLIMITED, power_bombs=UNLIMITED)


class Approach(NamedTuple):
    """A variant of a scenario, and the weapons that Samus has in it."""

    encounter: Encounter
    variant: Variant
    weapons: Weapons


def approaches(
    boss: str, samus: Samus, allowed: frozenset[str] | None = None, *, ammo_drops: bool = False
) -> list[Approach]:
    """Return each approach in which Samus can attack.

    `allowed` names the weapons that may be used. `ammo_drops` turns that setting on.
    """
    settings = samus.context.settings
    if ammo_drops:
        settings = attrs.evolve(settings, ammo_drops=True)
    found = []
    for memo in _memos(samus.context.linked, boss, settings, samus.context.skill, allowed):
        found += memo.approaches(samus)
    return found


def scenario_applies(boss: Enemy, samus: Samus) -> bool:
    """Return whether Samus meets the `requires` of any scenario of an enemy."""
    linked = samus.context.linked
    return boss.name in linked.scenarios and any(
        outcomes(each.requires, samus, dominates=dominates) for each in linked.scenarios[boss.name]
    )


def costs_are_fixed(boss: Enemy, samus: Samus) -> bool:
    """Return whether each plan costs the same from any state that can afford it."""
    context = samus.context
    memos = _memos(context.linked, boss.name, context.settings, context.skill, None)
    return all(memo.by_names for memo in memos)


class _Memo:
    """What `Encounter.setups` has said, by the names that decided it."""

    def __init__(self, encounter: Encounter, suit_names: frozenset[str]) -> None:
        self.encounter = encounter
        linked, uses = encounter.linked, encounter.shots.values()
        trees = (linked.requires, *linked.windows, *linked.avoidances)
        self.by_names = all(tree.free for tree in uses) and all(
            deciding_names(tree) is not None for tree in (*trees, *uses)
        )
        self._weapon_names = _names(uses)
        self._names = suit_names | _names(trees) | self._weapon_names
        self._price_names = suit_names | _names(tree for tree in trees if not tree.free)
        self._conditions = [predicate(tree) for tree in trees if tree.free]
        self._priced = len(self._conditions) < len(trees)
        self._approaches: dict[frozenset[str], list[Approach]] = {}
        self._weapons: dict[frozenset[str], Weapons] = {}
        self._variants: dict[object, list[Variant]] = {}

    def approaches(self, samus: Samus) -> list[Approach]:
        if not self.by_names:
            return [
                approach
                for shots, variants in self.encounter.setups(samus)
                for approach in self._paired(Weapons(self.encounter.hp, shots), variants)
            ]
        if (found := self._approaches.get(key := self._names & samus.context.loadout.held)) is None:
            if len(self._approaches) >= _MOST_KEPT:
                self._approaches, self._weapons, self._variants = {}, {}, {}
            found = self._approaches[key] = self._with_ample_ammo(samus)
        if self._priced:
            return [each for each in found if samus.resources.covers(each.variant.paid)]
        return found

    def _with_ample_ammo(self, samus: Samus) -> list[Approach]:
        # Many sets of names give the same weapons, or meet the same conditions.
        encounter, held = self.encounter, samus.context.loadout.held
        if (weapons := self._weapons.get(names := self._weapon_names & held)) is None:
            weapons = self._weapons[names] = Weapons(encounter.hp, encounter.free_shots(samus))
        key = (self._price_names & held, *[met(samus) for met in self._conditions])
        if (variants := self._variants.get(key)) is None:
            rich = samus.having(samus.resources.plus(_AMPLE_AMMO))
            ready = outcomes(encounter.linked.requires, rich, dominates=dominates)
            variants = self._variants[key] = encounter.variants(rich, ready)
        return self._paired(weapons, variants)

    def _paired(self, weapons: Weapons, variants: list[Variant]) -> list[Approach]:
        return [Approach(self.encounter, each, weapons) for each in variants if each.window_percent]


@functools.lru_cache(maxsize=128)
def _memos(
    data: Linked, name: str, settings: Settings, skill: Skill | None, allowed: frozenset[str] | None
) -> list[_Memo]:
    boss, memos = data.bosses.find(name), []
    weapons = [weapon for weapon in data.weapons if allowed is None or weapon.name in allowed]
    for linked in data.scenarios.get(boss.name, ()):
        hp, shots = make_shots(boss, linked.scenario, weapons, settings.accuracy)
        uses = {shot: data.weapons[shot.weapon] for shot in shots}
        memos.append(
            _Memo(
                Encounter(boss, linked, settings, handicap(skill, boss.name), hp, uses),
                data.suit_names,
            )
        )
    return memos


def _names(trees: Iterable[Tree]) -> frozenset[str]:
    return frozenset[str]().union(*(deciding_names(tree) or () for tree in trees))
