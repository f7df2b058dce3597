"""What a requirement is judged on: Samus's resources, and all that stays fixed meanwhile."""

from typing import NamedTuple, TypeAlias

import attrs

from boss_scenarios.model.combatants import Attack, Enemy, Weapon
from boss_scenarios.model.dataset import Dataset
from boss_scenarios.model.loadout import Loadout, Settings, State
from boss_scenarios.model.resources import Resources
from boss_scenarios.model.scenario import Scenario
from boss_scenarios.rules.inquiry import Inquiry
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
    """All that a requirement is judged on, besides the five resources."""

    linked: Linked
    loadout: Loadout
    settings: Settings
    inquiry: Inquiry | None = None
    """Set while a requirement is judged or a series searched, and not for a fight on its own."""
    unmodelled: tuple[str, ...] = ()
    """The bosses killed so far with no scenario. Killing one gives Samus a new context."""
    stand_in: bool = False
    """Whether this Samus only bounds what the plans not yet listed for a boss could leave."""


class Samus(NamedTuple):
    """A `State` as a tuple, which is quick to build and hash, with its context."""

    energy: int
    reserve_energy: int
    missiles: int
    supers: int
    power_bombs: int
    context: Context

    @property
    def resources(self) -> Resources:
        """What she has."""
        return Resources(*self[:-1])

    @property
    def state(self) -> State:
        """The public form of what she has."""
        return State.of(self.resources)

    def having(self, resources: Resources) -> "Samus":
        """Return her with other resources."""
        return Samus(*resources, self.context)

    def after(
        self, energy: int = 0, missiles: int = 0, supers: int = 0, power_bombs: int = 0
    ) -> "Samus | None":
        """Return her after a cost, or None if she cannot pay it and live.

        Regular energy pays down to 1, and then the reserves pay.
        """
        regular, reserve, have_missiles, have_supers, have_power_bombs, context = self
        if (
            energy >= regular + reserve
            or missiles > have_missiles
            or supers > have_supers
            or power_bombs > have_power_bombs
        ):
            return None
        regular -= energy
        if regular < 1:
            regular, reserve = 1, reserve + regular - 1
        return Samus(
            regular,
            reserve,
            have_missiles - missiles,
            have_supers - supers,
            have_power_bombs - power_bombs,
            context,
        )


def dominates(a: Samus, b: Samus) -> bool:
    """Return whether `a` has at least as much of all five resources."""
    return a[0] >= b[0] and a[1] >= b[1] and a[2] >= b[2] and a[3] >= b[3] and a[4] >= b[4]
