"""Turning a world of the model into a row of the kernel's tables."""

import itertools
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from dungeon.kernel.ground import BLOCKED, BORDER, WALL, ground_under
from dungeon.kernel.kinds import LOGICS, NONE, NUMBERS, STATUSES
from dungeon.kernel.records import filled
from dungeon.kernel.tables import Tables
from dungeon.kernel.world import HELD, NOWHERE, TRIGGERS_A_CELL, Creature, State, Thing
from dungeon.limits import MAX_BLAST_CELLS, MAX_CIRCUIT_LINKS
from dungeon.model import world as model
from dungeon.model.catalogue import CREATURES, EntityType
from dungeon.model.choices import Mode
from dungeon.model.entities import Entity, Item
from dungeon.model.goals import truth_table
from dungeon.model.grid import Cell, around
from dungeon.model.ranks import Ranks
from dungeon.model.scenery import Scenery
from dungeon.rules.items import new_item

_DEVICES = (EntityType.SWITCH, EntityType.LIGHT_BULB, EntityType.SWITCH_DOOR, EntityType.BOMB)


def beyond_the_kernel(setup: model.Setup) -> str | None:
    """Return what a map has that only the Python rules can play, if anything."""
    level, scenery = setup.map, setup.layout.scenery
    if setup.layout.has_time_travel:
        return "time travel"
    switches = Counter(each.cell for each in scenery.of(EntityType.SWITCH))
    if max(switches.values(), default=0) > TRIGGERS_A_CELL:
        return f"more than {TRIGGERS_A_CELL} switches in one cell"
    # The kernel counts neither links nor blasted cells, so it takes no map that could pass a limit.
    if switches.total() * sum(len(scenery.of(kind)) for kind in _DEVICES) > MAX_CIRCUIT_LINKS:
        return "circuits that could pass their limit"
    side = 2 * setup.rules.bomb_radius + 1
    blast = min(side, level.width) * min(side, level.height)
    if blast * len(scenery.of(EntityType.BOMB)) > MAX_BLAST_CELLS:
        return "blasts that could pass their limit"
    return None


def trigger_bits(original: Scenery, bomb: Cell) -> dict[int, int]:
    """Return the bit that stands for each switch beside a bomb, by the switch's id."""
    return {
        switch.id: 1 << (direction * TRIGGERS_A_CELL + place)
        for direction, near in enumerate(around(bomb))
        for place, switch in enumerate(e for e in original.at(near) if e.type == "switch")
    }


def pack(world: model.World, figures: int, terrain: int) -> Tables:
    """Return tables of one row, given its row of figures and a token that no other game has."""
    return _Packer(world).tables(figures, terrain)


class _Packer:
    def __init__(self, world: model.World) -> None:
        self._world, self._original = world, world.setup.layout.scenery
        self._stride, self._ranks = world.setup.map.width + 2, Ranks(self._original)

    def tables(self, figures: int, terrain: int) -> Tables:
        world = self._world
        things = {each.id: self._lying(each) for each in world.scenery}
        things |= {each.id: self._thing(each, each.durability, HELD) for each in world.inventory}
        # A thing's number is its place by age.
        numbers = {each: number for number, each in enumerate(sorted(things))}
        ground = self._ground()
        bottoms = np.full(ground.shape, NONE, np.int32)
        cells = {each.cell for each in world.scenery}
        stacks: list[Sequence[Entity | Item]] = [world.inventory, *map(world.scenery.at, cells)]
        for stack in stacks:
            if stack:
                bottoms[0, things[stack[0].id]["cell"]] = numbers[stack[0].id]
            for under, above in itertools.pairwise(stack):
                things[under.id]["above"] = numbers[above.id]
        switches = [each for each in world.scenery.of(EntityType.SWITCH) if each.logic]
        states = self._states(figures, terrain, len(things))
        for switch in sorted(switches, key=lambda e: (self._cell(e.cell), e.id), reverse=True):
            things[switch.id]["next_logic_switch"] = states[0].first_logic_switch
            states[0].first_logic_switch = numbers[switch.id]
        return Tables(
            states,
            ground,
            bottoms,
            filled(Thing, [things[each] for each in numbers])[None],
            filled(Creature, [self._creature(each) for each in world.creatures])[None],
        )

    def _cell(self, cell: Cell) -> int:
        return (cell[1] + 1) * self._stride + cell[0] + 1

    def _ground(self) -> Any:
        scenery, walls = self._world.scenery, self._world.scenery.terrain.walls
        rows = np.full((walls.height + 2, self._stride), BORDER, np.uint8)
        rows[1:-1, 1:-1] = 0
        ground = rows.reshape(-1)
        ground[[self._cell(cell) for cell in walls.built - walls.razed]] = WALL | BLOCKED
        for each in scenery:
            ground[self._cell(each.cell)] |= ground_under(each.type) | BLOCKED * each.blocks
        return ground[None]

    def _thing(self, thing: Entity | Item, durability: int | None, cell: int) -> dict[str, Any]:
        return {
            "id": thing.id,
            "kind": NUMBERS[thing.type],
            "cell": cell,
            "above": NONE,
            "key": self._ranks.key(thing),
            "logic": LOGICS.index(thing.logic),
            "durability": durability or 0,
            "movement_factor": 1,
            "other_end": NOWHERE,
        }

    def _lying(self, entity: Entity) -> dict[str, Any]:
        durability = new_item(self._world, entity.id, entity.type).durability
        thing = self._thing(entity, durability, self._cell(entity.cell))
        thing |= {"on": entity.on, "on_since": entity.on_since, "placed": entity.placed}
        thing["movement_factor"] = entity.movement_factor or 1
        if entity.partner is not None:
            thing["pair"] = self._ranks.pair(entity)
            partner = self._original.by_type[EntityType.PORTAL][entity.partner]
            thing["other_end"] = self._cell(partner.cell)
        if entity.triggers:
            bits = trigger_bits(self._original, entity.cell)
            thing["triggers"] = sum(bits[switch] for switch in entity.triggers)
        return thing

    def _creature(self, creature: model.Creature) -> dict[str, Any]:
        same = ("id", "health", "waited", "ally", "controlled_for", "scarred", "clockwise")
        loot = enumerate(CREATURES[creature.type].loot)
        return {name: getattr(creature, name) for name in same} | {
            "kind": NUMBERS[creature.type],
            "cell": self._cell(creature.cell),
            "loot": sum(1 << place for place, item in loot if item in creature.carries),
            "place": NONE if creature.place is None else creature.place,
        }

    def _states(self, figures: int, terrain: int, things: int) -> Any:
        world, setup = self._world, self._world.setup
        same = ("tick", "next_id", "health", "invincible_for", "invisible_for")
        fields = {name: getattr(world, name) for name in same} | {
            "rng": world.rng.state,
            "cell": self._cell(world.cell),
            "status": STATUSES.index(world.status),
            "thing_count": things,
            "creature_count": len(world.creatures),
            "terrain": terrain,
            "figures": figures,
            "width": setup.map.width,
            "height": setup.map.height,
            "stride": self._stride,
            "entry": self._cell(setup.layout.entry),
            "verdicts": sum(
                wins << facts for facts, wins in enumerate(truth_table(setup.map.goal))
            ),
            "most_newcomers": sum(self._most_spawned(kind) for _, kind in setup.spawns),
            "first_logic_switch": NONE,
            "is_hard": setup.mode is Mode.HARD,
            "is_peaceful": setup.mode is Mode.PEACEFUL,
            "full_health": setup.full_health,
        }
        states = filled(State, [fields])
        for item in world.inventory:
            states["counts"][0, NUMBERS[item.type]] += 1
        for place, (period, kind) in enumerate(setup.spawns):
            states["spawn_periods"][0, place], states["spawn_kinds"][0, place] = (
                period,
                NUMBERS[kind],
            )
        return states

    def _most_spawned(self, kind: EntityType) -> int:
        spawn = CREATURES[kind].spawn
        return len(self._original.of(EntityType(spawn.beside))) if spawn and spawn.beside else 1
