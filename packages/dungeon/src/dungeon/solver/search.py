"""The search for a win, over real games.

Positions wait in four queues, which take turns and feed one another. Two extend a line by whole
errands, which crosses a large map quickly; two extend it by single actions, which finds the dodges
and the timing that errands miss. Of each pair, one takes what seems nearest to the goal, and the
other what is least like anything seen, so that a misleading guess cannot trap the search.
"""

import heapq
import itertools
from collections import Counter
from collections.abc import Generator, Hashable, Iterable

import attrs

from dungeon.game import Game
from dungeon.model.actions import Action
from dungeon.model.choices import Mode
from dungeon.model.entities import Entity
from dungeon.solver.board import Board
from dungeon.solver.budget import Budget
from dungeon.solver.errands import Errands
from dungeon.solver.estimates import Estimator
from dungeon.solver.lines import Line, Win
from dungeon.solver.objections import Objections
from dungeon.solver.scene import enemies_of

# How much more the guess counts than the actions already taken.
_GREED = 3


@attrs.define(eq=False)
class _Queue:
    by_errands: bool
    by_novelty: bool
    weight: int
    spent: float = 0
    # Each line sits in a list that it shares with the sister queue, and the first to take it wins.
    heap: list[tuple[int, float, int, list[Line]]] = attrs.Factory(list)


class Search:
    def __init__(self, game: Game, objections: Objections, budget: Budget, memory: int) -> None:
        self._start, self._objections, self._budget = Line(game, budget), objections, budget
        self._memory, self._used = memory, 0
        board = Board(game, budget)
        hunts = "enemies" in objections.objectives - objections.reasons.keys()
        self._heeds_creatures = hunts or game.mode is not Mode.PEACEFUL
        self._estimate = Estimator(game, objections, board)
        self._errands = Errands(board, budget, hunts=hunts)
        self._queues = [
            _Queue(by_errands=True, by_novelty=False, weight=1),
            _Queue(by_errands=True, by_novelty=True, weight=1),
            _Queue(by_errands=False, by_novelty=False, weight=3),
            _Queue(by_errands=False, by_novelty=True, weight=3),
        ]
        self._order = itertools.count()
        self._positions: set[int] = set()
        self._stages: dict[int, float] = {}
        self._visits = Counter[int]()
        self._hopeless: dict[int, bool] = {}
        self._heeds_time = False

    def run(self) -> Generator[None, None, tuple[Action, ...] | None]:
        """Return the actions of a win, or None once there is nothing left to try."""
        try:
            # Only when every position has been seen is it worth telling them apart by the tick.
            for self._heeds_time in (False, True):  # noqa: B020
                self._offer(self._start, after_errand=True)
                while waiting := [queue for queue in self._queues if queue.heap]:
                    self._take_turn(min(waiting, key=lambda queue: queue.spent))
                    yield
        except Win as win:
            return win.actions
        return None

    def _take_turn(self, queue: _Queue) -> None:
        before, slot = self._budget.work, heapq.heappop(queue.heap)[-1]
        if not slot:
            return
        line = slot.pop()
        if self._is_hopeless(line):
            following: Iterable[Line | None] = ()
        elif queue.by_errands:
            following = self._errands.from_line(line)
        else:
            following = map(line.then, line.game.legal_actions())
        for after in filter(None, following):
            changed = after.scene is not line.scene
            self._offer(after, after_errand=queue.by_errands or changed)
            self._used += 2000 + 150 * after.scene.size if changed else 0
        queue.spent += (self._budget.work - before) * queue.weight
        if self._used > self._memory:
            self._forget()

    def _offer(self, line: Line, *, after_errand: bool) -> None:
        game, scene = line.game, line.scene
        clock = game.tick if self._heeds_time else None
        heeds = self._heeds_creatures or self._heeds_time
        position = hash((game.position_key(creatures=heeds), clock))
        is_new = position not in self._positions
        if not (is_new or after_errand) or self._objections.strand(scene.boulders):
            return
        self._budget.spend(2)
        enemies = enemies_of(game) if self._heeds_creatures else []
        cost = line.length + _GREED * self._estimate(game, scene, enemies)
        foes = _summary(game, enemies)
        self._used += 1500 + 200 * len(enemies)
        if is_new:
            self._positions.add(position)
            self._push(line, cost, (scene.kit, foes, line.cell), by_errands=False)
        stage = hash((scene.key, foes, line.cell, clock))
        # Among creatures, the same stage reached sooner or in better health is worth a second look.
        if after_errand and (
            stage not in self._stages or (enemies and cost < self._stages[stage] - 1)
        ):
            self._stages[stage] = cost
            self._push(line, cost, (scene.kit, foes), by_errands=True)

    def _push(self, line: Line, cost: float, likeness: Hashable, *, by_errands: bool) -> None:
        slot, kind = [line], hash(likeness)
        self._visits[kind] += 1
        for queue in self._queues:
            if queue.by_errands == by_errands:
                staleness = self._visits[kind] if queue.by_novelty else 0
                heapq.heappush(queue.heap, (staleness, cost, next(self._order), slot))

    def _is_hopeless(self, line: Line) -> bool:
        """Return whether the goal has slipped out of reach, as by a wasted key or bomb."""
        if self._objections.reach.time_travel:
            return False
        game, scene = line.game, line.scene
        enemies = enemies_of(game) if self._heeds_creatures else []
        stage = hash((scene.kit, _summary(game, enemies)))
        if stage not in self._hopeless:
            self._hopeless[stage] = Objections(game, self._budget).to_goal() is not None
        return self._hopeless[stage]

    def _forget(self) -> None:
        """Make room: keep the most promising tenth of each queue, and nothing else."""
        for queue in self._queues:
            waiting = [entry for entry in queue.heap if entry[-1]]
            queue.heap = heapq.nsmallest(1 + len(waiting) // 10, waiting)
        for table in (self._positions, self._stages, self._visits, self._hopeless):
            table.clear()
        self._estimate.forget()
        self._used //= 4


def _summary(game: Game, enemies: list[Entity]) -> Hashable:
    """Return what matters about the enemies, wherever they stand."""
    kinds = tuple([(enemy.type, enemy.carries) for enemy in enemies])
    return kinds, game.invincible_for > 0, game.invisible_for > 0
