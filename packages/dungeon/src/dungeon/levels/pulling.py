"""Pulling boulders back from their switches, to find where they take most thought to return."""

import itertools
import operator
from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from dungeon.model.grid import Cell, manhattan
from dungeon.rules.bitboards import Board, each_bit

# Only the positions that lie farthest back are worth measuring.
_MOST_MEASURED = 20
_NEVER = 1000


class Start(NamedTuple):
    """Where the boulders start, and the fewest `pushes` that put them back.

    `detour` is how many of those each boulder would save if it had the room to itself, or a lone
    boulder if there were no walls. Above 0, some boulder has to move away from its switch.
    """

    detour: int
    pushes: int
    boulders: tuple[Cell, ...]


def pull_back(
    floor: Set[Cell], switches: Sequence[Cell], entrance: Cell, positions: int
) -> Start | None:
    """Return the start with the longest detour, among about so many positions.

    The player comes in at `entrance`, and with every switch covered must be free to go anywhere.
    """
    board = Board(floor)
    solved, door = board.bits(switches), board.bits([entrance])
    free = board.floor & ~solved
    if not free & door or board.joined(door, free) != free:
        return None
    starts = [
        (pushes, boulders)
        for pushes, layer in enumerate(_layers(board, solved, free, positions))
        for boulders, region in layer
        if region & door and not boulders & solved
    ]
    pairings = list(itertools.permutations(range(len(switches))))
    distances = [_lone_pushes(board, switch) for switch in switches]

    def measured(pushes: int, boulders: int) -> Start:
        cells = _cells(board, boulders)
        if len(cells) == 1:
            return Start(pushes - manhattan(cells[0], switches[0]), pushes, cells)
        table = [[far.get(cell, _NEVER) for cell in cells] for far in distances]
        alone = min(sum(map(operator.getitem, table, pairing)) for pairing in pairings)
        return Start(pushes - alone, pushes, cells)

    return max(itertools.starmap(measured, starts[-_MOST_MEASURED:]), default=None)


def _layers(board: Board, solved: int, region: int, most: int) -> Iterator[list[tuple[int, int]]]:
    """Yield the boulders and the player's region of each position, one more pull at a time."""
    layer, seen = [(solved, region)], {solved: region}
    while layer:
        yield layer
        earlier = []
        for boulders, region in layer:
            for start, end in board.moves(boulders, region, region, pulling=True):
                # The player backs off by as much as the boulder moves.
                moved, player = boulders ^ start ^ end, end * end // start
                if not (known := seen.get(moved, 0)) & player:
                    reach = board.joined(player, board.floor & ~moved)
                    seen[moved] = known | reach
                    earlier.append((moved, reach))
            if len(seen) >= most:
                return
        layer = earlier


def _lone_pushes(board: Board, switch: Cell) -> dict[Cell, int]:
    """Return the pushes to a switch from each cell, for a player who can stand anywhere."""
    rolls = board.rolls(board.bits([switch]), board.floor, pulling=True)
    return {cell: pushes for pushes, bits in enumerate(rolls) for cell in _cells(board, bits)}


def _cells(board: Board, bits: int) -> tuple[Cell, ...]:
    return tuple(map(board.cell, each_bit(bits)))
