"""Bribes, mind control and destroying spawners."""

from collections.abc import Collection

from dungeon import events
from dungeon.errors import IllegalArgumentError, InvalidActionError
from dungeon.model.catalogue import MERCENARIES, SPECIALS, WEAPONS, EntityType, until_redefined
from dungeon.model.definitions import Price
from dungeon.model.entities import Entity
from dungeon.model.figures import Rules
from dungeon.model.grid import Cell, manhattan, reading_order
from dungeon.model.world import Creature, World
from dungeon.rules.pathfinding import walking_distances
from dungeon.rules.prices import can_pay, holdings, lacking, pay
from gamerules.requirements import AnyOf, Has

Target = Creature | Entity

_SPAWNER = EntityType.ZOMBIE_TOAST_SPAWNER
_SPAWNER_RANGE = 1


def interact(world: World, wanted: Cell | int) -> None:
    target = _find(world, wanted)
    if not _in_range(world, target):
        raise InvalidActionError(f"the {target.type.words} is out of range")
    price = price_of(target.type, world.setup.rules)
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


@until_redefined
def price_of(kind: EntityType, rules: Rules) -> Price:
    """Return what it takes to win over a mercenary, or to destroy a spawner."""
    bribe = SPECIALS[kind].bribe
    return bribe(rules) if bribe else AnyOf(Has(weapon) for weapon in WEAPONS)


def cells_to_interact_with(world: World, payable: Collection[EntityType]) -> list[Cell]:
    """Return the cells, in reading order, for which `interact` would succeed."""
    (x, y), farthest = world.cell, world.setup.rules.bribe_range or _SPAWNER_RANGE
    first_in_cell: dict[Cell, Target] = {}
    for target in targets(world):
        if abs(target.cell[0] - x) + abs(target.cell[1] - y) <= farthest:
            first_in_cell.setdefault(target.cell, target)
    if not first_in_cell:
        return []
    cells = [c for c, t in first_in_cell.items() if t.type in payable and _in_range(world, t)]
    return sorted(cells, key=reading_order)


def targets(world: World) -> list[Target]:
    """Return the hostile mercenaries, oldest first, and then the spawners."""
    found: list[Target] = [c for c in world.creatures if c.type in MERCENARIES and not c.ally]
    if spawners := world.scenery.by_type.get(_SPAWNER):
        found += [spawners[number] for number in sorted(spawners)]
    return found


def _find(world: World, wanted: Cell | int) -> Target:
    for target in targets(world):
        if wanted in (target.id, target.cell):
            return target
    where = "has that id" if isinstance(wanted, int) else f"is at {wanted}"
    raise IllegalArgumentError(f"no hostile mercenary and no spawner {where}")


def _in_range(world: World, target: Target) -> bool:
    apart = manhattan(target.cell, world.cell)
    if isinstance(target, Entity):
        return apart <= _SPAWNER_RANGE
    reach = world.setup.rules.bribe_range
    return (
        apart <= reach
        and walking_distances(world.scenery.terrain, world.cell, [target.cell])[0] <= reach
    )
