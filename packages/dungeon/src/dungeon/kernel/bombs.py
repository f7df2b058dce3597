"""Arming bombs, and their blasts."""

from dungeon.kernel.circuits import holds
from dungeon.kernel.creatures import clear_the_dead
from dungeon.kernel.jit import compiled
from dungeon.kernel.kinds import BOMB, NONE, NOT, PLAIN, SWITCH
from dungeon.kernel.scenery import around, cell_at, offset_of, place_of, survey
from dungeon.kernel.world import HELD, NOWHERE, TRIGGERS_A_CELL, World


@compiled
def arm(world: World, number: int) -> None:
    """Note the switches as they are when a bomb is put down."""
    bomb = world.things[number]
    if bomb.logic == PLAIN:
        bomb.triggers = _switches_beside(world, bomb.cell, False)
    else:
        bomb.on = holds(world, bomb)


@compiled
def _switches_beside(world: World, cell: int, on: bool) -> int:
    """Return a bit for each neighbouring switch that is on, or for each that is off."""
    bits = 0
    for direction in range(4):
        bit, number = direction * TRIGGERS_A_CELL, world.bottoms[around(world, cell)[direction]]
        while number != NONE:
            thing = world.things[number]
            if thing.kind == SWITCH:
                if thing.on == on:
                    bits |= 1 << bit
                bit += 1
            number = thing.above
    return bits


@compiled
def run_bombs(world: World) -> None:
    """Find every bomb that fires, and only then apply the blasts."""
    for number in range(world.state.thing_count):
        bomb = world.things[number]
        fires = False
        if bomb.kind == BOMB and bomb.cell != HELD and bomb.cell != NOWHERE:
            if bomb.logic == PLAIN:
                fires = bomb.triggers & _switches_beside(world, bomb.cell, True) != 0
            elif holds(world, bomb) != bomb.on:
                bomb.on = not bomb.on
                fires = bomb.on and bomb.logic != NOT
        bomb.fires_at = bomb.cell if fires else NOWHERE
    for number in range(world.state.thing_count):
        if world.things[number].fires_at != NOWHERE:
            _explode(world, world.things[number].fires_at)


@compiled
def _explode(world: World, centre: int) -> None:
    state, radius = world.state, world.rules.bomb_radius
    (x, y), outside = place_of(world, centre), (radius + 1) * (radius + 1)
    for row in range(max(0, y - radius), min(int(state.height), y + radius + 1)):
        for column in range(max(0, x - radius), min(int(state.width), x + radius + 1)):
            if (column - x) * (column - x) + (row - y) * (row - y) < outside:
                _raze(world, cell_at(world, column, row))
    for number in range(state.creature_count):
        dx, dy = offset_of(world, world.creatures[number].cell, centre)
        world.creatures[number].is_dead = dx * dx + dy * dy < outside
    clear_the_dead(world)


@compiled
def _raze(world: World, cell: int) -> None:
    number, world.bottoms[cell] = world.bottoms[cell], NONE
    while number != NONE:
        world.things[number].cell = NOWHERE
        number = world.things[number].above
    survey(world, cell, False)
