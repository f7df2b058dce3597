"""Switches, and the devices that they feed."""

from dungeon.kernel.ground import BARRED, HAS_WIRE, WALL
from dungeon.kernel.jit import compiled
from dungeon.kernel.kinds import AND, CO_AND, LIGHT_BULB, NONE, NOT, PLAIN, SWITCH, SWITCH_DOOR, XOR
from dungeon.kernel.pathfinding import new_sweep
from dungeon.kernel.scenery import around, survey
from dungeon.kernel.world import NOWHERE, Thing, World


@compiled
def holds(world: World, device: Thing) -> bool:
    """Return whether the device's condition is true."""
    feeders, on, together = 0, 0, False
    number = _feeders(world, device)
    while number != NONE:
        switch = world.things[number]
        feeders += 1
        if switch.on:
            on += 1
            together = together or (device.logic == CO_AND and _has_twin(world, switch))
        number = switch.next_feeder
    if device.logic == AND:
        return on == feeders and on >= 2
    if device.logic == XOR:
        return on == 1
    if device.logic == NOT:
        return on == 0
    return together if device.logic == CO_AND else on >= 1


@compiled
def _has_twin(world: World, switch: Thing) -> bool:
    """Return whether a later feeder is on that came on in the same tick."""
    number = switch.next_feeder
    while number != NONE:
        other = world.things[number]
        if other.on and other.on_since == switch.on_since:
            return True
        number = other.next_feeder
    return False


@compiled
def _feeders(world: World, device: Thing) -> int:
    """Follow the wires, link the switches beside them or the device, and return the first."""
    desk, stamp = world.desk, new_sweep(world)
    desk.queue[0], pending, found = device.cell, 1, NONE
    while pending:
        pending -= 1
        for near in around(world, desk.queue[pending]):
            if world.bottoms[near] == NONE or desk.stamps[near] == stamp:
                continue
            desk.stamps[near] = stamp
            if world.ground[near] & HAS_WIRE:
                desk.queue[pending] = near
                pending += 1
            number = world.bottoms[near]
            while number != NONE:
                thing = world.things[number]
                if thing.kind == SWITCH and thing.id != device.id:
                    thing.next_feeder, found = found, number
                number = thing.above
    return found


@compiled
def press_switches(world: World, cell: int) -> None:
    """Set each plain switch in a cell by whether a boulder is on it."""
    number = world.bottoms[cell]
    while number != NONE:
        thing = world.things[number]
        if thing.kind == SWITCH and thing.logic == PLAIN:
            _set(world, thing, world.ground[cell] & BARRED != 0)
        number = thing.above


@compiled
def run_circuits(world: World) -> None:
    """Evaluate each logic switch once, in reading order, and then the bulbs and switch doors."""
    number = world.state.first_logic_switch
    while number != NONE:
        switch = world.things[number]
        if switch.cell != NOWHERE:
            _set(world, switch, holds(world, switch))
        number = switch.next_logic_switch
    for number in range(world.state.thing_count):
        device = world.things[number]
        if device.kind in (LIGHT_BULB, SWITCH_DOOR) and device.cell != NOWHERE:
            _set(world, device, holds(world, device))


@compiled
def _set(world: World, thing: Thing, on: bool) -> None:
    if thing.on != on:
        thing.on = on
        thing.on_since = world.state.tick if on and thing.kind == SWITCH else 0
        survey(world, thing.cell, world.ground[thing.cell] & WALL != 0)
