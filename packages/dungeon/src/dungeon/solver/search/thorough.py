"""The search for a win that takes timing, luck or a surprise, over real games.

Several searches take turns and feed one another. Some extend a line by whole trips, which crosses a
large map quickly; some by single actions, which finds the dodges that trips miss. Some take what
seems nearest to the goal; others the shortest line, or what is least like anything seen.
"""

import functools
import math
from collections import Counter
from collections.abc import Hashable, Iterable
from typing import TypeAlias

import attrs

from dungeon.model.entities import Entity
from dungeon.solver.moves.lines import Attempt, Line, enemies_of
from dungeon.solver.moves.trips import Trips
from dungeon.solver.proofs.goal_check import GoalCheck
from dungeon.solver.search.best_first import BestFirst
from dungeon.solver.search.estimates import estimate

# How many like it came before, its cost, and the line.
_Node: TypeAlias = tuple[int, float, Line]
_POSITIONS_A_PUZZLE = 200


@attrs.define(eq=False)
class _Style:
    by_trips: bool
    by_novelty: bool
    # Whether it tells positions apart by which enemies are left.
    wary: bool
    weight: int
    # How much more the guess counts than the actions already taken.
    greed: int = 3
    spent: float = 0
    # The lowest cost at which each position has come, and how many of each kind have.
    costs: dict[int, float] = attrs.Factory(dict)
    kinds: Counter[int] = attrs.Factory(Counter)


class Thorough:
    def __init__(self, start: Line, check: GoalCheck, memory: int) -> None:
        self._start, self._check, self._memory, self._used = start, check, memory, 0
        self._hunts, self._heeds_time = "enemies" in check.possible, False
        self._heeds_creatures = self._hunts or start.game.mode != "peaceful"
        self._goal, self._longest = check.remaining_goal(), math.inf
        styles = [
            _Style(by_trips=True, by_novelty=False, wary=self._hunts, weight=1),
            _Style(by_trips=True, by_novelty=True, wary=False, weight=1),
            _Style(by_trips=True, by_novelty=False, wary=False, weight=3, greed=0),
            _Style(by_trips=False, by_novelty=False, wary=True, weight=4),
            _Style(by_trips=False, by_novelty=True, wary=True, weight=4),
            *[_Style(by_trips=True, by_novelty=True, wary=True, weight=2)] * self._heeds_creatures,
        ]
        self._searches: dict[_Style, BestFirst[_Node]] = {
            style: BestFirst(functools.partial(self._extend, style), lambda n: n[:2], start.budget)
            for style in styles
        }
        self._positions, self._hope = set[int](), dict[int, bool]()

    def run(self, longest: float = math.inf) -> Attempt:
        self._longest = longest
        # Only when every position has been seen is it worth telling them apart by the tick.
        for heeds_time in (False, True):
            self._heeds_time = heeds_time
            self._offer(self._start, after_trip=True)
            while waiting := [style for style, search in self._searches.items() if search]:
                style, before = min(waiting, key=lambda each: each.spent), self._start.budget.spent
                next(iter(self._searches[style]))
                style.spent += (self._start.budget.spent - before) * style.weight
                if self._used > self._memory:
                    self._forget()
                yield
        return None

    def _extend(self, style: _Style, node: _Node) -> Iterable[_Node]:
        """Offer what follows a line to every search, which leaves none for this one alone."""
        if (line := node[2]).length >= self._longest or self._is_hopeless(line):
            return ()
        following: Iterable[Line | None] = line.branches(line.game.legal_actions())
        if style.by_trips:
            trips = Trips(line, _POSITIONS_A_PUZZLE * style.by_novelty, self._memory)
            following = trips.every(hunts=self._hunts, wary=style.wary)
        for after in filter(None, following):
            changed = after.scene is not line.scene
            self._offer(after, after_trip=style.by_trips or changed)
            self._used += 2000 + 150 * after.scene.size if changed else 0
        return ()

    def _offer(self, line: Line, *, after_trip: bool) -> None:
        game, scene = line.game, line.scene
        clock = game.tick if self._heeds_time else None
        heeds = self._heeds_creatures or self._heeds_time
        is_new = (key := hash((game.position_key(creatures=heeds), clock))) not in self._positions
        self._positions.add(key)
        if not (is_new or after_trip) or self._check.is_stranded(scene.terrain.boulders):
            return
        enemies = enemies_of(game) if self._heeds_creatures else []
        line.budget.spend(2 + len(enemies) / 2)
        self._used += 1500 + 200 * len(enemies)
        guess, foes = estimate(self._goal, line, enemies), _summary(line, enemies)
        for style, search in self._searches.items():
            cost = line.length + (style.greed and style.greed * guess)
            if style.by_trips:
                stage = hash((scene.key, line.cell, clock, (self._hunts or style.wary) and foes))
                known = style.costs.get(stage)
                # Among enemies, a stage reached sooner or in better health is worth a second look.
                better = known is None or (style.wary and enemies and cost < known - 1)
                if not (after_trip and better):
                    continue
                style.costs[stage] = cost
            elif not is_new:
                continue
            kind = hash((scene.kit, style.wary and foes, style.by_trips or line.cell))
            style.kinds[kind] += style.by_novelty
            search.offer([(style.kinds[kind], cost, line)])

    def _is_hopeless(self, line: Line) -> bool:
        """Return whether the goal has slipped out of reach, as by a wasted key or bomb.

        That is slow to learn, so one hopeful line vouches for all that hold the same things.
        """
        foes = self._hunts and _summary(line, enemies_of(line.game))
        roughly, exactly = hash((line.scene.kit, foes)), hash((line.scene.key, foes))
        if not (self._check.reach.time_travel or roughly in self._hope or exactly in self._hope):
            is_lost = GoalCheck(line.game, line.budget).why_impossible()
            self._hope[exactly if is_lost else roughly] = not is_lost
        return not self._hope.get(exactly, True)

    def _forget(self) -> None:
        for style, search in self._searches.items():
            search.forget()
            style.costs, style.kinds = {}, Counter()
        self._positions, self._hope, self._used = set(), {}, self._used // 3


def _summary(line: Line, enemies: list[Entity]) -> Hashable:
    """Return what matters about the enemies, wherever they stand."""
    kinds = tuple([(enemy.type, enemy.carries) for enemy in enemies])
    return kinds, line.game.invincible_for > 0, line.game.invisible_for > 0
