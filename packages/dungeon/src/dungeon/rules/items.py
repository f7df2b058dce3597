"""Picking items up, and using them."""

from dungeon import events
from dungeon.errors import IllegalArgumentError, InvalidActionError
from dungeon.model.choices import Logic, Mode
from dungeon.model.entities import ITEMS, USABLE, Entity, EntityType, Item
from dungeon.model.figures import gear_figures
from dungeon.model.world import World
from dungeon.rules.bombs import armed
from dungeon.rules.circuits import Circuit


def new_item(
    world: World, number: int, kind: EntityType, key: int | None = None, logic: Logic | None = None
) -> Item:
    gear = gear_figures(world.setup.rules).get(kind)
    return Item(number, kind, key=key, logic=logic, durability=gear.durability if gear else None)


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
        raise IllegalArgumentError(f"the {item.type.words} cannot be used: only bombs and potions")
    return item


def use_item(world: World, item: Item) -> None:
    rules = world.setup.rules
    world.discard(item)
    world.events.append(events.Used(item.type))
    match item.type:
        case EntityType.BOMB:
            bomb = Entity(item.id, item.type, world.cell, logic=item.logic, placed=True)
            world.scenery = world.scenery.changed(add=[armed(Circuit(world.scenery), bomb)])
        case EntityType.HEALTH_POTION:
            world.health = world.setup.full_health
        case EntityType.INVINCIBILITY_POTION if world.setup.mode is not Mode.HARD:
            world.invincible_for = rules.invincibility_ticks
        case EntityType.INVISIBILITY_POTION:
            world.invisible_for = rules.invisibility_ticks
