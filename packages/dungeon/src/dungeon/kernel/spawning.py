"""New creatures, and the loot that they carry."""

from dungeon.kernel.creatures import random_step
from dungeon.kernel.ground import BARRED
from dungeon.kernel.jit import compiled, inlined
from dungeon.kernel.kinds import ENTRY, INSIDE, MOST_LOOT, MOST_SPAWNS, NONE
from dungeon.kernel.rng import below, chance
from dungeon.kernel.scenery import cell_at, is_open
from dungeon.kernel.world import NOWHERE, TOO_MANY_CREATURES, Creature, World
from dungeon.limits import MAX_CREATURES
from dungeon.rules.spawning import GUESSES

_NEVER = 2**62


@compiled
def roll_loot(world: World, creature: Creature) -> None:
    kind, creature.loot = world.kinds[creature.kind], 0
    for place in range(MOST_LOOT):
        if kind.loot[place] != NONE and chance(world.state, kind.loot_chances[place]):
            creature.loot |= 1 << place


@compiled
def alive(world: World, kind: int) -> int:
    count = 0
    for number in range(world.state.creature_count):
        count += world.creatures[number].kind == kind
    return count


@compiled
def spawn(world: World) -> None:
    """Bring in whatever is due, and note the next tick in which anything is."""
    state = world.state
    state.next_spawn = _NEVER
    for place in range(MOST_SPAWNS):
        period = state.spawn_periods[place]
        if period:
            late = state.tick % period
            state.next_spawn = min(state.next_spawn, state.tick - late + period)
            if late == 0:
                _spawn(world, state.spawn_kinds[place])


@inlined
def _spawn(world: World, kind: int) -> None:
    plan, entry = world.kinds[kind], world.state.entry
    if plan.spawns_beside != NONE:
        for number in range(world.state.thing_count):
            source = world.things[number]
            if source.kind == plan.spawns_beside and source.cell != NOWHERE and _fits(world, kind):
                _add(world, kind, random_step(world, source.cell, False))
    elif _fits(world, kind):
        if plan.spawns_at == ENTRY:
            _add(world, kind, entry if is_open(world, entry) else NOWHERE)
        else:
            _add(world, kind, _random_cell(world, plan.spawns_at == INSIDE))


@compiled
def _fits(world: World, kind: int) -> bool:
    most = world.kinds[kind].most
    return most == NONE or alive(world, kind) < most


@compiled
def _random_cell(world: World, inside: bool) -> int:
    """Draw evenly from the allowed cells. Guessing first spares a walk over the whole map."""
    state, margin = world.state, 1 if inside else 0
    columns, rows = state.width - 2 * margin, state.height - 2 * margin
    corner = cell_at(world, margin, margin)
    for _ in range(GUESSES):
        cell = corner + below(state, columns)
        cell += below(state, rows) * state.stride
        if _is_allowed(world, cell, inside):
            return cell
    count = 0
    # The allowed cells are counted, and then counted off.
    for is_drawn in (False, True):
        for row in range(corner, corner + rows * state.stride, state.stride):
            for cell in range(row, row + columns):
                if _is_allowed(world, cell, inside):
                    count += -1 if is_drawn else 1
                    if count < 0:
                        return cell
        if count == 0:
            break
        count = below(state, count)
    return NOWHERE


@compiled
def _is_allowed(world: World, cell: int, inside: bool) -> bool:
    if inside:
        return world.ground[cell] & BARRED == 0
    return cell != world.state.cell and is_open(world, cell)


@compiled
def _add(world: World, kind: int, cell: int) -> None:
    state, plan = world.state, world.kinds[kind]
    if cell == NOWHERE:
        return
    if state.creature_count >= MAX_CREATURES:
        state.limit_passed = TOO_MANY_CREATURES
        return
    new = world.creatures[state.creature_count]
    is_swapped = plan.stand_in != NONE and chance(state, plan.stand_in_chance)
    new.id, new.kind, new.cell = state.next_id, plan.stand_in if is_swapped else kind, cell
    new.health, new.place, new.clockwise = world.kinds[new.kind].health, NONE, True
    new.waited = new.controlled_for = 0
    new.ally = new.scarred = new.is_dead = False
    roll_loot(world, new)
    state.creature_count += 1
    state.next_id += 1
