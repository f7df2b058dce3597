"""The games that only the Python rules can play."""

from collections.abc import Set

from dungeon import extensions
from dungeon.game import Game, world_of
from dungeon.kernel.packing import beyond_the_kernel
from dungeon.kernel.unpacking import survives_packing
from dungeon.model.builtin import BUILT_IN
from dungeon.model.definitions import (
    CreatureDefinition,
    Definition,
    GoalDefinition,
    ItemDefinition,
    Price,
    Recipe,
)
from dungeon.model.world import World
from gamerules.requirements import AllOf, AnyOf, Has, Spend

# What a player may come to hold though no map does: loot, and what is built.
_COMES_LATER = {
    *(item for each in BUILT_IN if isinstance(each, CreatureDefinition) for item in each.loot),
    *(e.name for e in BUILT_IN if isinstance(e, ItemDefinition) and e.recipe is not None),
}


def refusal_of(game: Game, *, is_played: bool = False) -> str | None:
    """Return why the kernel cannot play a game, if it cannot."""
    if extension := _extension_in(world_of(game)):
        return f"the map {game.map.name} needs the extension {extension}"
    if beyond := beyond_the_kernel(world_of(game).setup):
        return f"the map {game.map.name} has {beyond}"
    if is_played and not survives_packing(world_of(game)):
        return "a game is in a state that no play leads to"
    return None


def _extension_in(world: World) -> str | None:
    """Return an extension whose type or goal a game has, or whose recipe it may come to pay."""
    layout = world.setup.layout
    types = {*layout.types, *world.scenery.by_type, *(item.type for item in world.inventory)}
    for extension, additions in sorted(extensions.registered().items()):
        for each in additions:
            match each:
                case Definition(name=name) if name in types:
                    return extension
                case GoalDefinition(name=name) if name in layout.added_goals:
                    return extension
                case Recipe(price=price) | ItemDefinition(recipe=price):
                    if price is not None and _may_pay(price, types | _COMES_LATER):
                        return extension
    return None


def _may_pay(price: Price, types: Set[str]) -> bool:
    """Return whether any number of items of these types would do."""
    if isinstance(price, Has | Spend):
        return price.count == 0 or price.name in types
    assert isinstance(price, AllOf | AnyOf)
    return (all if isinstance(price, AllOf) else any)(_may_pay(p, types) for p in price.parts)
