"""The types of entity that exist, and the tables that everything else reads about them.

Registering an extension refills the tables in place. So read them when they are needed, and put
anything worked out from them behind `until_redefined`.

A new built-in type takes a name at the end of `EntityType`, a definition in `builtin.py`, its
numbers in `Rules` and a line in `pictures/sprites.svg`. The solver's proofs and the compiled kernel
trust built-in behaviours, so they must be taught any new one. An extension needs none of that.
"""

import difflib
import functools
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, ParamSpec, TypeVar, cast

from dungeon.errors import UnknownChoiceError, finding
from dungeon.model.builtin import BUILT_IN
from dungeon.model.definitions import (
    Addition,
    CreatureDefinition,
    Definition,
    GearDefinition,
    GoalDefinition,
    ItemDefinition,
    MechanismDefinition,
    ObstacleDefinition,
    Price,
    Recipe,
    Special,
    TileDefinition,
    special,
)
from dungeon.model.figures import Rules
from gamerules.plumbing.names import Names

K = TypeVar("K")
P = ParamSpec("P")
T = TypeVar("T")

Extensions = Mapping[str, Sequence[Addition]]


class _BuiltIn(type):
    def __iter__(cls) -> Iterator["EntityType"]:
        return iter(_BUILT_IN.values())

    def __len__(cls) -> int:
        return len(_BUILT_IN)


class EntityType(str, metaclass=_BuiltIn):
    """The name of something that can be on a map or in the inventory. There is one object a name.

    Iterating gives the built-in types. An extension's type is found by name: `EntityType("axe")`.
    """

    __slots__ = ()

    PLAYER: ClassVar["EntityType"]
    WALL: ClassVar["EntityType"]
    EXIT: ClassVar["EntityType"]
    BOULDER: ClassVar["EntityType"]
    SWITCH: ClassVar["EntityType"]
    DOOR: ClassVar["EntityType"]
    PORTAL: ClassVar["EntityType"]
    SWAMP_TILE: ClassVar["EntityType"]
    ZOMBIE_TOAST_SPAWNER: ClassVar["EntityType"]
    WIRE: ClassVar["EntityType"]
    LIGHT_BULB: ClassVar["EntityType"]
    SWITCH_DOOR: ClassVar["EntityType"]
    TIME_TRAVELLING_PORTAL: ClassVar["EntityType"]
    SPIDER: ClassVar["EntityType"]
    ZOMBIE_TOAST: ClassVar["EntityType"]
    MERCENARY: ClassVar["EntityType"]
    ASSASSIN: ClassVar["EntityType"]
    HYDRA: ClassVar["EntityType"]
    OLDER_PLAYER: ClassVar["EntityType"]
    TREASURE: ClassVar["EntityType"]
    KEY: ClassVar["EntityType"]
    SUN_STONE: ClassVar["EntityType"]
    WOOD: ClassVar["EntityType"]
    ARROW: ClassVar["EntityType"]
    HEALTH_POTION: ClassVar["EntityType"]
    INVINCIBILITY_POTION: ClassVar["EntityType"]
    INVISIBILITY_POTION: ClassVar["EntityType"]
    BOMB: ClassVar["EntityType"]
    SWORD: ClassVar["EntityType"]
    ANDURIL: ClassVar["EntityType"]
    BOW: ClassVar["EntityType"]
    ARMOUR: ClassVar["EntityType"]
    SHIELD: ClassVar["EntityType"]
    MIDNIGHT_ARMOUR: ClassVar["EntityType"]
    SCEPTRE: ClassVar["EntityType"]
    ONE_RING: ClassVar["EntityType"]
    TIME_TURNER: ClassVar["EntityType"]

    def __new__(cls, value: object) -> "EntityType":
        """Find a type by its name, in any letter case."""
        if isinstance(value, str) and value in DEFINITIONS:
            return _type(str(value))
        try:
            with finding():
                return _names().find(value)
        except UnknownChoiceError as error:
            if not isinstance(value, str) or _is_slip(value):
                raise
            joint = " If" if str(error).endswith("?") else "; if"
            raise UnknownChoiceError(f"{error}{joint} an extension adds it, install that") from None

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return EntityType, (str(self),)

    def __repr__(self) -> str:
        return f"EntityType.{self.name}" if self in _BUILT_IN else f"EntityType({self.value!r})"

    @property
    def name(self) -> str:
        """Its name in capitals, as an enum's member has."""
        return self.upper()

    @property
    def value(self) -> str:
        """Its name as a plain string."""
        return str(self)

    @property
    def is_item(self) -> bool:
        """Whether the player can pick it up."""
        return self in ITEMS

    @property
    def is_creature(self) -> bool:
        """Whether it is a spider, zombie, mercenary, assassin, hydra or an extension's creature."""
        return self in CREATURES

    @property
    def words(self) -> str:
        """What a sentence calls it."""
        return DEFINITIONS[self].words


@functools.cache
def _type(name: str) -> EntityType:
    """Return the one object that stands for a name, since types are compared by identity."""
    return str.__new__(EntityType, name)


_BUILT_IN = {name: _type(name) for name in map(str.lower, EntityType.__annotations__)}
for _kind in EntityType:
    setattr(EntityType, _kind.name, _kind)

DEFINITIONS: dict[EntityType, Definition] = {}
SPECIALS: dict[EntityType, Special] = {}
TILES: dict[EntityType, TileDefinition] = {}
ACTING_TILES: dict[EntityType, TileDefinition] = {}
# A door of either kind blocks only while it is shut.
OBSTACLES: dict[EntityType, ObstacleDefinition] = {}
ITEMS: dict[EntityType, ItemDefinition] = {}
USABLE: dict[EntityType, ItemDefinition] = {}
TREASURES: dict[EntityType, ItemDefinition] = {}
GEAR: dict[EntityType, GearDefinition] = {}
WEAPONS: dict[EntityType, GearDefinition] = {}
CREATURES: dict[EntityType, CreatureDefinition] = {}
MERCENARIES: dict[EntityType, CreatureDefinition] = {}
TIME_MACHINES: dict[EntityType, Definition] = {}
DETAILS: dict[EntityType, str] = {}
RECIPES: dict[EntityType, Price] = {}
# The name of the extension that added each type, and of one that gave a type a recipe.
ADDED_BY: dict[EntityType, str] = {}
RECIPE_BY: dict[EntityType, str] = {}
# The goals and the generator's mechanisms that extensions have added, and who added each goal.
GOALS: dict[str, GoalDefinition] = {}
GOAL_BY: dict[str, str] = {}
MECHANISMS: dict[str, MechanismDefinition] = {}

_FAMILIES: tuple[tuple[dict[EntityType, Any], type, Callable[[Any], object]], ...] = (
    (TILES, TileDefinition, bool),
    (ACTING_TILES, TileDefinition, lambda tile: tile.on_enter),
    (OBSTACLES, ObstacleDefinition, bool),
    (ITEMS, ItemDefinition, bool),
    (USABLE, ItemDefinition, lambda item: item.use or special(item).placed),
    (TREASURES, ItemDefinition, lambda item: item.treasure),
    (GEAR, GearDefinition, bool),
    (WEAPONS, GearDefinition, lambda gear: gear.weapon),
    (CREATURES, CreatureDefinition, bool),
    (MERCENARIES, CreatureDefinition, lambda creature: special(creature).bribe),
    (TIME_MACHINES, Definition, lambda each: special(each).time_machine),
)
_CACHES: list[Callable[[], None]] = []


def until_redefined(function: Callable[P, T]) -> Callable[P, T]:
    """Cache a function's latest results for as long as the definitions stay the same."""
    cached = functools.lru_cache(maxsize=1024)(function)
    _CACHES.append(cached.cache_clear)
    return cast("Callable[P, T]", cached)


def redefine(extensions: Extensions) -> None:
    """Fill the tables with the built-in types, then the extensions' in order of their names."""
    added = [(name, each) for name in sorted(extensions) for each in extensions[name]]
    entries = [*(("", each) for each in BUILT_IN), *added]
    defined = {_type(e.name): (name, e) for name, e in entries if isinstance(e, Definition)}
    _refill(DEFINITIONS, {kind: each for kind, (_, each) in defined.items()})
    _refill(ADDED_BY, {kind: name for kind, (name, _) in defined.items() if name})
    _refill(SPECIALS, {kind: special(each) for kind, each in DEFINITIONS.items()})
    _refill(DETAILS, {kind: each.detail for kind, each in SPECIALS.items() if each.detail})
    for family, base, belongs in _FAMILIES:
        _refill(
            family, {k: d for k, d in DEFINITIONS.items() if isinstance(d, base) and belongs(d)}
        )
    _refill(RECIPES, {k: item.recipe for k, item in ITEMS.items() if item.recipe is not None})
    _refill(RECIPE_BY, {kind: ADDED_BY[kind] for kind in RECIPES if kind in ADDED_BY})
    for name, each in added:
        if isinstance(each, Recipe):
            kind = _type(each.item)
            RECIPES[kind] = RECIPES[kind] | each.price if kind in RECIPES else each.price
            RECIPE_BY[kind] = name
    _refill(GOALS, {e.name: e for _, e in added if isinstance(e, GoalDefinition)})
    _refill(GOAL_BY, {e.name: name for name, e in added if isinstance(e, GoalDefinition)})
    _refill(MECHANISMS, {e.name: e for _, e in added if isinstance(e, MechanismDefinition)})
    for clear in _CACHES:
        clear()


def as_type(kind: EntityType | str) -> EntityType:
    return kind if type(kind) is EntityType else EntityType(kind)


def placeable() -> list[EntityType]:
    """Return the types that a map may hold."""
    return [kind for kind in DEFINITIONS if kind is not EntityType.OLDER_PLAYER]


def about(kind: EntityType, rules: Rules) -> str:
    """Return what a legend says of a type."""
    text = DEFINITIONS[kind].about
    return text if kind in ADDED_BY else text.format_map(rules.to_json())


def _is_slip(name: str) -> bool:
    """Return whether a name is so near a known one that no extension need be thought of."""
    return bool(difflib.get_close_matches(name[:80].casefold(), DEFINITIONS, cutoff=0.8))


def _refill(table: dict[K, T], content: Mapping[K, T]) -> None:
    table.clear()
    table.update(content)


@until_redefined
def _names() -> Names[EntityType]:
    return Names("entity type", {str(kind): kind for kind in DEFINITIONS})


redefine({})
