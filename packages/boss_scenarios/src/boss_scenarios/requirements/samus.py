"""What a requirement is judged on: Samus's resources, and all that stays fixed meanwhile."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

import attrs

from boss_scenarios.model.combatants import Attack, Enemy, Weapon
from boss_scenarios.model.dataset import Dataset
from boss_scenarios.model.loadout import Loadout, Settings, State
from boss_scenarios.model.resources import Resources
from boss_scenarios.model.scenario import Scenario
from boss_scenarios.model.skill import Skill
from gamerules.plumbing.names import Names
from gamerules.requirements import Requirement

Tree: TypeAlias = Requirement["Samus"]


@attrs.frozen(eq=False)
class LinkedScenario:
    """A scenario with its requirements read."""

    scenario: Scenario
    requires: Tree
    windows: tuple[Tree, ...]
    avoidances: tuple[Tree, ...]
    attacks: tuple[Attack, ...]
    """The attack of each entry of incoming damage."""


@attrs.frozen(eq=False)
class Linked:
    """A data set with its names resolved and its requirements read."""

    data: Dataset
    bosses: Names[Enemy]
    weapons: dict[Weapon, Tree]
    """Each weapon's `use_requires`."""
    scenarios: dict[str, list[LinkedScenario]]
    """By the exact name of the boss. A boss with none is absent."""
    items: frozenset[str]
    techs: frozenset[str]
    flags: frozenset[str]
    granted: frozenset[str]
    """The upgrades that the data makes implicit, such as a suit that she starts with."""
    damage_rules: dict[str, Callable[["Samus"], bool]]
    """Whether she meets each helper and tech that the rules of damage follow."""
    suit_names: frozenset[str]
    """The names that decide the damage of an enemy's hit."""
    damage_names: frozenset[str]
    """The names that decide any of the `damage_rules`."""


@attrs.define(eq=False)
class Context:
    """The data, loadout, settings and skill that a requirement is judged by."""

    linked: Linked
    loadout: Loadout
    """What is held and switched on."""
    settings: Settings
    skill: Skill | None = None
    warnings: tuple[str, ...] = ()
    """What was wrong with the skill, for this data."""
    rates: dict[str, tuple[int, int]] = attrs.field(init=False, factory=dict)
    """The energy for a unit of each hazard, as a ratio, once it is known."""
    kills: dict[object, list[Resources]] = attrs.field(init=False, factory=dict)
    """What each kill can leave from some resources, once it is known."""
    _met: dict[str, bool] = attrs.field(init=False, factory=dict)
    _capacity: Resources | None = attrs.field(init=False, default=None)
    _equipped: "Context | None" = attrs.field(init=False, default=None)
    _stripped: "dict[frozenset[str], Context] | None" = attrs.field(init=False, default=None)

    @property
    def capacity(self) -> Resources:
        """The most that she can use. Reserves above one refill are wasted without the tech."""
        if self._capacity is None:
            most = self.loadout.capacity
            wasteful = most.reserve_energy > most.energy and not self.meets("canManageReserves")
            self._capacity = most._replace(reserve_energy=most.energy) if wasteful else most
        return self._capacity

    @property
    def equipped(self) -> "Context":
        """The context with every item switched on."""
        return self._equipped or self

    def capped(self, resources: Resources) -> Resources:
        """Return the part of some resources that she can use."""
        return Resources(*map(min, resources, self.capacity))

    def meets(self, name: str) -> bool:
        """Return whether she meets one of the `damage_rules`."""
        if (met := self._met.get(name)) is None:
            met = self._met[name] = self.linked.damage_rules[name](Samus(Resources(), self))
        return met

    def without(self, item: str) -> "Context":
        """Return the context with an item switched off. Equal equipment gives the same object."""
        if item not in self.loadout.items:
            return self
        equipped, items = self.equipped, self.loadout.items - {item}
        stripped = equipped._stripped = equipped._stripped or {}
        if items not in stripped:
            stripped[items] = attrs.evolve(self, loadout=attrs.evolve(self.loadout, items=items))
            stripped[items]._equipped = equipped
        return stripped[items]

    def hit_damage(self, attack: Attack) -> Fraction:
        """Return the exact damage of one hit. A suit that does not affect it counts as off."""
        worn = self if attack.affected_by_gravity else self.without("Gravity")
        worn = worn if attack.affected_by_varia else worn.without("Varia")
        if attack.affected_by_gravity and worn.meets("h_fullEnemyDamageReduction"):
            return attack.base_damage / 4
        affected = attack.affected_by_varia or attack.affected_by_gravity
        if affected and worn.meets("h_partialEnemyDamageReduction"):
            return attack.base_damage / 2
        return attack.base_damage


class Samus(NamedTuple):
    """What Samus has at one point of a requirement."""

    resources: Resources
    context: Context
    situation: Any = None
    """What a search keeps track of, such as a route's obstacles. The rules carry it along."""

    @property
    def state(self) -> State:
        """The public form of what she has."""
        return State.of(self.resources)

    def having(self, resources: Resources) -> "Samus":
        """Return her with other resources."""
        return Samus(resources, self.context, self.situation)

    def paying(self, cost: Resources) -> tuple["Samus", ...]:
        """Return her after a cost as a leaf's outcomes: none if she cannot pay it and live."""
        left = self.resources.after(cost)
        return () if left is None else (Samus(left, self.context, self.situation),)


def dominates(a: Samus, b: Samus) -> bool:
    """Return whether `a` has at least as much of all five resources, and the same equipment on."""
    return a.context is b.context and a.resources.covers(b.resources)
