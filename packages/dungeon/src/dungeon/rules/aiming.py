"""The cost of one long route over open ground, without a search in all directions."""

import heapq
from collections.abc import Mapping

from dungeon.model.grid import Cell, around, manhattan
from dungeon.model.terrain import Terrain

# A search gives up after this many cells for each step of the straight distance.
_PATIENCE = 3
_MOST_PORTALS = 8


class Aim:
    """Costs to the player, as `pathfinding` counts them, found by A*."""

    def __init__(
        self,
        terrain: Terrain,
        player: Cell,
        swamps: Mapping[Cell, int],
        portals: Mapping[Cell, Cell],
    ) -> None:
        self._terrain, self._player, self._swamps, self._portals = terrain, player, swamps, portals
        self._goes_forwards = True
        # The least that is left to go on entering each portal, were nothing in the way.
        self._onward: dict[Cell, int] = {}
        for _ in portals:
            self._onward = {near: self.at_least(far) for near, far in portals.items()}

    @staticmethod
    def suits(terrain: Terrain, portals: Mapping[Cell, Cell]) -> bool:
        """Return whether the ground is open enough for it to be worth a try."""
        walls = terrain.walls
        crowded = 8 * (len(walls.built) + len(terrain.obstacles)) > walls.width * walls.height
        return not crowded and len(portals) <= _MOST_PORTALS

    def at_least(self, cell: Cell) -> int:
        """Return a cost that no route from the cell is below."""
        least = manhattan(cell, self._player)
        for portal, onward in self._onward.items():
            least = min(least, manhattan(cell, portal) + onward)
        return least

    def cost(self, cell: Cell) -> int | None:
        """Return the least cost from an open cell, or None if that would take long to find."""
        if not self._portals and self._has_clear_corner(cell):
            return manhattan(cell, self._player)
        found = self._search(cell) if self._goes_forwards else None
        if found is None and not self._portals and self._terrain.is_open(self._player):
            # What is in the way may be near the player, and is then soon got round from there.
            self._goes_forwards = False
            found = Aim(self._terrain, cell, self._swamps, {})._search(self._player)
            if found is not None:
                found += self._swamps.get(cell, 1) - self._swamps.get(self._player, 1)
        return found

    def _has_clear_corner(self, cell: Cell) -> bool:
        """Return whether plain floor leads along the cell's row, then down the player's column."""
        (x, y), (end_x, end_y), terrain = cell, self._player, self._terrain
        way = [(column, y) for column in range(min(x, end_x), max(x, end_x) + 1)]
        way += [(end_x, row) for row in range(min(y, end_y), max(y, end_y) + 1)]
        hindrances = (terrain.walls.built, terrain.obstacles, self._swamps.keys())
        return all(each.isdisjoint(way) for each in hindrances)

    def _search(self, start: Cell) -> int | None:
        is_open, swamps, portals = self._terrain.is_open, self._swamps, self._portals
        spent, queue = {start: 0}, [(self.at_least(start), 0, start)]
        for _ in range(_PATIENCE * manhattan(start, self._player)):
            if not queue:
                break
            # Among equal guesses the one farthest along comes first, so open ground costs one line.
            _, ahead, cell = heapq.heappop(queue)
            if cell == self._player:
                return -ahead
            cost = swamps.get(cell, 1) - ahead
            for near in around(cell):
                end = portals.get(near, near)
                if (
                    cost < spent.get(end, cost + 1)
                    and is_open(near)
                    and (end is near or is_open(end))
                ):
                    spent[end] = cost
                    heapq.heappush(queue, (cost + self.at_least(end), -cost, end))
        return None
