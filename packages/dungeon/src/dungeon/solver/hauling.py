"""Planning the pushes that take one boulder to one switch."""

import heapq
from collections.abc import Mapping

from dungeon.model.actions import Action
from dungeon.model.grid import Cell
from dungeon.solver.lines import Line
from dungeon.solver.scene import apart, beyond, moves_from
from gamerules.plumbing.budget import Budget

_PATIENCE = 60


def haul(line: Line, boulder: Cell, pushes: Mapping[Cell, int], budget: Budget) -> list[Action]:
    """Return steps that roll the boulder to where `pushes` is 0, or none if no plan turns up."""
    game, portals = line.game, line.scene.portals

    def is_free(cell: Cell) -> bool:
        return cell == boulder or game.is_open(cell)

    start = line.cell, boulder
    links: dict[tuple[Cell, Cell], tuple[tuple[Cell, Cell], Action]] = {}
    queue = [(0, 0, start)]
    for _ in range(_PATIENCE * (2 + pushes[boulder] + apart(*start) // 4)):
        if not queue:
            break
        budget.spend(0.3)
        _, length, state = heapq.heappop(queue)
        player, stone = state
        if pushes[stone] == 0:
            steps = []
            while state != start:
                state, step = links[state]
                steps.append(step)
            return steps[::-1]
        for step, near in moves_from(player):
            rolled = beyond(player, near) if near == stone else stone
            after = portals.get(near, near), rolled
            if after not in links and rolled in pushes and is_free(near) and is_free(rolled):
                links[after] = state, step
                guess = length + 4 * pushes[rolled] + apart(*after)
                heapq.heappush(queue, (guess, length + 1, after))
    return []
