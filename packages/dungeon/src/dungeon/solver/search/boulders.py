"""The search over pushes: forwards from the start and, by pulls, backwards from the end."""

import math
import operator
from collections.abc import Generator, Iterator
from typing import NamedTuple, TypeAlias

from dungeon.rules.bitboards import Push, each_bit
from dungeon.solver.moves.pushes import Puzzle
from dungeon.solver.search.best_first import BestFirst
from dungeon.solver.search.matching import NEVER, Distances, Matching
from gamerules.plumbing.budget import Budget


class Result(NamedTuple):
    """Pushes that solve a puzzle, or none, and the positions that were searched for that."""

    pushes: list[Push] | None
    positions: int
    is_impossible: bool = False


class _Position(NamedTuple):
    """The player is known only by the region in which they can walk."""

    boulders: int
    region: int
    distances: Distances
    matching: Matching
    trail: "tuple[Push, _Position] | None" = None
    depth: int = -1

    def moves(self) -> Iterator[Push]:
        """Yield the moves that led here, last first."""
        position = self
        while position.trail and position.depth:
            move, position = position.trail
            yield move


# At least how many moves will be left, the position before, and a boulder's two cells, or zeros.
_Move: TypeAlias = tuple[int, _Position, int, int]


class _Side:
    """One way of searching. A move is looked at closely only when its turn comes."""

    def __init__(self, puzzle: Puzzle, budget: Budget, *, pulling: bool, fewest: bool) -> None:
        self._puzzle, self._budget, self._pulling, self._fewest = puzzle, budget, pulling, fewest
        self.tables: dict[int, Distances] = {}
        self.seen: dict[int, tuple[_Position, ...]] = {}
        self.latest: _Position | None = None
        # Turns go round the cells moved to, which did best of many orders on public levels, but a
        # move that gets nearer than any before it goes first.
        self._nearest = NEVER
        self.search = BestFirst[_Move](self._moves, lambda move: move[0], budget)
        self.search.kind = lambda move: None if move[0] < self._nearest else move[3]
        if fewest:
            self.search = BestFirst(self._moves, lambda m: (m[0] + m[1].depth, m[0]), budget)
        board, floor, player, boulders, switches, need, _ = puzzle
        distances = self._table(0 if pulling else puzzle.frozen(boulders, floor, boulders))
        owners = [*each_bit(boulders), *range(need - switches.bit_count(), 0)]
        matching = [0] * len(owners), [0] * len(owners)
        if need <= boulders.bit_count() and (left := distances.pair(matching, owners)) < NEVER:
            starts = filter(player.__and__, board.areas(floor & ~boulders)) if pulling else [player]
            firsts = [_Position(boulders, region, distances, matching) for region in starts]
            self.search.offer((left, first, 0, 0) for first in firsts)

    def _table(self, frozen: int) -> Distances:
        if frozen not in self.tables:
            self.tables[frozen] = Distances(self._puzzle, frozen, self._budget, self._pulling)
        return self.tables[frozen]

    def _moves(self, move: _Move) -> Iterator[_Move]:
        (guess, before, start, end), (board, floor, _, _, switches, need, _) = move, self._puzzle
        boulders, distances, self.latest = before.boulders ^ start ^ end, before.distances, None
        player = before.region if not start else end * end // start if self._pulling else start
        for known in (alike := self.seen.get(boulders, ())):
            # The estimate depends on the way here, so a shorter way may turn up later.
            if known.region & player and not (self._fewest and known.depth > before.depth + 1):
                return
        self._budget.spend(2.5 + floor.bit_length() / 300)
        owners = [0 if owner == start else owner for owner in before.matching[0]]
        prices, unpaired = before.matching[1].copy(), [end] if start else []
        if not self._pulling and (frozen := self._puzzle.frozen(boulders, distances.live, end)):
            if frozen & ~switches and need == boulders.bit_count():
                return
            distances = self._table(frozen | distances.frozen)
            for switch, owner in enumerate(owners):
                if owner and distances[owner][switch] != before.distances[owner][switch]:
                    unpaired.append(owner)
                    owners[switch] = 0
        if (left := distances.pair((owners, prices), unpaired)) >= NEVER:
            return
        if self._fewest and left > guess:
            yield left, before, start, end
            return
        region, trail = board.walkable(player, floor & ~boulders), ((start, end), before)
        here = _Position(boulders, region, distances, (owners, prices), trail, before.depth + 1)
        self.latest, self.seen[boulders] = here, (*alike, here)
        self._nearest = min(self._nearest, left)
        movable = boulders if self._pulling or board.jumps else self._most_urgent(here)
        ends = distances.live & ~boulders
        for start, end in board.moves(movable, region, ends, pulling=self._pulling):
            switch, least = owners.index(start), min(map(operator.sub, distances[end], prices))
            yield left + least - distances[start][switch] + prices[switch], here, start, end

    def _most_urgent(self, position: _Position) -> int:
        """Return the boulders of the smallest corral that has to be opened, or else them all."""
        (boulders, region, distances, *_), puzzle = position, self._puzzle
        amiss = boulders & ~puzzle.switches if puzzle.need == boulders.bit_count() else 0
        amiss |= puzzle.switches & ~boulders if puzzle.need == puzzle.switches.bit_count() else 0
        corrals = [
            puzzle.corral(pocket, boulders, region, distances.floor, distances.live)
            for pocket in puzzle.board.areas(puzzle.floor & ~boulders & ~region)
        ]
        fences = [corral & boulders for corral in corrals if corral & amiss]
        return min(fences, key=int.bit_count, default=boulders)


def search_pushes(
    puzzle: Puzzle,
    budget: Budget,
    memory: float,
    patience: float = math.inf,
    *,
    fewest: bool = False,
) -> Generator[None, None, Result]:
    """Solve a puzzle, or give up after `patience` positions. It yields to let others work."""
    board, floor, _, boulders, switches, need, finish = puzzle
    sides = [forward := _Side(puzzle, budget, pulling=False, fewest=fewest)]
    if not (fewest or board.jumps) and need == boulders.bit_count() == switches.bit_count():
        reverse = Puzzle(board, floor, finish, switches, boulders, need)
        sides.append(_Side(reverse, budget, pulling=True, fewest=False))
    room = memory / len(sides) / (300 + 8 * boulders.bit_count() + floor.bit_length() // 6)
    side, positions, is_whole = forward, 0, True
    while positions < patience:
        if not next(iter(side.search), None):
            return Result(None, positions, is_whole)
        if not (here := side.latest):
            continue
        positions += 1
        is_covered = (here.boulders & switches).bit_count() >= need
        if side is forward and is_covered and here.region & finish:
            return Result([*here.moves()][::-1], positions)
        other = sides[side is forward and len(sides) > 1]
        for there in other.seen.get(here.boulders, ()) if other is not side else ():
            if there.region & here.region:
                pushes, pulls = (here, there) if side is forward else (there, here)
                return Result([*pushes.moves()][::-1] + [m[::-1] for m in pulls.moves()], positions)
        if side.search.size > room:
            if fewest:
                break
            side.search.forget()
            side.seen, side.tables, is_whole = {}, {}, False
        side = min(other, side, key=lambda each: each.search.size)
        if positions % 16 == 0:
            yield
    return Result(None, positions)
