"""Distances from the player and cheapest routes to the player.

One search outwards from the player serves every creature. It goes only as far as it is asked
to, and is kept, since the player often stands where they have stood before. A creature far
away over open ground is served sooner by a search aimed at the player, with the same result.
"""

import heapq
import math
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from dungeon.limits import MAX_CACHED_CELLS
from dungeon.model.grid import Cell, manhattan
from dungeon.model.memo import Memo
from dungeon.model.terrain import Terrain, floor_around
from dungeon.rules.aiming import Aim

# What a search weighs in the cache besides its cells.
_OVERHEAD = 20
# Aiming pays from this distance, and the second number more for each creature that may ask.
_FAR, _FARTHER = 48, 4


class _Search(NamedTuple):
    """The costs found so far, which are final, and the cells still to spread from, by cost."""

    costs: dict[Cell, int]
    pending: dict[int, list[Cell]]


# Searches never change once they are kept, so threads may share them.
_SEARCHES = Memo[_Search](MAX_CACHED_CELLS)


def walking_distances(
    terrain: Terrain, player: Cell, cells: Sequence[Cell], crowd: int = 1
) -> list[float]:
    """Return the fewest steps from the player to each cell. Swamps and portals are floor.

    `crowd` is how many creatures may ask in this tick. It changes only the time taken.
    """
    wanted = [cell for cell in cells if terrain.is_open(cell)]
    costs: Mapping[Cell, int] | None = None
    if wanted and _is_far(terrain, player, wanted[0], crowd, {}):
        costs = _aimed(Aim(terrain, player, {}, {}), wanted, only_best=False)
    costs = costs or _costs(terrain, player, wanted, {}, {})
    return [costs.get(cell, math.inf) for cell in cells]


def first_step(
    terrain: Terrain, player: Cell, steps: tuple[Cell, ...], use_portals: bool, crowd: int
) -> Cell | None:
    """Return the earliest of the steps that begins a cheapest route to the player, if any does."""
    if not steps or not terrain.is_open(player):
        return None
    portals = terrain.portals if use_portals else {}
    costs: Mapping[Cell, int] | None = None
    if _is_far(terrain, player, steps[0], crowd, portals):
        costs = _aimed(Aim(terrain, player, terrain.swamps, portals), steps, only_best=True)
    costs = costs or _costs(terrain, player, steps, terrain.swamps, portals)
    best, least = None, math.inf
    for step in steps:
        if (cost := costs.get(step, math.inf)) < least:
            best, least = step, cost
    return best


def _is_far(
    terrain: Terrain, player: Cell, cell: Cell, crowd: int, portals: Mapping[Cell, Cell]
) -> bool:
    return manhattan(player, cell) > _FAR + _FARTHER * crowd and Aim.suits(terrain, portals)


def _aimed(aim: Aim, cells: Sequence[Cell], *, only_best: bool) -> dict[Cell, int] | None:
    """Return the cells' costs, or those of all that could be the first best, if aiming works."""
    costs, best = {}, (math.inf, 0)
    for least, place, cell in sorted((aim.at_least(c), n, c) for n, c in enumerate(cells)):
        if only_best and (least, place) > best:
            break
        if (cost := aim.cost(cell)) is None:
            return None
        costs[cell], best = cost, min(best, (cost, place))
    return costs


def _costs(
    terrain: Terrain,
    player: Cell,
    wanted: Collection[Cell],
    swamps: Mapping[Cell, int],
    portals: Mapping[Cell, Cell],
) -> dict[Cell, int]:
    """Return costs that cover each wanted cell that has a route to the player."""
    key = (terrain.token, player, not swamps, not portals)
    search = _SEARCHES.get(key) or _Search({player: 0}, {0: [player]})
    if search.pending:
        for cell in wanted:
            if cell not in search.costs:
                search = _spread(search, terrain, wanted, swamps, portals)
                _SEARCHES.keep(key, search, len(search.costs) + _OVERHEAD)
                break
    return search.costs


def _spread(
    search: _Search,
    terrain: Terrain,
    wanted: Collection[Cell],
    swamps: Mapping[Cell, int],
    portals: Mapping[Cell, Cell],
) -> _Search:
    """Carry Dijkstra's search on, backwards along the steps.

    A cell's cost includes its own movement factor, so the first cost found for it is its least.
    """
    costs = dict(search.costs)
    pending = {cost: list(cells) for cost, cells in search.pending.items()}
    queue = sorted(pending)
    floor, obstacles = floor_around(terrain.walls), terrain.obstacles
    entrances = _entrances(terrain, portals)
    # At least doubling keeps the copying above in proportion when many creatures ask in turn.
    enough = 2 * len(costs)
    missing = list(wanted)
    while queue and (missing or len(costs) < enough):
        cost = heapq.heappop(queue)
        cells = pending.pop(cost)
        if entrances:
            cells = [entrance for cell in cells for entrance in entrances.get(cell, (cell,))]
        for cell in cells:
            for near in floor[cell]:
                if near not in costs and near not in obstacles:
                    costs[near] = total = cost + swamps.get(near, 1)
                    if total in pending:
                        pending[total].append(near)
                    else:
                        pending[total] = [near]
                        heapq.heappush(queue, total)
        while missing and missing[-1] in costs:
            missing.pop()
    return _Search(costs, pending)


def _entrances(terrain: Terrain, portals: Mapping[Cell, Cell]) -> dict[Cell, list[Cell]]:
    """Return, for each portal's cell, the cells to step into in order to end up on it."""
    entrances: dict[Cell, list[Cell]] = {cell: [] for cell in portals}
    for entrance, far_end in portals.items():
        if terrain.is_open(entrance):
            entrances[far_end].append(entrance)
    return entrances
