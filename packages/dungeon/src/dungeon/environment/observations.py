"""A game as arrays. Only the cells that changed are painted again."""

import struct
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from dungeon.limits import MAX_FIGURE
from dungeon.model.catalogue import ITEMS, EntityType
from dungeon.model.entities import Entity, Item
from dungeon.model.grid import Cell
from dungeon.model.scenery import Scenery
from dungeon.model.world import World

Observation = dict[str, NDArray[Any]]

_STATES = ("door_open", "switch_door_open", "switch_on", "light_bulb_on", "placed_bomb", "ally")
_HELD = tuple(str(kind) for kind in EntityType if kind in ITEMS)

# The types come last, so that an extension's move no plane that a trained agent knows.
PLANES: tuple[str, ...] = (*_STATES, *map(str, EntityType))
STATS: tuple[str, ...] = ("x", "y", "health", "tick", "invincible_for", "invisible_for", *_HELD)

_PLAYER, _WALL, _ALLY = map(PLANES.index, ("player", "wall", "ally"))
_FIGURES = struct.Struct(f"{len(STATS) - len(_HELD)}f")
_MOST = 255


def observation_space(
    planes: int, stats: int, width: int, height: int, view_radius: int | None
) -> spaces.Space[Any]:
    rows, columns = (height, width) if view_radius is None else (2 * view_radius + 1,) * 2
    return spaces.Dict(
        grid=spaces.Box(0, _MOST, (planes, rows, columns), np.uint8),
        stats=spaces.Box(0, MAX_FIGURE, (stats,), np.float32),
    )


class Observer:
    """Turns the games of one map into observations, each a new pair of arrays.

    A type that is not among the planes or the stats is left out of them.
    """

    def __init__(
        self, world: World, view_radius: int | None, planes: Sequence[str], stats: Sequence[str]
    ) -> None:
        self._plane = {name: number for number, name in enumerate(planes)}
        self._stat = {name: number for number, name in enumerate(stats)}
        level, scenery = world.setup.map, world.scenery
        self._radius, self._margin = view_radius, view_radius or 0
        keys = sorted({each.key for each in scenery if each.key is not None})
        self._key_numbers = {key: min(_MOST, rank) for rank, key in enumerate(keys, start=1)}
        ends = sorted(min(e.id, e.partner) for e in scenery if e.partner is not None)
        self._pair_numbers = {end: min(_MOST, n) for n, end in enumerate(ends[::2], start=1)}
        margin = self._margin
        shape = (len(planes), level.height + 2 * margin, level.width + 2 * margin)
        self._planes = np.zeros(shape, np.uint8)
        self._planes[_WALL] = 1
        self._planes[_WALL, margin : margin + level.height, margin : margin + level.width] = 0
        walls = self._planes[_WALL, margin:, margin:]
        for x, y in scenery.terrain.walls.built:
            walls[y, x] = 1
        for cell in scenery.original:
            self._paint(scenery, cell)
        self._scenery = scenery
        self._inventory: tuple[Item, ...] = ()
        self._stats = np.zeros(len(stats), np.float32)

    def __call__(self, world: World) -> Observation:
        if world.scenery is not self._scenery:
            self._repaint(world.scenery)
        if world.inventory is not self._inventory:
            self._recount(world.inventory)
        x, y = world.cell
        if self._radius is None:
            grid, left, top = self._planes.copy(), 0, 0
        else:
            side = 2 * self._radius + 1
            grid = self._planes[:, y : y + side, x : x + side].copy()
            left, top = x - self._radius, y - self._radius
        _, rows, columns = grid.shape
        if world.status != "lost":
            grid[_PLAYER, y - top, x - left] = 1
        for each in world.creatures + world.older_players:
            column, row = each.cell
            column, row = column - left, row - top
            if 0 <= column < columns and 0 <= row < rows and each.type in self._plane:
                grid[self._plane[each.type], row, column] = 1
                if each.ally:
                    grid[_ALLY, row, column] = 1
        figures = x, y, world.health, world.tick, world.invincible_for, world.invisible_for
        _FIGURES.pack_into(self._stats.data, 0, *figures)
        return {"grid": grid, "stats": self._stats.copy()}

    def _recount(self, inventory: tuple[Item, ...]) -> None:
        self._inventory = inventory
        self._stats[:] = 0
        for item in inventory:
            worth = 1 if item.key is None else self._key_numbers[item.key]
            if item.type in self._stat:
                self._stats[self._stat[item.type]] += worth

    def _repaint(self, scenery: Scenery) -> None:
        old, self._scenery = self._scenery, scenery
        for cell in old.altered.keys() | scenery.altered.keys() | (old.razed ^ scenery.razed):
            if old.at(cell) is not scenery.at(cell) or old.razed is not scenery.razed:
                self._paint(scenery, cell)

    def _paint(self, scenery: Scenery, cell: Cell) -> None:
        column = self._planes[:, cell[1] + self._margin, cell[0] + self._margin]
        column[:] = 0
        column[_WALL] = not scenery.terrain.walls.is_floor(cell)
        # Where two of a type share a cell the older counts, so it is painted last.
        for entity in reversed(scenery.at(cell)):
            if (plane := self._plane.get(_plane_of(entity))) is not None:
                column[plane] = self._value(entity)

    def _value(self, entity: Entity) -> int:
        if entity.key is not None:
            return self._key_numbers[entity.key]
        if entity.type is EntityType.PORTAL:
            pair = None if entity.partner is None else min(entity.id, entity.partner)
            return _MOST if pair is None else self._pair_numbers[pair]
        return min(_MOST, entity.movement_factor or 1)


def _plane_of(entity: Entity) -> str:
    if entity.placed:
        return "placed_bomb"
    if entity.on and entity.type is EntityType.SWITCH:
        return "switch_on"
    return entity.shown_type if entity.on else entity.type
