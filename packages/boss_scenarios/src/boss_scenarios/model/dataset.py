"""A whole set of game data, and the definitions that its requirements refer to."""

from collections.abc import Iterable, Mapping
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
    tech_requires: Requires = attrs.field(default=(), converter=as_requires, kw_only=True)
    other_requires: Requires = attrs.field(default=(), converter=as_requires, kw_only=True)


@attrs.frozen
class Helper:
    """A named requirement."""

    name: str = attrs.field(converter=text)
    requires: Requires = attrs.field(converter=as_requires)


@attrs.frozen
class Numeric:
    """A named number. `value` is an integer, another numeric's name, or an `add` or `mul`."""

    name: str = attrs.field(converter=text)
    value: Any = attrs.field(converter=frozen_json)
    minimum: int | None = attrs.field(default=None, kw_only=True)
    maximum: int | None = attrs.field(default=None, kw_only=True)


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
    bosses: tuple[Enemy, ...] = ()
    enemies: tuple[Enemy, ...] = ()
    scenarios: tuple[Scenario, ...] = ()
    items: tuple[str, ...] = UPGRADES
    implicit_items: tuple[str, ...] = ("PowerBeam",)
    flags: tuple[str, ...] = ()
    techs: tuple[Tech, ...] = ()
    helpers: tuple[Helper, ...] = ()
    numerics: tuple[Numeric, ...] = ()
    weapon_categories: tuple[str, ...] = ()
    bosses_only: bool = False
    """True for the built-in data, which lacks most techs, helpers, flags and enemies."""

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
        values = [attrs.evolve(old.find(name), value=new) for name, new in (numerics or {}).items()]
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
