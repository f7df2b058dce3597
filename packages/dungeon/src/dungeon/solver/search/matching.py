"""The fewest pushes that pair boulders with switches, if no boulder were in another's way."""

from collections.abc import Iterable
from typing import TypeAlias

from dungeon.rules.bitboards import each_bit
from dungeon.solver.moves.pushes import Puzzle
from gamerules.plumbing.budget import Budget

NEVER = 10**6
# The boulder that each switch gets, and the prices of the switches, which prove that choice best.
Matching: TypeAlias = tuple[list[int], list[int]]


class Distances(dict[int, list[int]]):
    """For a boulder's bit, its pushes to each switch, given that the `frozen` boulders are walls.

    Spare boulders are paired with free switches that do not exist, and spare switches with
    boulders that do not exist, which have negative numbers.
    """

    def __init__(self, puzzle: Puzzle, frozen: int, budget: Budget, pulling: bool) -> None:
        self._board, self._pulling, self._budget = puzzle.board, pulling, budget
        self._switches, self._spare = puzzle.switches, puzzle.boulders.bit_count() - puzzle.need
        self.frozen, self.floor = frozen, puzzle.floor & ~frozen
        # With no boulder to spare, none may go where it could never reach a switch.
        useful = self._board.rolls(self._switches & self.floor, self.floor, pulling=not pulling)
        self.live = self.floor & ~puzzle.board.barred if self._spare else sum(useful)

    def __missing__(self, boulder: int) -> list[int]:
        row = dict.fromkeys(each_bit(self._switches), NEVER if boulder > 0 else 0)
        floor = 0 if boulder & self.frozen else self.floor
        rolls = self._board.rolls(max(boulder, 0), floor, pulling=self._pulling)
        for pushes, cells in enumerate(rolls):
            if cells & self._switches:
                row.update(dict.fromkeys(each_bit(cells & self._switches), pushes))
            self._budget.spend(0.15)
        self[boulder] = [*row.values(), *[0 if boulder > 0 else NEVER] * self._spare]
        return self[boulder]

    def pair(self, matching: Matching, boulders: Iterable[int]) -> int:
        """Pair each boulder with a switch, by the Hungarian method, and return the total."""
        owners, prices = matching
        for boulder in boulders:
            slack = [pushes - price for pushes, price in zip(self[boulder], prices, strict=True)]
            left, via, taken = sorted(range(len(owners)), key=lambda n: bool(owners[n])), {}, []
            while owners[switch := min(left, key=slack.__getitem__)]:
                self._budget.spend(len(left) / 50)
                left.remove(switch)
                taken.append(switch)
                row = self[owners[switch]]
                base = slack[switch] - row[switch] + prices[switch]
                for other in left:
                    if (less := base + row[other] - prices[other]) < slack[other]:
                        slack[other], via[other] = less, switch
            for other in taken:
                prices[other] += slack[other] - slack[switch]
            while switch in via:
                owners[switch], switch = owners[via[switch]], via[switch]
            owners[switch] = boulder
        return sum([self[boulder][switch] for switch, boulder in enumerate(owners)])
