"""The character for each type of entity, in text maps and in drawings."""

from dungeon.model.entities import Entity, EntityType

FLOOR = "."

SYMBOLS = {
    EntityType.PLAYER: "@",
    EntityType.WALL: "#",
    EntityType.EXIT: "E",
    EntityType.BOULDER: "B",
    EntityType.SWITCH: "S",
    EntityType.DOOR: "D",
    EntityType.PORTAL: "P",
    EntityType.SWAMP_TILE: "~",
    EntityType.ZOMBIE_TOAST_SPAWNER: "X",
    EntityType.WIRE: "+",
    EntityType.LIGHT_BULB: "L",
    EntityType.SWITCH_DOOR: "G",
    EntityType.TIME_TRAVELLING_PORTAL: "O",
    EntityType.SPIDER: "x",
    EntityType.ZOMBIE_TOAST: "Z",
    EntityType.MERCENARY: "M",
    EntityType.ASSASSIN: "A",
    EntityType.HYDRA: "H",
    EntityType.OLDER_PLAYER: "&",
    EntityType.TREASURE: "$",
    EntityType.KEY: "k",
    EntityType.SUN_STONE: "*",
    EntityType.WOOD: "w",
    EntityType.ARROW: "a",
    EntityType.HEALTH_POTION: "h",
    EntityType.INVINCIBILITY_POTION: "i",
    EntityType.INVISIBILITY_POTION: "v",
    EntityType.BOMB: "b",
    EntityType.SWORD: "s",
    EntityType.ANDURIL: "n",
    EntityType.BOW: ")",
    EntityType.ARMOUR: "[",
    EntityType.SHIELD: "]",
    EntityType.MIDNIGHT_ARMOUR: "m",
    EntityType.SCEPTRE: "c",
    EntityType.ONE_RING: "o",
    EntityType.TIME_TURNER: "t",
}

# States that only a running game has.
_ALLY = "F"
_WHEN_ON = {EntityType.DOOR: "d", EntityType.SWITCH_DOOR: "g", EntityType.LIGHT_BULB: "Y"}


def symbol(entity: Entity) -> str:
    """Return the character that draws an entity in its present state."""
    if entity.ally:
        return _ALLY
    return (entity.on and _WHEN_ON.get(entity.type)) or SYMBOLS[entity.type]
