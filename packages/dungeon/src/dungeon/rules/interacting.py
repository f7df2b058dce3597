"""Bribes, mind control and destroying spawners."""

import functools

from dungeon import events
from dungeon.errors import IllegalArgumentError, InvalidActionError
from dungeon.model.entities import MERCENARIES, WEAPONS, Entity, EntityType
from dungeon.model.grid import Cell, reading_order
from dungeon.model.world import Creature, World
from dungeon.rules.prices import Price, can_pay, holdings, lacking, pay
from dungeon.rules.routes import walking_distances
from gamerules.requirements import AnyOf, Has, Spend

Target = Creature | Entity

_ANY_WEAPON: Price = AnyOf(Has(weapon) for weapon in sorted(WEAPONS))


def interact(world: World, wanted: Cell | int) -> None:
    target = _find(world, wanted)
    if not _in_range(world, target):
        raise InvalidActionError(f"the {target.type.words} is out of range")
    price = _price(target.type, world.setup.rules.bribe_price)
    if not can_pay(price, holdings(world)):
        raise InvalidActionError(f"the {target.type.words} takes {lacking(price, holdings(world))}")
    if isinstance(target, Entity):
        world.scenery = world.scenery.changed(remove=[target])
        world.events.append(events.SpawnerDestroyed(target.cell))
    elif world.held(EntityType.SCEPTRE):
        target.ally, target.controlled_for = True, world.setup.rules.sceptre_ticks
        world.events.append(events.Controlled(target.id, target.type, target.controlled_for))
    else:
        target.ally = True
        world.events.append(events.Bribed(target.id, target.type, pay(world, price)))


def cells_to_interact_with(world: World) -> list[Cell]:
    """Return the cells, in reading order, for which `interact` would succeed."""
    first_in_cell = {target.cell: target for target in reversed(_targets(world))}
    bribe_price = world.setup.rules.bribe_price
    cells = [
        cell
        for cell, target in first_in_cell.items()
        if _in_range(world, target) and can_pay(_price(target.type, bribe_price), holdings(world))
    ]
    return sorted(cells, key=reading_order)


def _targets(world: World) -> list[Target]:
    """Return the hostile mercenaries, oldest first, and then the spawners."""
    targets: list[Target] = [c for c in world.creatures if c.type in MERCENARIES and not c.ally]
    if spawners := world.scenery.by_type.get(EntityType.ZOMBIE_TOAST_SPAWNER):
        targets += [spawners[number] for number in sorted(spawners)]
    return targets


def _find(world: World, wanted: Cell | int) -> Target:
    for target in _targets(world):
        if wanted in (target.id, target.cell):
            return target
    where = "has that id" if isinstance(wanted, int) else f"is at {wanted}"
    raise IllegalArgumentError(f"no hostile mercenary and no spawner {where}")


def _in_range(world: World, target: Target) -> bool:
    apart = abs(target.cell[0] - world.cell[0]) + abs(target.cell[1] - world.cell[1])
    if isinstance(target, Entity):
        return apart <= 1
    reach = world.setup.rules.bribe_range
    return (
        apart <= reach
        and walking_distances(world.scenery.terrain, world.cell, [target.cell])[0] <= reach
    )


@functools.lru_cache(maxsize=64)
def _price(kind: EntityType, bribe_price: int) -> Price:
    if kind is EntityType.ZOMBIE_TOAST_SPAWNER:
        return _ANY_WEAPON
    bribe: Price = Has("sun_stone") | Spend("treasure", bribe_price)
    if kind is EntityType.ASSASSIN:
        bribe &= Spend("one_ring")
    return Has("sceptre") | bribe
