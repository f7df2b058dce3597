"""Writing a game into arrays. Only the cells that changed are painted again."""

import functools
import struct

import numpy as np
from numpy.typing import NDArray

from dungeon.environment.sight import cover_of
from dungeon.environment.spaces import MOST, Arrays, Lens
from dungeon.model.catalogue import DEFINITIONS, EntityType
from dungeon.model.choices import Logic, Status
from dungeon.model.entities import Entity, Item
from dungeon.model.goals import truth_table
from dungeon.model.grid import Cell
from dungeon.model.ranks import Ranks
from dungeon.model.scenery import Scenery
from dungeon.model.world import World

_PLAYER, _LOST = EntityType.PLAYER, Status.LOST
_LOGICS = {logic: number for number, logic in enumerate(Logic, start=1)}
# The first stats, in all and in a compact observation.
_NUMBERS, _FEW_NUMBERS = struct.Struct("6f"), struct.Struct("3f")


class Observer:
    """Keeps one set of arrays in step with the games on one map.

    A type that was registered after the lens was made is left out.
    """

    def __init__(self, lens: Lens, world: World, arrays: Arrays) -> None:
        self.level, scenery = world.setup.map, world.setup.layout.scenery
        self._lens, self._margin = lens, lens.radius or 0
        self._plane, self._stat = _places(lens.marks), _places(lens.stats)
        self._scenery, self._ranks = scenery, Ranks(scenery)
        self.unseen: NDArray[np.uint8] | None = None
        self._inventory: tuple[Item, ...] | None = None
        self._cover = cover_of(scenery)
        # Unless all of the map is shown, it is painted on a canvas of its own, with a margin.
        self._arrays, self._canvas = arrays, arrays.grid
        self._is_partial = lens.radius is not None or lens.occlusion
        shape = _, rows, self._stride = lens.canvas_shape(self.level)
        if self._is_partial:
            self._canvas = np.zeros(shape, np.uint8)
        # What moves in every tick is written through flat views, at a fifth of NumPy's cost.
        self._bytes, self._floats = self._canvas.data.cast("B"), arrays.stats.data
        self._origins = _origins(lens.marks, rows * self._stride, self._margin * (self._stride + 1))
        self._marks: list[int] = []
        self._paint_map(scenery)
        arrays.goal[:] = truth_table(self.level.goal, lens.objectives)

    def update(self, world: World) -> None:
        flat, origins, stride = self._bytes, self._origins, self._stride
        for mark in self._marks:
            flat[mark] = 0
        if world.scenery is not self._scenery:
            self._repaint(world.scenery)
        if world.inventory is not self._inventory:
            self._recount(world.inventory)
        x, y = world.cell
        self._marks = marks = [] if world.status is _LOST else [origins[_PLAYER] + y * stride + x]
        walkers = world.creatures + world.older_players if world.older_players else world.creatures
        for each in walkers:
            column, row = each.cell
            if origin := origins.get(each.type):
                marks.append(origin + row * stride + column)
            if each.ally:
                marks.append(origins["ally"] + row * stride + column)
        for mark in marks:
            flat[mark] = 1
        highs, timers = self._lens.highs, (0.0, 0.0)
        if world.invincible_for or world.invisible_for:
            timers = (
                min(world.invincible_for, highs["invincible_for"]),
                min(world.invisible_for, highs["invisible_for"]),
            )
        if self._lens.compact:
            _FEW_NUMBERS.pack_into(self._floats, 0, world.health, *timers)
        else:
            tick = min(world.tick, highs["tick"])
            _NUMBERS.pack_into(self._floats, 0, x, y, world.health, tick, *timers)
        if self._is_partial:
            self._look(world.cell)

    def _look(self, cell: Cell) -> None:
        """Copy to the grid the part of the canvas that the player is shown."""
        lens, shown = self._lens, self._canvas
        if lens.radius is not None:
            (x, y), side = cell, 2 * self._margin + 1
            shown = shown[:, y : y + side, x : x + side]
        if lens.occlusion:
            seen, self.unseen = lens.sight.shadows(self._cover, cell)
            shown = shown * seen
            shown[self._plane["unseen"]] = self.unseen
        self._arrays.grid[...] = lens.compact.squeeze(shown) if lens.compact else shown

    def _recount(self, inventory: tuple[Item, ...]) -> None:
        self._inventory, counts = inventory, [0] * len(self._stat)
        for item in inventory:
            if item.type in self._stat:
                counts[self._stat[item.type]] += self._ranks.key(item) or 1
        if inventory:
            counts = counts if max(counts) <= MOST else [min(MOST, count) for count in counts]
            logic = next((item.logic for item in inventory if item.type == "bomb"), None)
            counts[self._stat["bomb_logic"]] = _LOGICS[logic] if logic else 0
        self._arrays.stats[:] = counts

    def _paint_map(self, scenery: Scenery) -> None:
        canvas = self._canvas
        canvas[:] = 0
        canvas[self._plane["wall"]] = 1
        walls = canvas[self._plane["wall"], self._margin :, self._margin :]
        walls[: self.level.height, : self.level.width] = 0
        for x, y in scenery.terrain.walls.built:
            walls[y, x] = 1
        for cell in scenery.original:
            self._paint(scenery, cell)

    def _repaint(self, scenery: Scenery) -> None:
        old, self._scenery = self._scenery, scenery
        for cell in old.altered.keys() | scenery.altered.keys() | (old.razed ^ scenery.razed):
            if old.at(cell) is not scenery.at(cell) or old.razed is not scenery.razed:
                self._paint(scenery, cell)
        if self._lens.occlusion and old.terrain is not scenery.terrain:
            self._cover = cover_of(scenery)

    def _paint(self, scenery: Scenery, cell: Cell) -> None:
        column = self._canvas[:, cell[1] + self._margin, cell[0] + self._margin]
        column[:] = 0
        column[self._plane["wall"]] = not scenery.terrain.walls.is_floor(cell)
        # Where two of a type share a cell the older counts, so it is painted last.
        for entity in reversed(scenery.at(cell)):
            if (plane := self._plane.get(plane_of(entity))) is not None:
                column[plane] = self._value(entity)
            if entity.logic:
                column[self._plane[f"{entity.type}_logic"]] = _LOGICS[entity.logic]

    def _value(self, entity: Entity) -> int:
        if entity.type is EntityType.PORTAL:
            return min(MOST, self._ranks.pair(entity) or MOST)
        return min(MOST, self._ranks.key(entity) or entity.movement_factor or 1)


@functools.lru_cache(maxsize=16)
def _places(names: tuple[str, ...]) -> dict[str, int]:
    return {name: place for place, name in enumerate(names)}


@functools.lru_cache(maxsize=16)
def _origins(planes: tuple[str, ...], area: int, margin: int) -> dict[str, int]:
    """Return where in the flat canvas each plane has the map's top left cell."""
    # A type is found sooner by its own object than by an equal string.
    kinds: dict[str, str] = {kind: kind for kind in DEFINITIONS}
    return {kinds.get(name, name): place * area + margin for place, name in enumerate(planes)}


def plane_of(entity: Entity) -> str:
    if entity.placed:
        return "placed_bomb"
    if entity.on and entity.type is EntityType.SWITCH:
        return "switch_on"
    return entity.shown_type if entity.on else entity.type
