"""The search for a win, over real games.

Positions wait in several queues, which take turns and feed one another. Some extend a line by whole
errands, which crosses a large map quickly; some by single actions, which finds the dodges and the
timing that errands miss. Some take what seems nearest to the goal; others the shortest line, or
what is least like anything seen, so that a misleading guess cannot trap the search.
"""

import contextlib
import heapq
import itertools
from collections import Counter
from collections.abc import Hashable, Iterable

import attrs

from dungeon.game import Game
from dungeon.model.actions import Action
from dungeon.model.choices import Mode
from dungeon.model.entities import Entity
from dungeon.solver.board import Board
from dungeon.solver.budget import Attempt
from dungeon.solver.dash import dash
from dungeon.solver.errands import Errands
from dungeon.solver.estimates import Estimator
from dungeon.solver.itineraries import without_detours
from dungeon.solver.lines import Line, Win
from dungeon.solver.objections import Objections
from dungeon.solver.scene import enemies_of
from gamerules.plumbing.budget import Budget, OutOfBudget

_WORK_TO_SHORTEN = 10_000


@attrs.define(eq=False)
class _Queue:
    by_errands: bool
    by_novelty: bool
    weight: int
    # Whether it tells positions apart by which enemies are left.
    wary: bool
    # How much more the guess counts than the actions already taken.
    greed: int = 3
    spent: float = 0
    heap: list[tuple[int, float, int, Line]] = attrs.Factory(list)
    # The lowest cost at which each position has come, and how many of each kind have.
    costs: dict[int, float] = attrs.Factory(dict)
    kinds: Counter[int] = attrs.Factory(Counter)


class Search:
    def __init__(
        self, game: Game, objections: Objections, budget: Budget, memory: int, *, hurried: bool
    ) -> None:
        """In a hurry, the first win will do."""
        self._hurried = hurried
        self._start, self._objections, self._budget = Line(game, budget), objections, budget
        self._memory, self._used = memory, 0
        self._board = board = Board(game, budget)
        self._hunts = "enemies" in objections.objectives - objections.reasons.keys()
        self._heeds_creatures = self._hunts or game.mode is not Mode.PEACEFUL
        self._heeds_time = False
        self._estimate = Estimator(game, objections, board)
        self._errands = Errands(board, budget, hunts=self._hunts)
        self._queues = [
            _Queue(by_errands=True, by_novelty=False, wary=self._hunts, weight=1),
            _Queue(by_errands=True, by_novelty=True, wary=False, weight=1),
            _Queue(by_errands=True, by_novelty=False, wary=False, weight=3, greed=0),
            _Queue(by_errands=False, by_novelty=False, wary=True, weight=4),
            _Queue(by_errands=False, by_novelty=True, wary=True, weight=4),
        ]
        if self._heeds_creatures:
            self._queues.append(_Queue(by_errands=True, by_novelty=True, wary=True, weight=2))
        self._order = itertools.count()
        self._positions: set[int] = set()
        self._hopeful: set[int] = set()
        self._hopeless: set[int] = set()
        self._best: tuple[Action, ...] = ()

    def run(self) -> Attempt:
        """Return the actions of a win, or None once there is nothing left to try."""
        self._best = yield from dash(self._start.game, self._board, self._budget)
        # Only when every position has been seen is it worth telling them apart by the tick.
        for heeds_time in (False, True):
            self._heeds_time = heeds_time
            self._offer(self._start, after_errand=True)
            while not self._best and self._take_turn():
                yield
            if self._best:
                return self._best if self._hurried else self._shortened()
        return None

    def _shortened(self) -> tuple[Action, ...]:
        """Search on for a moment, since the first win often has detours."""
        with contextlib.suppress(OutOfBudget):
            for shorter in without_detours(self._start, self._best):
                self._best = shorter
            until = self._budget.spent + min(_WORK_TO_SHORTEN, self._budget.left / 4)
            while self._budget.spent < until and self._take_turn():
                pass
        return self._best

    def _take_turn(self) -> bool:
        waiting = [queue for queue in self._queues if queue.heap]
        if not waiting:
            return False
        queue, before = min(waiting, key=lambda each: each.spent), self._budget.spent
        line = heapq.heappop(queue.heap)[-1]
        try:
            for after in filter(None, self._following(line, queue)):
                changed = after.scene is not line.scene
                self._offer(after, after_errand=queue.by_errands or changed)
                self._used += 2000 + 150 * after.scene.size if changed else 0
        except Win as win:
            self._best = min(self._best or win.actions, win.actions, key=len)
        queue.spent += (self._budget.spent - before) * queue.weight
        if self._used > self._memory:
            self._forget()
        return True

    def _following(self, line: Line, queue: _Queue) -> Iterable[Line | None]:
        if (self._best and line.length + 1 >= len(self._best)) or self._is_hopeless(line):
            return ()
        if queue.by_errands:
            return self._errands.from_line(line, hauls=queue.by_novelty, wary=queue.wary)
        return map(line.then, line.game.legal_actions())

    def _offer(self, line: Line, *, after_errand: bool) -> None:
        game, scene = line.game, line.scene
        clock = game.tick if self._heeds_time else None
        heeds = self._heeds_creatures or self._heeds_time
        position = hash((game.position_key(creatures=heeds), clock))
        is_new = position not in self._positions
        self._positions.add(position)
        if not (is_new or after_errand) or self._objections.strand(scene.boulders):
            return
        enemies = enemies_of(game) if self._heeds_creatures else []
        self._budget.spend(2 + len(enemies) / 2)
        self._used += 1500 + 200 * len(enemies)
        guess = self._estimate(game, scene, enemies)
        foes, order = _summary(game, enemies), next(self._order)
        for queue in self._queues:
            cost = line.length + (queue.greed and queue.greed * guess)
            if queue.by_errands:
                stage = hash((scene.key, line.cell, clock, (self._hunts or queue.wary) and foes))
                known = queue.costs.get(stage)
                # Among enemies, a stage reached sooner or in better health is worth a second look.
                better = known is None or (queue.wary and enemies and cost < known - 1)
                if not (after_errand and better):
                    continue
                queue.costs[stage] = cost
            elif not is_new:
                continue
            kind = hash((scene.kit, queue.wary and foes, None if queue.by_errands else line.cell))
            if queue.by_novelty:
                queue.kinds[kind] += 1
            heapq.heappush(queue.heap, (queue.kinds[kind], cost, order, line))

    def _is_hopeless(self, line: Line) -> bool:
        """Return whether the goal has slipped out of reach, as by a wasted key or bomb.

        That is slow to learn, so one hopeful line vouches for all that hold the same things.
        """
        if self._objections.reach.time_travel:
            return False
        game, scene = line.game, line.scene
        foes = _summary(game, enemies_of(game)) if self._hunts else None
        roughly, exactly = hash((scene.kit, foes)), hash((scene.key, foes))
        if roughly not in self._hopeful and exactly not in self._hopeless:
            if Objections(game, self._budget).to_goal():
                self._hopeless.add(exactly)
            else:
                self._hopeful.add(roughly)
        return exactly in self._hopeless

    def _forget(self) -> None:
        """Make room: keep the most promising tenth of each queue, and nothing else."""
        for queue in self._queues:
            queue.heap = heapq.nsmallest(1 + len(queue.heap) // 10, queue.heap)
            queue.costs.clear()
            queue.kinds.clear()
        for table in (self._positions, self._hopeful, self._hopeless):
            table.clear()
        self._estimate.forget()
        self._used //= 3


def _summary(game: Game, enemies: list[Entity]) -> Hashable:
    """Return what matters about the enemies, wherever they stand."""
    kinds = tuple([(enemy.type, enemy.carries) for enemy in enemies])
    return kinds, game.invincible_for > 0, game.invisible_for > 0
