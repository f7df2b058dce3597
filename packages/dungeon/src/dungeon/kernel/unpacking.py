"""Turning a row of the kernel's tables back into a world of the model."""

from collections.abc import Iterator

import attrs
import numpy as np

from dungeon.kernel.ground import WALL
from dungeon.kernel.kinds import KINDS, NONE, STATUSES
from dungeon.kernel.packing import pack, trigger_bits
from dungeon.kernel.tables import Tables
from dungeon.kernel.world import HELD, Creature, Thing
from dungeon.model import world as model
from dungeon.model.catalogue import CREATURES, GEAR, EntityType
from dungeon.model.entities import Entity, Item
from dungeon.model.grid import Cell
from dungeon.model.scenery import Scenery, Stack
from gamerules import Rng


def unpack(tables: Tables, row: int, setup: model.Setup) -> model.World:
    return _Unpacker(tables, row, setup).world()


def survives_packing(world: model.World) -> bool:
    """Return whether the kernel holds all of a world. It does of any that play has led to.

    A save that another program wrote may have a state that no action could bring about.
    """
    original, ages = world.setup.layout.scenery, [each.id for each in world.creatures]
    keys = sum(item.type is EntityType.KEY for item in world.inventory)
    if keys > 1 or ages != sorted(ages) or any((e.durability or 0) < 0 for e in world.inventory):
        return False
    for cell, stack in world.scenery.altered.items():
        was = original.at(cell)
        if _fixtures(stack) not in ([], _fixtures(was)) or _spawners(stack) > _spawners(was):
            return False
    try:
        return unpack(pack(world, 0, 0), 0, world.setup) == world
    except (KeyError, OverflowError):
        return False


def _fixtures(stack: Stack) -> list[int]:
    """Return the ids of what only a blast removes, which takes all of them."""
    loose = (EntityType.BOULDER, EntityType.ZOMBIE_TOAST_SPAWNER)
    return [each.id for each in stack if not each.type.is_item and each.type not in loose]


def _spawners(stack: Stack) -> int:
    return sum(each.type is EntityType.ZOMBIE_TOAST_SPAWNER for each in stack)


class _Unpacker:
    def __init__(self, tables: Tables, row: int, setup: model.Setup) -> None:
        self._game, self._setup = Tables._make(array[row] for array in tables), setup
        self._stride = setup.map.width + 2
        # A thing's details never change, so they are read from the map.
        self._originals = {each.id: each for each in setup.layout.scenery}

    def world(self) -> model.World:
        state = self._game.states
        return model.World(
            self._setup,
            tick=int(state.tick),
            status=STATUSES[state.status],
            rng=Rng(state.rng),
            next_id=int(state.next_id),
            cell=self._cell(state.cell),
            health=float(state.health),
            inventory=tuple(map(self._item, self._stack(HELD))),
            invincible_for=int(state.invincible_for),
            invisible_for=int(state.invisible_for),
            scenery=self._scenery(),
            creatures=list(map(self._creature, self._game.creatures[: state.creature_count])),
            older_players=[],
        )

    def _cell(self, cell: int) -> Cell:
        row, column = divmod(int(cell), self._stride)
        return column - 1, row - 1

    def _stack(self, cell: int) -> Iterator[Thing]:
        number = self._game.bottoms[cell]
        while number != NONE:
            yield (thing := self._game.things[number])
            number = thing.above

    def _scenery(self) -> Scenery:
        original = self._setup.layout.scenery
        ground = self._game.ground[: self._stride * (self._setup.map.height + 2)]
        stacks: dict[Cell, tuple[Entity, ...]] = dict.fromkeys(original.original, ())
        for cell in np.flatnonzero(self._game.bottoms[: len(ground)] != NONE).tolist():
            if cell != HELD:
                stacks[self._cell(cell)] = tuple(map(self._entity, self._stack(cell)))
        walls = (ground & WALL).reshape(-1, self._stride)[1:, 1:].tolist()
        return original.restacked(
            {cell: stack for cell, stack in stacks.items() if stack != original.at(cell)},
            raze=[(x, y) for x, y in original.terrain.walls.built if not walls[y][x]],
        )

    def _as_made(self, thing: Thing) -> Entity:
        number = int(thing.id)
        return self._originals.get(number) or Entity(number, KINDS[thing.kind], (0, 0))

    def _entity(self, thing: Thing) -> Entity:
        made, cell = self._as_made(thing), self._cell(thing.cell)
        bits = trigger_bits(self._setup.layout.scenery, cell) if made.type == "bomb" else {}
        return attrs.evolve(
            made,
            cell=cell,
            on=bool(thing.on),
            on_since=int(thing.on_since),
            placed=bool(thing.placed),
            triggers=tuple(sorted(switch for switch, bit in bits.items() if thing.triggers & bit)),
        )

    def _item(self, thing: Thing) -> Item:
        made = self._as_made(thing)
        durability = int(thing.durability) if made.type in GEAR else None
        return Item(made.id, made.type, key=made.key, logic=made.logic, durability=durability)

    def _creature(self, creature: Creature) -> model.Creature:
        kind = KINDS[creature.kind]
        loot = enumerate(CREATURES[kind].loot)
        return model.Creature(
            int(creature.id),
            kind,
            self._cell(creature.cell),
            float(creature.health),
            tuple(EntityType(item) for place, item in loot if creature.loot >> place & 1),
            waited=int(creature.waited),
            ally=bool(creature.ally),
            controlled_for=int(creature.controlled_for),
            scarred=bool(creature.scarred),
            place=None if creature.place == NONE else int(creature.place),
            clockwise=bool(creature.clockwise),
        )
