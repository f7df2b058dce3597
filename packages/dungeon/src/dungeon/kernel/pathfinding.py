"""Distances from the player and cheapest routes to the player.

One search outwards from the player serves every creature, and goes only as far as it is asked to.
"""

from dungeon.kernel.ground import HAS_PORTAL
from dungeon.kernel.jit import compiled
from dungeon.kernel.kinds import NONE
from dungeon.kernel.scenery import around, is_open, movement_factor, other_end
from dungeon.kernel.world import NOWHERE, Desk, Sweep, World

NO_ROUTE = 2**62


@compiled
def walking_distance(world: World, cell: int) -> int:
    """Return the fewest steps from the player to a cell. Swamps and portals are floor."""
    if cell != world.state.cell and not is_open(world, cell):
        return NO_ROUTE
    return _cost(world, cell, False)


@compiled
def route_cost(world: World, cell: int) -> int:
    """Return what a mercenary pays to step into an open cell and go on to the player."""
    return _cost(world, cell, True) if is_open(world, world.state.cell) else NO_ROUTE


@compiled
def new_sweep(world: World) -> int:
    """Give up the search in hand, and return a stamp that no cell bears."""
    sweep = world.desk.sweeps[0]
    sweep.stamp += 1
    sweep.source = NOWHERE
    return sweep.stamp


@compiled
def _cost(world: World, cell: int, is_pursuit: bool) -> int:
    """Carry Dijkstra's search on, backwards along the steps, until it reaches a cell."""
    state, desk = world.state, world.desk
    sweep = desk.sweeps[0]
    if (
        sweep.source != state.cell
        or sweep.terrain != state.terrain
        or sweep.is_pursuit != is_pursuit
    ):
        new_sweep(world)
        sweep.source, sweep.terrain, sweep.is_pursuit = state.cell, state.terrain, is_pursuit
        sweep.pending = 0
        _push(desk, sweep, state.cell, 0)
    use_portals = is_pursuit and world.rules.mercenaries_use_portals
    while desk.stamps[cell] != sweep.stamp:
        if not sweep.pending:
            return NO_ROUTE
        end = _pop(desk, sweep)
        if use_portals and world.ground[end] & HAS_PORTAL and other_end(world, end) != NOWHERE:
            _spread_through_portals(world, sweep, end)
        else:
            _spread(world, sweep, end, desk.costs[end])
    return desk.costs[cell]


@compiled
def _spread(world: World, sweep: Sweep, cell: int, cost: int) -> None:
    """A cell's cost includes its own movement factor, so the first that is found is its least."""
    for near in around(world, cell):
        if is_open(world, near) and world.desk.stamps[near] != sweep.stamp:
            factor = movement_factor(world, near) if sweep.is_pursuit else 1
            _push(world.desk, sweep, near, cost + factor)


@compiled
def _spread_through_portals(world: World, sweep: Sweep, end: int) -> None:
    """Spread from each cell that one steps into in order to end up on a portal."""
    number = world.bottoms[end]
    while number != NONE:
        entrance = world.things[number].other_end
        if entrance != NOWHERE and is_open(world, entrance) and other_end(world, entrance) == end:
            _spread(world, sweep, entrance, world.desk.costs[end])
        number = world.things[number].above


@compiled
def _push(desk: Desk, sweep: Sweep, cell: int, cost: int) -> None:
    """Reach a cell, and add it to the queue, which is a binary heap by cost."""
    queue, costs, place = desk.queue, desk.costs, sweep.pending
    desk.stamps[cell], costs[cell] = sweep.stamp, cost
    sweep.pending += 1
    while place and costs[queue[(place - 1) >> 1]] > cost:
        queue[place] = queue[(place - 1) >> 1]
        place = (place - 1) >> 1
    queue[place] = cell


@compiled
def _pop(desk: Desk, sweep: Sweep) -> int:
    queue, costs = desk.queue, desk.costs
    sweep.pending -= 1
    cheapest, last, place, child = queue[0], queue[sweep.pending], 0, 1
    while child < sweep.pending:
        child += costs[queue[child + 1]] < costs[queue[child]]
        if costs[last] <= costs[queue[child]]:
            break
        queue[place] = queue[child]
        place, child = child, 2 * child + 1
    queue[place] = last
    return cheapest
