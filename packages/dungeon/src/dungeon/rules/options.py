"""What the player can do now."""

from typing import NamedTuple

from dungeon.model.actions import Action, Build, Interact, Rewind, Tick
from dungeon.model.catalogue import MERCENARIES, SPECIALS, USABLE, EntityType, until_redefined
from dungeon.model.figures import Rules
from dungeon.model.grid import Direction
from dungeon.model.world import World
from dungeon.rules.building import affordable, is_forbidden
from dungeon.rules.interacting import cells_to_interact_with, price_of
from dungeon.rules.prices import Holdings, can_pay, holdings


class Means(NamedTuple):
    """What an inventory allows. If it `is_settled`, the surroundings add and forbid nothing."""

    ticks: tuple[Action, ...]
    builds: tuple[Build, ...]
    payable: frozenset[EntityType]
    rewinds: tuple[Action, ...]
    is_settled: bool


def means_of(world: World) -> Means:
    return _means(holdings(world) if world.inventory else (), world.setup.rules)


def buildables(world: World, means: Means) -> tuple[Build, ...]:
    return means.builds and tuple([b for b in means.builds if not is_forbidden(world, b.type)])


def legal_actions(world: World, means: Means) -> tuple[Action, ...]:
    if world.status != "playing":
        return ()
    actions = means.ticks + buildables(world, means)
    if means.payable and (cells := cells_to_interact_with(world, means.payable)):
        actions += tuple(map(Interact, cells))
    return actions + means.rewinds


@until_redefined
def _means(held: Holdings, rules: Rules) -> Means:
    builds = affordable(held)
    targets = (*MERCENARIES, EntityType.ZOMBIE_TOAST_SPAWNER)
    payable = frozenset(kind for kind in targets if can_pay(price_of(kind, rules), held))
    return Means(
        _ticks(tuple(dict.fromkeys(kind for kind in held if kind in USABLE))),
        tuple(map(Build, builds)),
        payable,
        (Rewind(1), Rewind(5)) if EntityType.TIME_TURNER in held else (),
        not payable and not any(SPECIALS[kind].forbidden_by for kind in builds),
    )


@until_redefined
def _ticks(usable: Holdings) -> tuple[Tick, ...]:
    return tuple(Tick(way, use) for use in (None, *usable) for way in (*Direction, None))
