"""The best replies to a mix of lineups: among given ones, by climbing, or among all."""

import functools
import itertools
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from minicon_sim.analysis import loops
from minicon_sim.analysis.lineups import Chunk, Lineups
from minicon_sim.analysis.verdicts import attackers_points
from minicon_sim.engines.compiled import CompiledEngine
from minicon_sim.engines.interface import Table
from minicon_sim.engines.running import Runner
from minicon_sim.model.match import Settings

Ints: TypeAlias = NDArray[np.int64]
C = TypeVar("C")
R = TypeVar("R")

# Fewer matches than this are not worth a call of the kernel.
_LEAST_MATCHES = 2_000
_MATCHES_A_PIECE = 200_000
# When hurried, a reply is dropped once it is this many standard deviations behind the pace.
_HOPELESS = 1.7


class Mix(NamedTuple):
    """Lineups as rows, with whole weights, heaviest first, and the role of those who reply."""

    lineups: Ints
    weights: Ints
    replies_attack: bool

    def score(self, points: int) -> float:
        """Return a reply's weighted points as a score out of 100."""
        return 100 * int(points) / (loops.WIN * int(self.weights.sum()))


class Replies(NamedTuple):
    """Different lineups as rows, with their exact weighted points, best first."""

    lineups: Ints
    points: Ints

    def best(self, most: int) -> "Replies":
        """Return so many of the best. Equal points go in the order of the roster."""
        order = np.lexsort((*self.lineups.T[::-1], -self.points))[:most]
        return Replies(self.lineups[order], self.points[order])

    def joined(self, other: "Replies", most: int) -> "Replies":
        """Return the best of these and of some other lineups."""
        lineups = np.vstack([self.lineups, other.lineups])
        return Replies(lineups, np.concatenate([self.points, other.points])).best(most)


class Question(NamedTuple):
    """Which replies get at least `floor` points? Only the best `most` are wanted.

    In a hurry, a reply that starts badly is dropped before that is certain.
    """

    mix: Mix
    floor: int
    most: int
    hurried: bool


class Arena:
    """Where the lineups of one roster meet.

    `matches` counts those played in all, and `watch` is told of each piece, so it can end a search.
    """

    def __init__(self, lineups: Lineups, settings: Settings, runner: Runner) -> None:
        self.lineups = lineups
        self.matches = 0
        self.watch: Callable[[int], object] | None = None
        self._table = Table(lineups.choices, lineups.size, lineups.size, settings)
        self._runner = runner
        self._chunk_size = runner.prepare(self._table)
        self._is_legal = functools.cache(lineups.is_legal)
        self._nobody = Replies(np.empty((0, lineups.size), np.int64), np.empty(0, np.int64))

    def points(self, attackers: Ints, defenders: Ints) -> Ints:
        """Return the points of each attacker, a row, against each defender, a column."""
        if not (len(attackers) and len(defenders)):
            return np.empty((len(attackers), len(defenders)), np.int64)
        work = functools.partial(_points, self._table, defenders, True)
        parts = []
        for part in self._run(work, _split(attackers, self._chunk_size // len(defenders))):
            parts.append(part)
            self._count(part.size)
        return np.vstack(parts)

    def among(self, question: Question, candidates: Ints) -> Replies:
        """Return the best replies among some lineups."""
        return self._ask(question, _split(candidates, self._piece(question) // 4))

    def among_all(self, question: Question) -> Replies:
        """Return the best replies among all legal lineups."""
        chunks = self.lineups.chunks(self._piece(question))
        return self._ask(question, (chunk for chunk in chunks if chunk.combinations))

    def climb(self, question: Question, starts: Ints, width: int, kept: int = -1) -> Replies:
        """Return the best replies found by changing one slot, or swapping two, again and again.

        Each step goes on from the `width` best that have not been changed yet. The minicon
        numbered `kept` is never taken out.
        """
        best, seen, changed = self._nobody, set[tuple[int, ...]](), set[tuple[int, ...]]()
        front = list(map(tuple, starts.tolist()))
        while front:
            changed.update(front)
            near = [each for each in self._neighbours(front, kept) if each not in seen]
            seen.update(near)
            if near:
                best = best.joined(self.among(question, np.array(near)), question.most)
            leaders = map(tuple, best.lineups[:width].tolist())
            front = [each for each in leaders if each not in changed]
        return best

    def _neighbours(self, lineups: list[tuple[int, ...]], kept: int) -> dict[tuple[int, ...], None]:
        found = dict.fromkeys(lineups)
        for lineup in lineups:
            for one, other in itertools.combinations(range(len(lineup)), 2):
                swapped = list(lineup)
                swapped[one], swapped[other] = lineup[other], lineup[one]
                found[tuple(swapped)] = None
            benched = [pick for pick in range(len(self.lineups.choices)) if pick not in lineup]
            for slot, pick in itertools.product(range(len(lineup)), benched):
                changed = (*lineup[:slot], pick, *lineup[slot + 1 :])
                if lineup[slot] != kept and self._is_legal(tuple(sorted(changed))):
                    found[changed] = None
        return found

    def _piece(self, question: Question) -> int:
        """Return how many lineups make one piece of work."""
        matches = self._runner.chunk_size or _MATCHES_A_PIECE
        return max(1, min(self._chunk_size, matches // len(question.mix.weights)))

    def _ask(self, question: Question, pieces: Iterable[Ints | Chunk]) -> Replies:
        best = self._nobody
        work = functools.partial(_answer, self._table, question)
        for replies, matches in self._run(work, pieces):
            if len(replies.points):
                best = best.joined(replies, question.most)
            self._count(matches)
        return best

    def _run(self, work: Callable[[bool, C], R], pieces: Iterable[C]) -> Iterable[R]:
        """Do the pieces. A lone one is done here, since a trip to a cluster would take longer.

        The very first is not: it may compile the kernel, and Ctrl-C must not wait for that.
        """
        if self.matches and isinstance(pieces, list) and len(pieces) == 1:
            return [work(True, pieces[0])]
        return self._runner.run(work, pieces)

    def _count(self, matches: int) -> None:
        self.matches += matches
        if self.watch is not None:
            self.watch(matches)


def _split(rows: Ints, size: int) -> list[Ints]:
    size = max(1, size)
    return [rows[start : start + size] for start in range(0, len(rows), size)]


def _points(table: Table, others: Ints, attacking: bool, fast: bool, own: Ints) -> Ints:
    """Return the points of each of `own`, a row, against each of the others, a column."""
    engine, size = CompiledEngine(), table.attackers
    picks = np.empty((len(own), len(others), 2, size), np.int64)
    picks[:, :, int(not attacking)], picks[:, :, int(attacking)] = own[:, None], others
    points: Ints = attackers_points(engine, engine.play(table, picks.ravel())).reshape(len(own), -1)
    return points if attacking else loops.WIN - points


def _answer(
    table: Table, question: Question, fast: bool, piece: Ints | Chunk
) -> tuple[Replies, int]:
    """Play the mix heaviest first, dropping each lineup once it cannot reach the floor."""
    mix, size = question.mix, table.attackers
    lineups = piece.picks(CompiledEngine(), size) if isinstance(piece, Chunk) else piece
    lineups = lineups.reshape(-1, size)
    points, least = np.zeros(len(lineups), np.int64), _least_points(question)
    met = matches = 0
    while met < len(mix.weights) and len(lineups):
        turn = slice(met, met := met + max(1, _LEAST_MATCHES // len(lineups)))
        gained = _points(table, mix.lineups[turn], mix.replies_attack, fast, lineups)
        matches += gained.size
        running = points[:, None] + np.cumsum(gained * mix.weights[turn], axis=1)
        kept = (running >= least[turn]).all(axis=1)
        lineups, points = lineups[kept], running[kept, -1]
    return Replies(lineups, points).best(question.most), matches


def _least_points(question: Question) -> Ints:
    """Return what a reply must have after each lineup of the mix to stay in the running."""
    weights = question.mix.weights
    met = np.cumsum(weights)
    least: Ints = question.floor - loops.WIN * (met[-1] - met)
    if question.hurried:
        share = met / met[-1]
        spread = np.sqrt(np.cumsum(weights.astype(float) ** 2) * (1 - share))
        least = np.maximum(least, (question.floor * share - _HOPELESS * spread).astype(np.int64))
    return least
