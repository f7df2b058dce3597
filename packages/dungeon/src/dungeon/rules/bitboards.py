"""Walking, pushing and pulling on a floor where a set of cells is the bits of one integer."""

from collections.abc import Collection, Iterable, Iterator
from typing import TypeAlias

from dungeon.model.grid import Cell

# A boulder's bit before and after it moves.
Push: TypeAlias = tuple[int, int]


def each_bit(cells: int) -> Iterator[int]:
    while cells:
        yield (bit := cells & -cells)
        cells ^= bit


class Board:
    """Some floor. No boulder enters a `barred` cell.

    Each of the `jumps` is cells that the player may leave from, and cells to get to from there.
    """

    def __init__(self, floor: Collection[Cell]) -> None:
        columns, rows = [x for x, _ in floor], [y for _, y in floor]
        self._cells, self._left, self._top = floor, min(columns), min(rows)
        # An empty column keeps each row apart from the next.
        self.width = max(columns) - self._left + 2
        self.floor, self.barred = self.bits(floor), 0
        self.jumps: list[tuple[int, int]] = []

    def bits(self, cells: Iterable[Cell]) -> int:
        """Return those of the cells that are floor."""
        inside = {cell for cell in cells if cell in self._cells}
        return sum(1 << (y - self._top) * self.width + x - self._left for x, y in inside)

    def cell(self, bit: int) -> Cell:
        y, x = divmod(bit.bit_length() - 1, self.width)
        return x + self._left, y + self._top

    def widened(self, cells: int) -> int:
        """Return the cells and their neighbours, floor or not."""
        return cells | cells << 1 | cells >> 1 | cells << self.width | cells >> self.width

    def joined(self, cells: int, free: int) -> int:
        """Return the free cells to which steps lead from some of them."""
        width, before = self.width, 0
        while cells != before:
            before = cells
            # The carry of the sum runs to the end of each row at once.
            cells = ((free + cells) ^ free | cells | cells >> 1) & free
            cells = (cells | cells << width | cells >> width) & free
        return cells

    def walkable(self, player: int, free: int) -> int:
        region = 0
        while player & free & ~region:
            region |= self.joined(player & free, free)
            for starts, ends in self.jumps:
                player |= ends if starts & region else 0
        return region

    def areas(self, free: int) -> Iterator[int]:
        """Yield each connected part of the cells."""
        while free:
            yield (area := self.joined(free & -free, free))
            free ^= area

    def rolls(self, boulders: int, floor: int, *, pulling: bool) -> Iterator[int]:
        """Yield the cells to which a lone boulder gets in no moves, in one move, and so on."""
        seen = boulders
        while boulders:
            yield boulders
            ends = 0
            for step in (1, self.width):
                if pulling:
                    ends |= boulders << step & floor >> step | boulders >> step & floor << step
                else:
                    ends |= (boulders & floor << step) << step | (boulders & floor >> step) >> step
            boulders = ends & floor & ~seen & ~self.barred
            seen |= boulders

    def moves(self, boulders: int, region: int, ends: int, *, pulling: bool) -> Iterator[Push]:
        """Yield each push or pull of a boulder onto one of `ends`, by a player in the region."""
        for step in (1, self.width):
            if pulling:
                on, back = region >> step & region >> 2 * step, region << step & region << 2 * step
            else:
                on, back = region << step, region >> step
            for bit in each_bit(boulders & on & ends >> step):
                yield bit, bit << step
            for bit in each_bit(boulders & back & ends << step):
                yield bit, bit >> step
