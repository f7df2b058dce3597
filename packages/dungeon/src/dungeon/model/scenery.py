"""Everything on the map that does not move by itself: walls, fixtures, boulders and items."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import attrs

from dungeon.model.catalogue import ACTING_TILES, OBSTACLES, EntityType, until_redefined
from dungeon.model.entities import Entity
from dungeon.model.grid import Cell
from dungeon.model.terrain import Terrain, Walls
from dungeon.model.wiring import Wiring, trace_wires

Stack = tuple[Entity, ...]
Index = dict[EntityType, dict[int, Entity]]

_WIRING_TYPES = frozenset({EntityType.WIRE, EntityType.SWITCH})


class Standing(NamedTuple):
    """What the scenery alone says of the four objectives."""

    exits: frozenset[Cell]
    no_spawner: bool
    covered: bool
    collected: bool


@attrs.define(on_setattr=attrs.setters.NO_OP)
class Scenery:
    """A value: a change gives a new scenery, which shares the rest with this one.

    It is held as the map's own stacks plus the cells that now differ, so comparing or saving it
    costs what play has changed, and never what the map holds. Walls are in `terrain` alone.
    """

    altered: dict[Cell, Stack]
    razed: frozenset[Cell]
    original: dict[Cell, Stack] = attrs.field(eq=False)
    by_type: Index = attrs.field(eq=False)
    terrain: Terrain = attrs.field(eq=False)
    wiring: Wiring = attrs.field(eq=False)
    # What has been worked out about this value so far.
    at_rest: bool = attrs.field(default=False, init=False, eq=False)
    standing: Standing | None = attrs.field(default=None, init=False, eq=False)
    _key: Hashable = attrs.field(default=None, init=False, eq=False)

    def at(self, cell: Cell) -> Stack:
        """Return what is in the cell, in the order that it came there."""
        stack = self.altered.get(cell)
        return self.original.get(cell, ()) if stack is None else stack

    def of(self, kind: EntityType) -> Collection[Entity]:
        """Return the entities of a type, in no set order."""
        return self.by_type[kind].values() if kind in self.by_type else ()

    def __iter__(self) -> Iterator[Entity]:
        for entities in self.by_type.values():
            yield from entities.values()

    def changed(self, *, remove: Sequence[Entity] = (), add: Sequence[Entity] = ()) -> "Scenery":
        """Return it without some entities, and with others on top of their cells."""
        gone = {entity.id for entity in remove}
        stacks = {
            cell: [entity for entity in self.at(cell) if entity.id not in gone]
            for cell in dict.fromkeys(entity.cell for entity in (*remove, *add))
        }
        for entity in add:
            stacks[entity.cell].append(entity)
        return self.restacked({cell: tuple(stack) for cell, stack in stacks.items()})

    def updated(self, entities: Sequence[Entity]) -> "Scenery":
        """Return it with new states for entities that stay where they are."""
        if not entities:
            return self
        new = {entity.id: entity for entity in entities}
        cells = dict.fromkeys(entity.cell for entity in entities)
        return self.restacked(
            {cell: tuple([new.get(old.id, old) for old in self.at(cell)]) for cell in cells}
        )

    def restacked(self, stacks: Mapping[Cell, Stack], raze: Collection[Cell] = ()) -> "Scenery":
        """Return it with the whole content of some cells replaced, and some walls gone."""
        altered = {**self.altered, **stacks}
        for cell, stack in stacks.items():
            if stack == self.original.get(cell, ()):
                del altered[cell]
        old = [entity for cell in stacks for entity in self.at(cell)]
        new = [entity for stack in stacks.values() for entity in stack]
        by_type = _reindexed(self.by_type, old, new)
        terrain, walls, wiring = self.terrain, self.terrain.walls, self.wiring
        if raze:
            walls = attrs.evolve(walls, razed=walls.razed.union(raze))
        if raze or _differ(old, new, _terrain_types()):
            terrain = _survey(walls, by_type)
        if _places(old, _WIRING_TYPES) != _places(new, _WIRING_TYPES):
            wiring = _trace(by_type)
        return Scenery(altered, walls.razed, self.original, by_type, terrain, wiring)

    def key(self) -> Hashable:
        """Return a hashable form in which it does not matter which boulder or coin is which."""
        if self._key is None:
            self._key = (
                self.razed,
                frozenset(
                    (cell, looks)
                    for cell, stack in self.altered.items()
                    if (looks := _looks(stack)) != _looks(self.original.get(cell, ()))
                ),
            )
        return self._key


def lay_out(walls: Walls, entities: Sequence[Entity]) -> Scenery:
    """Return the scenery of a map as its file gives it."""
    stacks: dict[Cell, list[Entity]] = {}
    for entity in entities:
        stacks.setdefault(entity.cell, []).append(entity)
    original = {cell: tuple(stack) for cell, stack in stacks.items()}
    by_type = _reindexed({}, [], entities)
    return Scenery({}, walls.razed, original, by_type, _survey(walls, by_type), _trace(by_type))


@until_redefined
def _terrain_types() -> frozenset[EntityType]:
    return frozenset({*OBSTACLES, *ACTING_TILES, EntityType.PORTAL, EntityType.SWAMP_TILE})


def _looks(stack: Stack) -> tuple[Hashable, ...]:
    return tuple([(e.type, e.key, e.logic, e.on, e.triggers, e.placed) for e in stack])


def _differ(old: list[Entity], new: list[Entity], kinds: frozenset[EntityType]) -> bool:
    return [e for e in old if e.type in kinds] != [e for e in new if e.type in kinds]


def _places(entities: list[Entity], kinds: frozenset[EntityType]) -> list[tuple[int, Cell]]:
    return [(entity.id, entity.cell) for entity in entities if entity.type in kinds]


def _reindexed(index: Index, old: Sequence[Entity], new: Sequence[Entity]) -> Index:
    """Return a new index, which has a key only for the types that are present."""
    tables = {kind: dict(index.get(kind, ())) for kind in {e.type for e in (*old, *new)}}
    for entity in old:
        del tables[entity.type][entity.id]
    for entity in new:
        tables[entity.type][entity.id] = entity
    return {kind: table for kind, table in {**index, **tables}.items() if table}


def _youngest_first(table: Mapping[int, Entity]) -> Iterable[Entity]:
    # Read into a table by cell, this order leaves the oldest entity of each cell standing.
    return [table[number] for number in sorted(table, reverse=True)]


def _cells(index: Index, kinds: Iterable[EntityType]) -> frozenset[Cell]:
    return frozenset([e.cell for k in kinds if k in index for e in index[k].values() if not e.on])


def _survey(walls: Walls, index: Index) -> Terrain:
    portals = index.get(EntityType.PORTAL, {})
    return Terrain(
        walls,
        obstacles=_cells(index, OBSTACLES),
        acting=_cells(index, ACTING_TILES),
        boulders=_cells(index, [EntityType.BOULDER]),
        portals={
            portal.cell: portals[portal.partner].cell
            for portal in _youngest_first(portals)
            if portal.partner in portals
        },
        swamps={
            swamp.cell: swamp.movement_factor or 1
            for swamp in _youngest_first(index.get(EntityType.SWAMP_TILE, {}))
        },
    )


def _trace(index: Index) -> Wiring:
    return trace_wires(
        {wire.cell for wire in index.get(EntityType.WIRE, {}).values()},
        {switch.id: switch.cell for switch in index.get(EntityType.SWITCH, {}).values()},
    )
