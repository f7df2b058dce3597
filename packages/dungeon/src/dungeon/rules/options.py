"""What the player can do now."""

from typing import NamedTuple

from dungeon.model.actions import Action, Build, Interact, Rewind, Tick
from dungeon.model.catalogue import GEAR, MERCENARIES, SPECIALS, USABLE, EntityType, until_redefined
from dungeon.model.figures import Rules
from dungeon.model.grid import Direction
from dungeon.model.world import World
from dungeon.rules.building import affordable, is_forbidden
from dungeon.rules.interacting import cells_to_interact_with, price_of, targets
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


def actions_by_id(world: World) -> list[Action]:
    """Return what only an id can ask for, which `legal_actions` leaves out. Some may be refused."""
    actions: list[Action] = []
    # Bombs differ in their logic, and usable gear in its wear.
    for kind in [EntityType.BOMB, *(kind for kind in USABLE if kind in GEAR)]:
        for item in [item for item in world.inventory if item.type is kind][1:]:
            actions += [Tick(way, item.id) for way in (*Direction, None)]
    # Without creatures, a cell names a spawner well enough.
    if world.creatures and (payable := means_of(world).payable):
        actions += [Interact(each.id) for each in targets(world) if each.type in payable]
    return actions


@until_redefined
def _means(held: Holdings, rules: Rules) -> Means:
    builds = affordable(held)
    kinds = (*MERCENARIES, EntityType.ZOMBIE_TOAST_SPAWNER)
    payable = frozenset(kind for kind in kinds if can_pay(price_of(kind, rules), held))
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
