"""A creature's turn: circle, wander, flee, pursue or follow."""

from dungeon.kernel.ground import BARRED, HAS_PORTAL
from dungeon.kernel.jit import compiled, inlined
from dungeon.kernel.kinds import CIRCLE, NONE, PURSUE
from dungeon.kernel.pathfinding import NO_ROUTE, route_cost, walking_distance
from dungeon.kernel.rng import below
from dungeon.kernel.scenery import around, is_open, movement_factor, other_end
from dungeon.kernel.world import NOWHERE, Creature, World

# The places round a spider's centre, clockwise from the top.
_RING_X = (0, 1, 1, 1, 0, -1, -1, -1)
_RING_Y = (-1, -1, 0, 1, 1, 1, 0, -1)


@compiled
def take_turn(world: World, creature: Creature) -> None:
    state, here, gait = world.state, creature.cell, world.kinds[creature.kind].gait
    if creature.waited < movement_factor(world, here) - 1:
        creature.waited += 1
        return
    creature.waited = 0
    if gait == PURSUE:
        _mercenary_turn(world, creature)
    elif state.invincible_for and not state.invisible_for:
        creature.cell = _flee(world, here, False)
    elif gait == CIRCLE:
        _circle(world, creature)
    else:
        creature.cell = _wander(world, here, False)


@compiled
def clear_the_dead(world: World) -> None:
    living = 0
    for number in range(world.state.creature_count):
        if not world.creatures[number].is_dead:
            world.creatures[living] = world.creatures[number]
            living += 1
    world.state.creature_count = living


@compiled
def _landing(world: World, near: int, use_portals: bool) -> int:
    """Return where a step into a cell ends, or `NOWHERE` if it cannot be taken."""
    if not is_open(world, near):
        return NOWHERE
    end = other_end(world, near) if use_portals and world.ground[near] & HAS_PORTAL else NOWHERE
    if end == NOWHERE:
        return near
    return end if is_open(world, end) else NOWHERE


@inlined
def _mercenary_turn(world: World, mercenary: Creature) -> None:
    state, here, use_portals = world.state, mercenary.cell, world.rules.mercenaries_use_portals
    if mercenary.ally:
        cell = _follow(world, here)
    elif state.invisible_for:
        cell = _wander(world, here, use_portals)
    elif state.invincible_for:
        cell = _flee(world, here, use_portals)
    else:
        cell = _pursue(world, here)
    if mercenary.ally or world.rules.mercenaries_ambush or cell != state.cell:
        mercenary.cell = cell


@compiled
def _wander(world: World, here: int, use_portals: bool) -> int:
    step = random_step(world, here, use_portals)
    return here if step == NOWHERE else step


@compiled
def random_step(world: World, here: int, use_portals: bool) -> int:
    """Return where one of the steps from a cell ends, or `NOWHERE` if there is none."""
    steps, count = world.desk.steps, 0
    for near in around(world, here):
        steps[count] = _landing(world, near, use_portals)
        count += steps[count] != NOWHERE
    return steps[below(world.state, count)] if count else NOWHERE


@compiled
def _pursue(world: World, here: int) -> int:
    """Games on one map meet the same few positions again and again, so answers are kept."""
    state, pursuits = world.state, world.desk.pursuits
    scattered = (state.terrain & 0xFFFFF) * 7919 + int(state.cell) * 601 + int(here)
    known = pursuits[scattered & (len(pursuits) - 1)]
    if known.terrain != state.terrain or known.here != here or known.player != state.cell:
        known.terrain, known.here, known.player = state.terrain, here, state.cell
        known.step = here if here == state.cell else _towards_player(world, here)
    return known.step


@compiled
def _towards_player(world: World, here: int) -> int:
    best, least, driest, lowest = NOWHERE, NO_ROUTE, here, NO_ROUTE
    for near in around(world, here):
        step = _landing(world, near, world.rules.mercenaries_use_portals)
        if step != NOWHERE:
            cost, factor = route_cost(world, step), movement_factor(world, step)
            if cost < least:
                best, least = step, cost
            if factor < lowest:
                driest, lowest = step, factor
    if best != NOWHERE:
        return best
    return here if is_open(world, here) and movement_factor(world, here) < lowest else driest


@compiled
def _flee(world: World, here: int, use_portals: bool) -> int:
    best, greatest = here, -1
    for near in around(world, here):
        step = _landing(world, near, use_portals)
        distance = -1 if step == NOWHERE else walking_distance(world, step)
        if distance > greatest:
            best, greatest = step, distance
    return here if is_open(world, here) and walking_distance(world, here) > greatest else best


@compiled
def _follow(world: World, here: int) -> int:
    if here == world.state.cell:
        for near in around(world, here):
            step = _landing(world, near, world.rules.mercenaries_use_portals)
            if step != NOWHERE:
                return step
        return here
    for near in around(world, world.state.cell):
        if near == here and is_open(world, here):
            return here
    return _pursue(world, here)


@compiled
def _circle(world: World, spider: Creature) -> None:
    if spider.place == NONE:
        _leave_centre(world, spider)
        return
    place = (spider.place + (1 if spider.clockwise else -1)) % 8
    dx, dy = _RING_X[place] - _RING_X[spider.place], _RING_Y[place] - _RING_Y[spider.place]
    cell = spider.cell + dy * world.state.stride + dx
    if world.ground[cell] & BARRED:
        spider.clockwise = not spider.clockwise
    else:
        spider.cell, spider.place = cell, place


@compiled
def _leave_centre(world: World, spider: Creature) -> None:
    above = spider.cell - world.state.stride
    if above < world.state.stride:
        # With no room above, the centre moves down instead of the spider moving up.
        spider.place = 0
    elif not world.ground[above] & BARRED:
        spider.cell, spider.place = above, 0
    elif not world.ground[above - 1] & BARRED:
        spider.cell, spider.place, spider.clockwise = above - 1, 7, False
