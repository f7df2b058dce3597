"""The numbers by which the kernel knows the built-in types and choices."""

from dungeon.model.catalogue import CREATURES, EntityType
from dungeon.model.choices import Logic, Status

NONE = -1

KINDS = tuple(EntityType)
NUMBERS = {kind: number for number, kind in enumerate(KINDS)}
KIND_COUNT = len(KINDS)

BOMB = NUMBERS[EntityType.BOMB]
BOULDER = NUMBERS[EntityType.BOULDER]
DOOR = NUMBERS[EntityType.DOOR]
HEALTH_POTION = NUMBERS[EntityType.HEALTH_POTION]
INVINCIBILITY_POTION = NUMBERS[EntityType.INVINCIBILITY_POTION]
INVISIBILITY_POTION = NUMBERS[EntityType.INVISIBILITY_POTION]
KEY = NUMBERS[EntityType.KEY]
LIGHT_BULB = NUMBERS[EntityType.LIGHT_BULB]
ONE_RING = NUMBERS[EntityType.ONE_RING]
PORTAL = NUMBERS[EntityType.PORTAL]
SCEPTRE = NUMBERS[EntityType.SCEPTRE]
SPAWNER = NUMBERS[EntityType.ZOMBIE_TOAST_SPAWNER]
SUN_STONE = NUMBERS[EntityType.SUN_STONE]
SWAMP_TILE = NUMBERS[EntityType.SWAMP_TILE]
SWITCH = NUMBERS[EntityType.SWITCH]
SWITCH_DOOR = NUMBERS[EntityType.SWITCH_DOOR]

_CREATURES = [CREATURES[kind] for kind in KINDS if kind in CREATURES]
MOST_LOOT = max(len(creature.loot) for creature in _CREATURES)
MOST_SPAWNS = sum(creature.spawn is not None for creature in _CREATURES)

STATUSES = (Status.PLAYING, Status.WON, Status.LOST)
PLAYING, WON, LOST = range(len(STATUSES))
LOGICS = (None, Logic.OR, Logic.AND, Logic.XOR, Logic.NOT, Logic.CO_AND)
PLAIN, OR, AND, XOR, NOT, CO_AND = range(len(LOGICS))
GAITS = ("wander", "pursue", "circle")
WANDER, PURSUE, CIRCLE = range(len(GAITS))
SPAWN_PLACES = ("anywhere", "inside", "entry")
ANYWHERE, INSIDE, ENTRY = range(len(SPAWN_PLACES))
