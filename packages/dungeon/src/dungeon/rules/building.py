"""Recipes. Where there is a choice, the earlier ingredient is spent."""

import functools

from dungeon import events
from dungeon.errors import IllegalArgumentError, InvalidActionError
from dungeon.model.entities import EntityType
from dungeon.model.world import World
from dungeon.rules.items import new_item
from dungeon.rules.prices import Holdings, Price, can_pay, holdings, lacking, pay
from gamerules.requirements import Spend

RECIPES: dict[EntityType, Price] = {
    EntityType.BOW: Spend("wood") & Spend("arrow", 3),
    EntityType.SCEPTRE: (
        Spend("sun_stone")
        & (Spend("treasure") | Spend("key"))
        & (Spend("arrow", 2) | Spend("wood"))
    ),
    EntityType.SHIELD: Spend("wood", 2) & (Spend("key") | Spend("sun_stone") | Spend("treasure")),
    EntityType.MIDNIGHT_ARMOUR: Spend("sun_stone") & Spend("armour"),
}


def buildables(world: World) -> tuple[EntityType, ...]:
    if not world.inventory:
        return ()
    affordable = _affordable(holdings(world))
    return affordable and tuple([kind for kind in affordable if not _zombies_forbid(world, kind)])


@functools.lru_cache(maxsize=1024)
def _affordable(held: Holdings) -> tuple[EntityType, ...]:
    return tuple(kind for kind, recipe in RECIPES.items() if can_pay(recipe, held))


def build(world: World, kind: EntityType) -> None:
    if kind not in RECIPES:
        raise IllegalArgumentError(f"there is no recipe for {kind}, only for {', '.join(RECIPES)}")
    if not can_pay(RECIPES[kind], holdings(world)):
        raise InvalidActionError(
            f"the {kind.words} still needs {lacking(RECIPES[kind], holdings(world))}"
        )
    if _zombies_forbid(world, kind):
        raise InvalidActionError(f"the {kind.words} cannot be built while a zombie is on the map")
    spent = pay(world, RECIPES[kind])
    world.inventory += (new_item(world, world.new_id(), kind),)
    world.events.append(events.Built(kind, spent))


def _zombies_forbid(world: World, kind: EntityType) -> bool:
    return kind is EntityType.MIDNIGHT_ARMOUR and any(
        creature.type is EntityType.ZOMBIE_TOAST for creature in world.creatures
    )
