"""A whole set of game data, and the definitions that its requirements refer to."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Protocol, Self, TypeVar

import attrs

from boss_scenarios.model.combatants import Enemy, Weapon
from boss_scenarios.model.fields import (
    Requires,
    RequiresLike,
    as_requires,
    frozen_json,
    name_list,
    text,
)
from boss_scenarios.model.scenario import Scenario
from gamerules.plumbing.names import Names, fold

UPGRADES = (
    *("Morph", "Bombs", "SpringBall", "HiJump", "SpaceJump", "SpeedBooster", "ScrewAttack"),
    *("Varia", "Gravity", "Charge", "Ice", "Wave", "Spazer", "Plasma", "Grapple", "XRayScope"),
)


@attrs.frozen
class Tech:
    """A trick that a loadout may enable."""

    name: str = attrs.field(converter=text)
    """The name by which requirements refer to it."""
    tech_requires: Requires = attrs.field(default=(), converter=as_requires, kw_only=True)
    """The techs under it, which a `tech` element asks for too."""
    other_requires: Requires = attrs.field(default=(), converter=as_requires, kw_only=True)
    """Whatever else it needs, which a `tech` element skips."""
    id: int | None = attrs.field(default=None, kw_only=True)
    """Its number, which stays the same when it is renamed. Data before September 2024 has none."""


@attrs.frozen
class Helper:
    """A named requirement."""

    name: str = attrs.field(converter=text)
    """The name by which requirements refer to it."""
    requires: Requires = attrs.field(converter=as_requires)
    """What must be met, costs included, each time that it is named."""


@attrs.frozen
class Numeric:
    """A named number, such as how many tries a trick may take."""

    name: str = attrs.field(converter=text)
    """The name by which requirements refer to it."""
    value: Any = attrs.field(converter=frozen_json)
    """An integer, another numeric's name, or an `add` or `mul` of such values."""
    minimum: int | None = attrs.field(default=None, kw_only=True)
    """The least that it may be set to."""
    maximum: int | None = attrs.field(default=None, kw_only=True)
    """The most that it may be set to."""
    overridden: bool = attrs.field(default=False, kw_only=True, eq=False, repr=False)
    """Whether `Dataset.with_changes` set it, so that a skill leaves it alone."""


class HasName(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=HasName)


def by_name(kind: str, things: Iterable[N]) -> Names[N]:
    """Return a table that finds the things by name, in any letter case."""
    return Names(kind, {thing.name: thing for thing in things})


# Compared by identity, since the tables worked out from a data set are kept against it.
@attrs.frozen(kw_only=True, eq=False, repr=False)
class Dataset:
    """Everything that fights and requirements are judged against.

    Get one from `builtin_data` or `load_data`, and make your own with `with_changes`.
    """

    weapons: tuple[Weapon, ...] = ()
    """The weapons."""
    bosses: tuple[Enemy, ...] = ()
    """The bosses."""
    enemies: tuple[Enemy, ...] = ()
    """The ordinary enemies."""
    scenarios: tuple[Scenario, ...] = ()
    """The scenarios of all the bosses."""
    items: tuple[str, ...] = UPGRADES
    """The upgrades that a loadout may hold."""
    implicit_items: tuple[str, ...] = ("PowerBeam",)
    """The items that Samus always has."""
    flags: tuple[str, ...] = ()
    """The game flags."""
    techs: tuple[Tech, ...] = ()
    """The techs, extensions included."""
    helpers: tuple[Helper, ...] = ()
    """The helpers."""
    numerics: tuple[Numeric, ...] = ()
    """The numerics."""
    weapon_categories: tuple[str, ...] = ()
    """The categories of weapons that the data declares."""
    bosses_only: bool = False
    """True for the built-in data, which lacks most techs, helpers, flags and enemies."""
    list_notables: Callable[[], tuple[tuple[int | None, int | None, str], ...]] = tuple
    """Gives `notables`. A loaded folder reads its rooms when this is first called."""

    @property
    def notables(self) -> tuple[tuple[int | None, int | None, str], ...]:
        """The room id, id and name of each notable of each room."""
        return self.list_notables()

    def boss(self, name: str) -> Enemy:
        """Return a boss by name."""
        return by_name("boss", self.bosses).find(name)

    def weapon(self, name: str) -> Weapon:
        """Return a weapon by name."""
        return by_name("weapon", self.weapons).find(name)

    def scenario(self, name: str) -> Scenario:
        """Return a scenario by name."""
        return by_name("scenario", self.scenarios).find(name)

    def with_changes(
        self,
        *,
        weapons: Iterable[Weapon] = (),
        bosses: Iterable[Enemy] = (),
        enemies: Iterable[Enemy] = (),
        scenarios: Iterable[Scenario] = (),
        items: Iterable[str] = (),
        flags: Iterable[str] = (),
        techs: Iterable[Tech] = (),
        helpers: Mapping[str, RequiresLike] | None = None,
        numerics: Mapping[str, int | str | Mapping[str, Any]] | None = None,
    ) -> Self:
        """Return a copy with things added. One that has the name of an old one replaces it.

        `helpers` maps a name to its requirement. `numerics` maps the name of an existing numeric
        to its new value, which must keep within the numeric's bounds.
        """
        old = by_name("numeric", self.numerics)
        values = [
            attrs.evolve(old.find(name), value=new, overridden=True)
            for name, new in (numerics or {}).items()
        ]
        return attrs.evolve(
            self,
            weapons=_merged(self.weapons, weapons),
            bosses=_merged(self.bosses, bosses),
            enemies=_merged(self.enemies, enemies),
            scenarios=_merged(self.scenarios, scenarios),
            items=tuple(dict.fromkeys((*self.items, *name_list(items)))),
            flags=tuple(dict.fromkeys((*self.flags, *name_list(flags)))),
            techs=_merged(self.techs, techs),
            helpers=_merged(self.helpers, [Helper(*pair) for pair in (helpers or {}).items()]),
            numerics=_merged(self.numerics, values),
        )

    def __repr__(self) -> str:
        kinds = ("bosses", "scenarios", "weapons", "enemies", "techs", "helpers")
        return f"<Dataset: {', '.join(f'{len(getattr(self, kind))} {kind}' for kind in kinds)}>"


def _merged(old: Iterable[N], new: Iterable[N]) -> tuple[N, ...]:
    return tuple({fold(thing.name): thing for thing in (*old, *new)}.values())
