"""The ways in which Samus can take on a boss, remembered from one loadout to the next.

Most scenarios ask only for names held and for ammo. Their weapons and variants then follow from
the few names that they mention, and are kept under those.
"""

import functools
from collections.abc import Iterable
from typing import NamedTuple, TypeVar

import attrs

from boss_scenarios.model.combatants import Enemy
from boss_scenarios.model.loadout import Settings
from boss_scenarios.rules.fights.search.knapsack import UNLIMITED, Weapons
from boss_scenarios.rules.fights.shots import make_shots
from boss_scenarios.rules.fights.variants import Encounter, Variant
from boss_scenarios.rules.language.leaves import deciding_names
from boss_scenarios.rules.samus import Linked, Samus, Tree, dominates
from gamerules.requirements import outcomes, predicate

K = TypeVar("K")
V = TypeVar("V")

_MOST_KEPT = 16_384
_SUITS = frozenset({"Varia", "Gravity"})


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
    return [
        Approach(memo.encounter, variant, weapons)
        for memo in _memos(samus.context.linked, boss, settings, allowed)
        for weapons, variants in memo.setups(samus)
        for variant in variants
        if variant.window_percent
    ]


def scenario_applies(boss: Enemy, samus: Samus) -> bool:
    """Return whether Samus meets the `requires` of any scenario of an enemy."""
    linked, settings = samus.context.linked, samus.context.settings
    return boss.name in linked.scenarios and any(
        memo.setups(samus) for memo in _memos(linked, boss.name, settings, None)
    )


def costs_are_fixed(boss: Enemy, samus: Samus) -> bool:
    """Return whether each plan costs the same from any state that can afford it."""
    memos = _memos(samus.context.linked, boss.name, samus.context.settings, None)
    return all(memo.by_names for memo in memos)


class _Memo:
    """What `Encounter.setups` has said, by the names that decided it."""

    def __init__(self, encounter: Encounter) -> None:
        self.encounter = encounter
        linked, uses = encounter.linked, encounter.shots.values()
        trees = (linked.requires, *linked.windows, *linked.avoidances)
        self.by_names = all(tree.free for tree in uses) and all(
            deciding_names(tree) is not None for tree in (*trees, *uses)
        )
        self._weapon_names = _names(uses)
        self._variant_names = _SUITS | _names(trees)
        self._price_names = _SUITS | _names(tree for tree in trees if not tree.free)
        self._conditions = [predicate(tree) for tree in trees if tree.free]
        self._priced = len(self._conditions) < len(trees)
        self._weapons: dict[frozenset[str], Weapons] = {}
        self._variants: dict[object, list[Variant]] = {}

    def setups(self, samus: Samus) -> list[tuple[Weapons, list[Variant]]]:
        encounter, held = self.encounter, samus.context.loadout.held
        if not self.by_names:
            return [(Weapons(encounter.hp, shots), each) for shots, each in encounter.setups(samus)]
        if (variants := self._variants.get(key := self._variant_names & held)) is None:
            variants = _keep(self._variants, key, self._with_ample_ammo(samus))
        if self._priced:
            has = samus.resources
            variants = [variant for variant in variants if has.covers(variant.paid)]
        if not variants:
            return []
        if (weapons := self._weapons.get(key := self._weapon_names & held)) is None:
            weapons = _keep(self._weapons, key, Weapons(encounter.hp, encounter.free_shots(samus)))
        return [(weapons, variants)]

    def _with_ample_ammo(self, samus: Samus) -> list[Variant]:
        # Many sets of names meet the same conditions, and can share their variants.
        held = samus.context.loadout.held
        key = (self._price_names & held, *[met(samus) for met in self._conditions])
        if (variants := self._variants.get(key)) is None:
            ample = {"missiles": UNLIMITED, "supers": UNLIMITED, "power_bombs": UNLIMITED}
            rich = samus.having(samus.resources._replace(**ample))
            ready = outcomes(self.encounter.linked.requires, rich, dominates=dominates)
            variants = _keep(self._variants, key, self.encounter.variants(rich, ready))
        return variants


@functools.lru_cache(maxsize=128)
def _memos(
    data: Linked, name: str, settings: Settings, allowed: frozenset[str] | None
) -> list[_Memo]:
    boss, memos = data.bosses.find(name), []
    weapons = [weapon for weapon in data.weapons if allowed is None or weapon.name in allowed]
    for linked in data.scenarios.get(boss.name, ()):
        hp, shots = make_shots(boss, linked.scenario, weapons, settings.accuracy)
        uses = {shot: data.weapons[shot.weapon] for shot in shots}
        memos.append(_Memo(Encounter(boss, linked, settings, hp, uses)))
    return memos


def _names(trees: Iterable[Tree]) -> frozenset[str]:
    return frozenset[str]().union(*(deciding_names(tree) or () for tree in trees))


def _keep(kept: dict[K, V], key: K, value: V) -> V:
    if len(kept) >= _MOST_KEPT:
        kept.clear()
    kept[key] = value
    return value
