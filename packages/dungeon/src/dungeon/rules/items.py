"""Making items, picking them up, and finding the one to use."""

from dungeon import events
from dungeon.errors import IllegalArgumentError, InvalidActionError
from dungeon.model.catalogue import GEAR, ITEMS, USABLE, EntityType
from dungeon.model.choices import Logic
from dungeon.model.definitions import value_of
from dungeon.model.entities import Item
from dungeon.model.world import World


def new_item(
    world: World, number: int, kind: EntityType, key: int | None = None, logic: Logic | None = None
) -> Item:
    durability = value_of(GEAR[kind].durability, world.setup.rules) if kind in GEAR else None
    return Item(number, kind, key=key, logic=logic, durability=durability)


def pick_up(world: World) -> None:
    """Take every item in the player's cell, but no placed bomb and no second key."""
    lying = world.scenery.at(world.cell)
    if not lying:
        return
    taken, has_key = [], world.held(EntityType.KEY) is not None
    for entity in lying:
        is_key = entity.type is EntityType.KEY
        if entity.type in ITEMS and not entity.placed and not (is_key and has_key):
            taken.append(entity)
            has_key |= is_key
    if taken:
        world.inventory += tuple(new_item(world, e.id, e.type, e.key, e.logic) for e in taken)
        world.events += [events.PickedUp(entity.type) for entity in taken]
        world.scenery = world.scenery.changed(remove=taken)


def usable_item(world: World, wanted: EntityType | int) -> Item:
    """Return the item with that id, or the earliest of that type, if it can be used."""
    if isinstance(wanted, EntityType):
        item, name = world.held(wanted), wanted.words
    else:
        item = next((each for each in world.inventory if each.id == wanted), None)
        name = "item with that id"
    if item is None:
        raise InvalidActionError(f"the inventory holds no {name}")
    if item.type not in USABLE:
        raise IllegalArgumentError(f"the {item.type.words} cannot be used, as a bomb or potion can")
    return item
