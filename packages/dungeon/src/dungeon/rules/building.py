"""Recipes. Where there is a choice, the earlier ingredient is spent."""

from dungeon import events
from dungeon.errors import IllegalArgumentError, InvalidActionError
from dungeon.model.catalogue import RECIPES, SPECIALS, EntityType
from dungeon.model.world import World
from dungeon.rules.items import new_item
from dungeon.rules.prices import Holdings, can_pay, holdings, lacking, pay


def affordable(held: Holdings) -> list[EntityType]:
    return [kind for kind, recipe in RECIPES.items() if can_pay(recipe, held)]


def is_forbidden(world: World, kind: EntityType) -> bool:
    rival = SPECIALS[kind].forbidden_by
    return rival is not None and any(creature.type == rival for creature in world.creatures)


def build(world: World, kind: EntityType) -> None:
    if kind not in RECIPES:
        raise IllegalArgumentError(f"there is no recipe for {kind}, only for {', '.join(RECIPES)}")
    if not can_pay(RECIPES[kind], holdings(world)):
        raise InvalidActionError(
            f"the {kind.words} still needs {lacking(RECIPES[kind], holdings(world))}"
        )
    if is_forbidden(world, kind):
        rival = EntityType(str(SPECIALS[kind].forbidden_by)).words
        raise InvalidActionError(f"the {kind.words} cannot be built while a {rival} is on the map")
    spent = pay(world, RECIPES[kind])
    world.inventory += (new_item(world, world.new_id(), kind),)
    world.events.append(events.Built(kind, spent))
