"""A scenario made ready for questions: its guns and variants, worked out once where they can be."""

import functools
import itertools
from collections.abc import Iterator
from typing import TypeAlias, TypeVar

from boss_scenarios.model.combatants import Enemy
from boss_scenarios.model.loadout import Settings
from boss_scenarios.rules.fights.guns import UNLIMITED, Armoury, Gun, make_guns
from boss_scenarios.rules.fights.variants import Variant, check_variant_count, make_variants
from boss_scenarios.rules.language.leaves import NEVER, deciding_names
from boss_scenarios.rules.samus import Linked, LinkedScenario, Samus, Tree, dominates
from gamerules.requirements import AllOf, AnyOf, Named, describe, outcomes, predicate

K = TypeVar("K")
V = TypeVar("V")

Setup: TypeAlias = tuple[Armoury, list[Variant]]
"""Guns, and the variants in which they may be used."""

_MOST_KEPT = 16_384
_SUITS = frozenset({"Varia", "Gravity"})


class Front:
    """One scenario under one choice of settings.

    Most scenarios ask only for names held and for ammo. Their guns and variants then follow from
    the few names that they mention, and are kept under those.
    """

    def __init__(
        self,
        data: Linked,
        boss: Enemy,
        linked: LinkedScenario,
        settings: Settings,
        allowed: frozenset[str] | None,
    ) -> None:
        self.boss = boss
        self.linked = linked
        self.settings = settings
        weapons = (weapon for weapon in data.weapons if allowed is None or weapon.name in allowed)
        self._hp, guns = make_guns(boss, linked.scenario, weapons, settings.accuracy)
        self._guns = [(gun, data.weapons[gun.weapon]) for gun in guns]
        self._tests = [(gun, predicate(tree)) for gun, tree in self._guns if tree.free]
        gun_names = [deciding_names(tree) if tree.free else None for _, tree in self._guns]
        trees = (linked.requires, *linked.windows, *linked.avoidances)
        own_names = [deciding_names(tree) for tree in trees]
        self.by_names = None not in (*gun_names, *own_names)
        """Whether what a plan costs is the same from any state in which it can be paid."""
        self._gun_names = frozenset[str]().union(*filter(None, gun_names))
        self._own_names = _SUITS.union(*filter(None, own_names))
        self._conditions = [predicate(tree) for tree in trees if tree.free]
        self._price_names = _SUITS.union(
            *(
                names
                for names, tree in zip(own_names, trees, strict=True)
                if names and not tree.free
            )
        )
        self._armouries: dict[frozenset[str], Armoury] = {}
        self._variants: dict[object, tuple[list[Variant], bool]] = {}

    def setups(self, samus: Samus) -> list[Setup]:
        """Return what Samus can bring to the scenario: nothing if it does not apply."""
        if not self.by_names:
            return list(self._work_out(samus))
        held = samus.context.loadout.held
        key = self._own_names & held
        variants, priced = self._variants.get(key) or _keep(self._variants, key, self._price(samus))
        if priced:
            _, _, missiles, supers, power_bombs, _ = samus
            variants = [
                variant
                for variant in variants
                if (paid := variant.paid)[2] <= missiles
                and paid[3] <= supers
                and paid[4] <= power_bombs
            ]
        if not variants:
            return []
        key = self._gun_names & held
        armoury = self._armouries.get(key) or _keep(
            self._armouries, key, Armoury(self._hp, self._free_guns(samus))
        )
        return [(armoury, variants)]

    @functools.cached_property
    def avoidance_words(self) -> list[str | None]:
        """What avoids each entry of incoming damage, or None if nothing can."""
        trees = map(_spelt_out, self.linked.avoidances)
        return [None if tree == NEVER else describe(tree) for tree in trees]

    def _free_guns(self, samus: Samus) -> list[Gun]:
        return [gun for gun, usable in self._tests if usable(samus)]

    def _price(self, samus: Samus) -> tuple[list[Variant], bool]:
        # Many sets of names meet the same conditions, and can share their variants.
        key = (
            self._price_names & samus.context.loadout.held,
            *[met(samus) for met in self._conditions],
        )
        if known := self._variants.get(key):
            return known
        rich = samus._replace(missiles=UNLIMITED, supers=UNLIMITED, power_bombs=UNLIMITED)
        ready = outcomes(self.linked.requires, rich, dominates=dominates)
        variants = make_variants(self.boss, self.linked, self.settings, rich, ready)
        return _keep(self._variants, key, (variants, any(any(each.paid) for each in variants)))

    def _work_out(self, samus: Samus) -> Iterator[Setup]:
        # A gun whose use has a price makes a setup of its own, in which it has its slot to itself.
        priced: dict[int, list[int | None]] = {}
        for index, (gun, tree) in enumerate(self._guns):
            if not tree.free:
                priced.setdefault(gun.slot, [None]).append(index)
        count = 0
        for met in outcomes(self.linked.requires, samus, dominates=dominates):
            free = self._free_guns(met)
            for choice in itertools.product(*priced.values()):
                bought = dict(self._guns[index] for index in choice if index is not None)
                slots = {gun.slot for gun in bought}
                usable = {*bought, *(gun for gun in free if gun.slot not in slots)}
                ready = outcomes(AllOf(bought.values()), met, dominates=dominates)
                variants = make_variants(self.boss, self.linked, self.settings, samus, ready)
                check_variant_count(count := count + max(1, len(variants)))
                if variants:
                    yield Armoury(self._hp, [g for g, _ in self._guns if g in usable]), variants


@functools.lru_cache(maxsize=128)
def fronts(
    data: Linked, boss: str, settings: Settings, allowed: frozenset[str] | None = None
) -> tuple[Front, ...]:
    """Return a front for each scenario of a boss. `allowed` narrows the weapons further."""
    enemy = data.bosses.find(boss)
    scenarios = data.scenarios.get(enemy.name, ())
    return tuple(Front(data, enemy, linked, settings, allowed) for linked in scenarios)


def _spelt_out(tree: Tree) -> Tree:
    """Return a tree for describing: helpers give way to what they ask, and repeats are counted."""
    match tree:
        case Named(part=part) | AllOf(parts=[part]):
            return _spelt_out(part)
        case AllOf():
            runs = ((_spelt_out(part), len([*run])) for part, run in itertools.groupby(tree.parts))
            return AllOf(Named(f"{n} times", part) if n > 1 else part for part, n in runs)
        case AnyOf():
            return AnyOf(map(_spelt_out, tree.parts))
        case _:
            return tree


def _keep(kept: dict[K, V], key: K, value: V) -> V:
    if len(kept) >= _MOST_KEPT:
        kept.clear()
    kept[key] = value
    return value
