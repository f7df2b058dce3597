"""Switches, and the devices that they feed."""

from collections.abc import Iterable, Mapping
from typing import assert_never

import attrs

from dungeon import events
from dungeon.limits import MAX_CIRCUIT_LINKS
from dungeon.model.catalogue import EntityType
from dungeon.model.choices import Logic
from dungeon.model.entities import Entity
from dungeon.model.grid import reading_order
from dungeon.model.scenery import Scenery
from dungeon.model.world import World
from gamerules import LimitError

_OUTPUTS = (EntityType.LIGHT_BULB, EntityType.SWITCH_DOOR)

# What `Circuit.holds` asks of a device, as a player is told it.
CONDITIONS = {
    Logic.OR: "at least one of its switches is on",
    Logic.AND: "it has two or more switches and all are on",
    Logic.XOR: "exactly one of its switches is on",
    Logic.NOT: "none of its switches is on",
    Logic.CO_AND: "two of its switches are on that came on in the same tick",
}


class Circuit:
    """The switches as they stand during one look at the devices."""

    def __init__(self, scenery: Scenery) -> None:
        self.wiring = scenery.wiring
        self.switches: Mapping[int, Entity] = scenery.by_type.get(EntityType.SWITCH, {})
        self._links = 0

    def holds(self, device: Entity) -> bool:
        """Return whether the device's condition is true."""
        feeders = self.feeding(self.wiring.feeders(device.cell) - {device.id})
        on = [switch.on_since for switch in feeders if switch.on]
        match logic := device.logic or Logic.OR:
            case Logic.OR:
                return len(on) >= 1
            case Logic.AND:
                return len(on) == len(feeders) >= 2
            case Logic.XOR:
                return len(on) == 1
            case Logic.NOT:
                return not on
            case Logic.CO_AND:
                return len(set(on)) < len(on)
            case _:
                assert_never(logic)

    def feeding(self, ids: Iterable[int]) -> list[Entity]:
        """Return those of the switches that still exist."""
        switches = [self.switches[each] for each in ids if each in self.switches]
        self._links += len(switches)
        if self._links > MAX_CIRCUIT_LINKS:
            raise LimitError(
                f"the circuits are past the limit of {MAX_CIRCUIT_LINKS:,} links "
                "between a switch and a device"
            )
        return switches


def press_switches(world: World, entities: Iterable[Entity]) -> None:
    """Set each plain switch among the entities by whether a boulder is on it."""
    boulders = world.scenery.terrain.boulders
    flipped = [
        _flip(world, entity)
        for entity in entities
        if entity.type == "switch" and not entity.logic and entity.on != (entity.cell in boulders)
    ]
    world.scenery = world.scenery.updated(flipped)


def run_circuits(world: World) -> None:
    """Evaluate each logic switch once, in reading order, and then the bulbs and switch doors."""
    scenery = world.scenery
    circuit = Circuit(scenery)
    circuit.switches = switches = dict(circuit.switches)
    flipped = []
    for switch in _in_reading_order(each for each in switches.values() if each.logic):
        if circuit.holds(switch) != switch.on:
            switches[switch.id] = _flip(world, switch)
            flipped.append(switches[switch.id])
    for device in _in_reading_order(each for kind in _OUTPUTS for each in scenery.of(kind)):
        if circuit.holds(device) != device.on:
            flipped.append(_flip(world, device))
    world.scenery = scenery.updated(flipped)


def _in_reading_order(entities: Iterable[Entity]) -> list[Entity]:
    return sorted(entities, key=lambda entity: (reading_order(entity.cell), entity.id))


def _flip(world: World, entity: Entity) -> Entity:
    on = not entity.on
    world.events.append(events.Switched(entity.type, entity.cell, on))
    since = world.tick if on and entity.type is EntityType.SWITCH else 0
    return attrs.evolve(entity, on=on, on_since=since)
