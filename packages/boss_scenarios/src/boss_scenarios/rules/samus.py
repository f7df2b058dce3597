"""What a requirement is judged on: Samus's resources, and all that stays fixed meanwhile."""

from typing import Any, NamedTuple, TypeAlias

import attrs

from boss_scenarios.model.combatants import Attack, Enemy, Weapon
from boss_scenarios.model.dataset import Dataset
from boss_scenarios.model.loadout import Loadout, Settings, State
from boss_scenarios.model.resources import Resources
from boss_scenarios.model.scenario import Scenario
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


@attrs.define(eq=False)
class Context:
    """The data, loadout and settings that a requirement is judged by."""

    linked: Linked
    loadout: Loadout
    settings: Settings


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
    """Return whether `a` has at least as much of all five resources."""
    return a.resources.covers(b.resources)
