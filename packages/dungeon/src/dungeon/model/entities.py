"""The types of entity, their families, and what is known of one entity or one held item."""

from typing import Any

import attrs

from dungeon.model.choices import Choice, Logic
from dungeon.model.grid import Cell


class EntityType(Choice):
    """Everything that can be on a map or in the inventory."""

    PLAYER = "player"
    WALL = "wall"
    EXIT = "exit"
    BOULDER = "boulder"
    SWITCH = "switch"
    DOOR = "door"
    PORTAL = "portal"
    SWAMP_TILE = "swamp_tile"
    ZOMBIE_TOAST_SPAWNER = "zombie_toast_spawner"
    WIRE = "wire"
    LIGHT_BULB = "light_bulb"
    SWITCH_DOOR = "switch_door"
    TIME_TRAVELLING_PORTAL = "time_travelling_portal"
    SPIDER = "spider"
    ZOMBIE_TOAST = "zombie_toast"
    MERCENARY = "mercenary"
    ASSASSIN = "assassin"
    HYDRA = "hydra"
    OLDER_PLAYER = "older_player"
    TREASURE = "treasure"
    KEY = "key"
    SUN_STONE = "sun_stone"
    WOOD = "wood"
    ARROW = "arrow"
    HEALTH_POTION = "health_potion"
    INVINCIBILITY_POTION = "invincibility_potion"
    INVISIBILITY_POTION = "invisibility_potion"
    BOMB = "bomb"
    SWORD = "sword"
    ANDURIL = "anduril"
    BOW = "bow"
    ARMOUR = "armour"
    SHIELD = "shield"
    MIDNIGHT_ARMOUR = "midnight_armour"
    SCEPTRE = "sceptre"
    ONE_RING = "one_ring"
    TIME_TURNER = "time_turner"

    @property
    def is_item(self) -> bool:
        """Whether the player can pick it up."""
        return self in ITEMS

    @property
    def is_creature(self) -> bool:
        """Whether it is a spider, zombie, mercenary, assassin or hydra."""
        return self in CREATURES

    @property
    def words(self) -> str:
        """What a sentence calls it."""
        return _WORDS.get(self) or self.replace("_", " ")


def _family(names: str) -> frozenset[EntityType]:
    return frozenset(map(EntityType, names.split()))


MERCENARIES = _family("mercenary assassin")
BOSSES = _family("assassin hydra")
CREATURES = MERCENARIES | _family("spider zombie_toast hydra")
WEAPONS = _family("sword anduril bow")
GEAR = WEAPONS | _family("armour shield midnight_armour")
USABLE = _family("bomb health_potion invincibility_potion invisibility_potion")
ITEMS = GEAR | USABLE | _family("treasure key sun_stone wood arrow sceptre one_ring time_turner")
# A door of either kind blocks only while it is shut.
OBSTACLES = _family("wall boulder zombie_toast_spawner door switch_door")
TIME_MACHINES = _family("time_turner time_travelling_portal")

# The one detail that a map may give for an entity of each type.
DETAILS = {
    EntityType.DOOR: "key",
    EntityType.KEY: "key",
    EntityType.PORTAL: "colour",
    EntityType.SWAMP_TILE: "movement_factor",
    EntityType.SWITCH: "logic",
    EntityType.BOMB: "logic",
    EntityType.SWITCH_DOOR: "logic",
    EntityType.LIGHT_BULB: "logic",
}

_WORDS = {
    EntityType.ZOMBIE_TOAST: "zombie",
    EntityType.ZOMBIE_TOAST_SPAWNER: "spawner",
    EntityType.SWAMP_TILE: "swamp",
    EntityType.TIME_TRAVELLING_PORTAL: "time portal",
}
_INTERACTABLE = MERCENARIES | {EntityType.ZOMBIE_TOAST_SPAWNER}

# The names that files and front ends use, which for three types tell their state.
NAME_WHEN_OFF = {kind: str(kind) for kind in EntityType} | {EntityType.LIGHT_BULB: "light_bulb_off"}
NAME_WHEN_ON = NAME_WHEN_OFF | {
    EntityType.DOOR: "door_open",
    EntityType.SWITCH_DOOR: "switch_door_open",
    EntityType.LIGHT_BULB: "light_bulb_on",
}


def brief_repr(instance: Any) -> str:
    """Return the call that rebuilds an attrs object, without the fields left at their defaults."""
    given = (
        f"{field.name}={getattr(instance, field.name)!r}"
        for field in attrs.fields(type(instance))
        if getattr(instance, field.name) != field.default
    )
    return f"{type(instance).__name__}({', '.join(given)})"


@attrs.frozen(repr=False)
class Entity:
    """One thing on the map at one moment. Ids grow with age and are never used twice.

    `on` is true of a pressed switch, a lit bulb, an open door of either kind, and a logic bomb
    whose condition holds; `on_since` is the tick in which a switch came on. `partner` is the id of
    a portal's other end. `triggers` are the ids of the switches that would set off a plain bomb,
    and `placed` marks a bomb that the player put down. `carries` is what a creature fights with.
    """

    id: int
    type: EntityType
    cell: Cell
    key: int | None = attrs.field(default=None, kw_only=True)
    colour: str | None = attrs.field(default=None, kw_only=True)
    movement_factor: int | None = attrs.field(default=None, kw_only=True)
    logic: Logic | None = attrs.field(default=None, kw_only=True)
    on: bool = attrs.field(default=False, kw_only=True)
    on_since: int = attrs.field(default=0, kw_only=True)
    partner: int | None = attrs.field(default=None, kw_only=True)
    triggers: tuple[int, ...] = attrs.field(default=(), kw_only=True)
    placed: bool = attrs.field(default=False, kw_only=True)
    health: float | None = attrs.field(default=None, kw_only=True)
    ally: bool = attrs.field(default=False, kw_only=True)
    carries: tuple[EntityType, ...] = attrs.field(default=(), kw_only=True)

    __repr__ = brief_repr

    @property
    def shown_type(self) -> str:
        """Its type with its state, such as `door_open` or `light_bulb_on`."""
        return (NAME_WHEN_ON if self.on else NAME_WHEN_OFF)[self.type]

    @property
    def blocks(self) -> bool:
        """Whether it keeps others out of its cell."""
        return self.type in OBSTACLES and not self.on

    @property
    def interactable(self) -> bool:
        """Whether it is a hostile mercenary or a spawner."""
        return self.type in _INTERACTABLE and not self.ally


@attrs.frozen(repr=False)
class Item:
    """One thing in the inventory. Only gear has a durability."""

    id: int
    type: EntityType
    key: int | None = attrs.field(default=None, kw_only=True)
    logic: Logic | None = attrs.field(default=None, kw_only=True)
    durability: int | None = attrs.field(default=None, kw_only=True)

    __repr__ = brief_repr
