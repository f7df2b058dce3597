"""A player who works the puzzle out, but does not know how chance will fall.

It plans with the solver in an imagined game: the real one with other dice. It follows the plan
while the real game agrees with the imagined one. After a surprise or a slip of its own it rehearses
the rest of the plan, and plans again only if that no longer works.
"""

import contextlib
import functools
import weakref
from collections import deque
from collections.abc import Hashable, Iterable
from typing import NamedTuple

import attrs

from dungeon import events
from dungeon.errors import IllegalArgumentError, InvalidActionError
from dungeon.game import Game
from dungeon.limits import MAX_SOLVER_STEPS
from dungeon.model.actions import Action
from dungeon.model.choices import Mode, Status
from dungeon.model.grid import Cell
from dungeon.playtest.policies import greedy_policy
from dungeon.solver.toolkit import STEPS, Line, Walks, enemies_of, is_walking, settle
from gamerules import LimitError, Rng
from gamerules.plumbing.budget import Budget
from gamerules.plumbing.validators import Bounded

_SLIPS_AT_NO_SKILL = 0.4
# How many actions it rehearses after a surprise that has changed nothing but the creatures.
_HORIZON = 10
_LEAST_STEPS_TO_PLAN_AGAIN = 10_000
_TICKS_BEFORE_A_RETRY = 5
_DICE = Rng(0).child("planner")


@attrs.frozen
class Planner:
    """A policy that solves the level as it goes: `playtest(map, Planner(skill=0.8))`.

    It never sees the game's generator. It keeps its plan for as long as it is called with the
    same `rng`, so use one `rng` for each game.
    """

    skill: float = attrs.field(default=1.0, validator=Bounded(0, 1, whole=False))
    """From 0 to 1. A share `0.4 * (1 - skill)` of its actions are steps in a random direction."""
    steps: int = attrs.field(
        default=400_000, kw_only=True, validator=Bounded(0, limit=MAX_SOLVER_STEPS)
    )
    """The solver steps that it may spend in one game. Without a plan it plays as `greedy` does."""

    def __call__(self, game: Game, rng: Rng) -> Action:
        """Return the next action."""
        if (mind := _MINDS.get(id(rng))) is None:
            weakref.finalize(rng, _MINDS.pop, id(rng))
        if mind is None or not mind.is_playing(game):
            mind = _MINDS[id(rng)] = _Mind(game, self.steps)
        action = mind.intention(game) or greedy_policy(game, rng)
        if rng.chance(_SLIPS_AT_NO_SKILL * (1 - self.skill)):
            action = rng.choice(STEPS)
        mind.expect(action)
        return action

    def __str__(self) -> str:
        return f"planner at skill {self.skill:g}"


class _Step(NamedTuple):
    """An action of the plan, where it is taken, and the most enemies there should be by then."""

    action: Action
    cell: Cell | None
    enemies: int


class _Mind:
    """What the planner remembers of one game."""

    def __init__(self, game: Game, steps: int) -> None:
        self._imagined = game.copy(seed=_DICE.state)
        self._plan: deque[_Step] = deque()
        self._steps_left, self._steps_a_plan = float(steps), float(steps)
        self._dreams = self._plans = self._failures = self._sulk = 0
        self._strayed = self._blundered = False

    def is_playing(self, game: Game) -> bool:
        mine = self._imagined
        same = (mine.map, mine.mode, mine.rules) == (game.map, game.mode, game.rules)
        return same and not (game.tick == 0 and mine.position_key() != game.position_key())

    def intention(self, game: Game) -> Action | None:
        expected = self._imagined
        surprised = game.position_key() != expected.position_key()
        if surprised:
            self._dreams += 1
            self._imagined = game.copy(seed=_DICE.child(self._dreams).state)
            self._blundered |= _situation(game) != _situation(expected)
        if self._plan and (surprised or self._strayed):
            self._mend()
        if not self._plan:
            self._plan_anew()
        self._strayed = self._blundered = False
        return self._plan[0].action if self._plan else None

    def expect(self, action: Action) -> None:
        happened: tuple[events.Event, ...] = ()
        with contextlib.suppress(LimitError):
            happened = self._imagined.apply(action)
        if self._plan and action == self._plan[0].action:
            self._plan.popleft()
        else:
            self._strayed, self._blundered = True, not is_walking(happened)

    def _mend(self) -> None:
        """Walk back to the plan, and keep it if a rehearsal goes well."""
        plan, game = self._plan, self._imagined
        if (place := plan[0].cell) != game.cell:
            walks = Walks(Line(game, Budget()), until=place)
            back = [step for step, _ in walks.route(place)] if place and place in walks else []
            plan.extendleft(reversed(_noted(game, back, plan[0].enemies)))
        if not _goes_well(game, plan, len(plan) if self._blundered else _HORIZON):
            plan.clear()

    def _plan_anew(self) -> None:
        game = self._imagined
        self._sulk -= 1
        if self._sulk > 0 or self._steps_left <= 0:
            return
        steps = int(min(self._steps_left, self._steps_a_plan))
        if self._plans == 0 and game.tick == 0:
            setup = game.map, game.mode, game.rules, game.position_key()
            actions, work = _first_plan(_Start(setup, game), steps)
        else:
            actions, work = _search(game, steps, hurried=True)
        if self._plans == 0:
            self._steps_a_plan = max(_LEAST_STEPS_TO_PLAN_AGAIN, work if actions else work / 4)
        self._plans += 1
        self._steps_left -= work
        self._plan.extend(_noted(game, actions))
        self._failures = 0 if actions else self._failures + 1
        self._sulk = 0 if actions else _TICKS_BEFORE_A_RETRY * 2**self._failures
        if not actions and not _luck_matters(game):
            self._steps_left = 0


_MINDS: dict[int, _Mind] = {}


@attrs.frozen
class _Start:
    """A game at tick 0, which is the same to the planner under every seed but for the loot."""

    key: Hashable
    game: Game = attrs.field(eq=False)


@functools.lru_cache(maxsize=256)
def _first_plan(start: _Start, steps: int) -> tuple[tuple[Action, ...], float]:
    return _search(start.game, steps, hurried=False)


def _search(game: Game, steps: int, *, hurried: bool) -> tuple[tuple[Action, ...], float]:
    budget = Budget(steps)
    return settle(game, budget, hurried=hurried).actions, budget.spent


def _noted(game: Game, actions: Iterable[Action], enemies: int | None = None) -> list[_Step]:
    game, steps = game.copy(), []
    for action in actions:
        steps.append(_Step(action, game.cell, _quarry(game) if enemies is None else enemies))
        if game.status is Status.PLAYING:
            game.apply(action)
    return steps


def _goes_well(game: Game, plan: deque[_Step], horizon: int) -> bool:
    """Return whether the next actions of the plan go as noted, and win if they are the last."""
    game = game.copy()
    for number, step in enumerate(plan):
        if game.status is not Status.PLAYING:
            break
        if game.cell != step.cell or _quarry(game) > step.enemies:
            return False
        if number == horizon:
            return True
        try:
            game.apply(step.action)
        except (IllegalArgumentError, InvalidActionError, LimitError):
            return False
    return game.status is Status.WON


def _quarry(game: Game) -> int:
    """Return how many creatures the goal still asks the player to deal with."""
    return len(enemies_of(game)) if ":enemies" in game.goals else 0


def _situation(game: Game) -> Hashable:
    return game.position_key(creatures=False), _quarry(game)


def _luck_matters(game: Game) -> bool:
    """Return whether a plan might turn up later, though none was found now."""
    return ":enemies" in game.goals or (game.mode is not Mode.PEACEFUL and bool(enemies_of(game)))
