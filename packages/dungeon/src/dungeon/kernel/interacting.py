"""Bribes, mind control and destroying spawners."""

from dungeon.kernel.jit import compiled
from dungeon.kernel.kinds import NONE, SCEPTRE, SPAWNER
from dungeon.kernel.pathfinding import walking_distance
from dungeon.kernel.prices import can_pay, pay, payable
from dungeon.kernel.scenery import around, first, offset_of, remove
from dungeon.kernel.world import NOWHERE, World


@compiled
def interact(world: World, cell: int) -> None:
    """Interact with a cell that `next_target` has given."""
    number = _mercenary_in(world, cell)
    if number == NONE:
        remove(world, first(world, cell, SPAWNER))
        return
    mercenary = world.creatures[number]
    mercenary.ally = True
    if world.state.counts[SCEPTRE]:
        mercenary.controlled_for = world.rules.sceptre_ticks
    else:
        pay(world, mercenary.kind)


@compiled
def next_target(world: World, after: int) -> int:
    """Return the next cell in reading order in which `interact` would succeed, or `NOWHERE`."""
    here, found, kinds = world.state.cell, NOWHERE, int(payable(world))
    if kinds >> SPAWNER & 1:
        up, down, left, right = around(world, here)
        for cell in (down, right, left + 1, left, up):
            if cell > after and first(world, cell, SPAWNER) != NONE and _succeeds(world, cell):
                found = cell
    farthest = world.rules.bribe_range * int(world.state.stride)
    for number in range(world.state.creature_count):
        each = world.creatures[number]
        if abs(each.cell - here) > farthest or not kinds >> int(each.kind) & 1:
            continue
        is_sooner = each.cell > after and (found == NOWHERE or each.cell < found)
        if is_sooner and _succeeds(world, each.cell):
            found = each.cell
    return found


@compiled
def _succeeds(world: World, cell: int) -> bool:
    dx, dy = offset_of(world, cell, world.state.cell)
    apart, reach = abs(dx) + abs(dy), world.rules.bribe_range
    if apart > reach and apart > 1:
        return False
    number = _mercenary_in(world, cell)
    if number == NONE:
        return apart <= 1 and can_pay(world, SPAWNER) and first(world, cell, SPAWNER) != NONE
    return can_pay(world, world.creatures[number].kind) and walking_distance(world, cell) <= reach


@compiled
def _mercenary_in(world: World, cell: int) -> int:
    """Return the oldest hostile mercenary in a cell, or `NONE`."""
    for number in range(world.state.creature_count):
        each = world.creatures[number]
        if each.cell == cell and not each.ally and world.kinds[each.kind].is_mercenary:
            return number
    return NONE
