"""Running the searches for a win beside the proofs that there is none."""

import contextlib
import functools

import attrs

from dungeon.errors import IllegalArgumentError
from dungeon.game import Game
from dungeon.limits import MAX_SOLVER_MEGABYTES, MAX_SOLVER_SECONDS, MAX_SOLVER_STEPS
from dungeon.model.actions import Action
from dungeon.model.choices import Choice, Mode, Status
from dungeon.solver.moves.lines import Actions, Line, Win, spawns
from dungeon.solver.moves.pushes import clusters, puzzle_around
from dungeon.solver.moves.walks import without_detours
from dungeon.solver.proofs.exhaustion import WithoutCreatures, exhaust_real_game
from dungeon.solver.proofs.goal_check import GoalCheck
from dungeon.solver.proofs.jams import can_prove_jams, find_jam
from dungeon.solver.search.best_first import take_turns
from dungeon.solver.search.greedy import greedy
from dungeon.solver.search.thorough import Thorough
from gamerules import LimitError
from gamerules.plumbing.budget import Budget, OutOfBudget
from gamerules.plumbing.plain import Plain
from gamerules.plumbing.text import show
from gamerules.plumbing.validators import Bounded

_STEPS_TO_SHORTEN = 6000


class Verdict(Choice):
    """A win was found, or none can exist, or the budget ended before either was known."""

    SOLVED = "solved"
    IMPOSSIBLE = "impossible"
    OUT_OF_BUDGET = "out_of_budget"


@attrs.frozen(kw_only=True)
class Solution(Plain):
    """A verdict on a game: with `actions` that win it if solved, and with a `reason` if not."""

    verdict: Verdict
    actions: tuple[Action, ...] = ()
    reason: str | None = None
    mode: Mode
    seed: int

    def __str__(self) -> str:
        if self.verdict is not Verdict.SOLVED:
            return f"{self.verdict.replace('_', ' ')}: {self.reason}"
        if not self.actions:
            return "solved: the game is already won"
        count = f"{len(self.actions)} action{'s' if len(self.actions) > 1 else ''}"
        return f"solved in {count}: {','.join(map(str, self.actions))}"


def solve(
    game: Game, *, seconds: float | None = 10, steps: int | None = None, megabytes: int = 256
) -> Solution:
    """Search for actions that win from where the game stands. The game is left as it is.

    The actions rely on the game's own seed. `impossible` is given only with a proof. The search
    stops after `seconds` of wall time, or after `steps`, each about a tick's worth of work. With
    `seconds=None` the answer is the same on every machine. `megabytes` caps the positions held.
    """
    if not isinstance(game, Game):
        raise IllegalArgumentError(f"expected a Game, such as Game(map), not {show(game)}")
    Bounded(1, limit=MAX_SOLVER_MEGABYTES).check("megabytes", megabytes)
    return settle(game, budget_for(seconds, steps), megabytes)


def budget_for(seconds: float | None, steps: int | None) -> Budget:
    if steps is not None:
        Bounded(0, limit=MAX_SOLVER_STEPS).check("steps", steps)
    if steps is None or seconds is not None:
        Bounded(0, limit=MAX_SOLVER_SECONDS, whole=False).check("seconds", seconds)
    return Budget(steps, seconds=None if seconds is None else float(seconds))


def settle(game: Game, budget: Budget, megabytes: int = 256, *, hurried: bool = False) -> Solution:
    """Solve on a caller's budget. In a hurry, no time is spent on shortening a win."""
    answer = functools.partial(Solution, mode=game.mode, seed=game.seed)
    if game.status is Status.WON:
        return answer(verdict=Verdict.SOLVED)
    if game.status is Status.LOST or game.map.goal is None:
        why = "the game is already lost" if game.status is Status.LOST else "the map has no goal"
        return answer(verdict=Verdict.IMPOSSIBLE, reason=why)
    start, memory, doubts = Line(game, budget), megabytes * 2**20, ""
    try:
        if unknowns := ", ".join((check := GoalCheck(game, budget)).reach.unknowns):
            doubts = f"; most proofs are off, as they cannot vouch for {unknowns}"
        if reason := check.why_impossible() or _search(start, check, memory):
            return answer(verdict=Verdict.IMPOSSIBLE, reason=reason)
        reason = "the search found no win, and that is no proof that there is none"
    except Win as win:
        actions = win.actions if hurried else _shortened(start, check, win.actions, memory)
        return answer(verdict=Verdict.SOLVED, actions=actions)
    except OutOfBudget as end:
        reason = f"no win and no proof was found in {end.limit}"
    except LimitError as error:
        reason = str(error)
    return answer(verdict=Verdict.OUT_OF_BUDGET, reason=reason + doubts)


def is_sokoban(check: GoalCheck) -> bool:
    """Return whether there is nothing to the game but pushing boulders onto switches."""
    game = check.reach.game
    kinds = {each.type for each in game.entities(walls=False)} - {"player", "boulder", "switch"}
    is_bare = not (kinds or game.inventory or spawns(game))
    return is_bare and check.objectives == ["boulders"] and can_prove_jams(check.reach)


def _search(start: Line, check: GoalCheck, memory: int) -> str | None:
    """Raise `Win`, or return why nothing wins. The numbers weigh each attempt's steps."""
    if is_sokoban(check):
        attempts, whole = {find_jam(start, check, memory * 7 // 8): 1}, puzzle_around(start)
        parts = [(room & whole.boulders, room & whole.switches) for room in clusters(whole)]
        if sum([a != b and a.bit_count() == b.bit_count() for a, b in parts]) > 1:
            attempts[greedy(start, memory // 8)] = 2
    else:
        without = WithoutCreatures(start.game, check, start.budget)
        attempts = {greedy(start, memory // 4): 1, find_jam(start, check, memory // 8): 3}
        attempts[Thorough(start, check, memory * 3 // 8).run()] = 3
        attempts[without.exhaust(memory // 8)] = 6
        if check.reach.world.creatures or "enemies" in check.objectives or not without.is_sound:
            attempts[exhaust_real_game(start, check, memory // 8)] = 15
    return next(filter(None, take_turns(attempts, start.budget)), None)


def _shortened(start: Line, check: GoalCheck, win: Actions, memory: int) -> Actions:
    """Cut out the detours, and search on for a moment."""
    if is_sokoban(check):
        return win
    with contextlib.suppress(OutOfBudget):
        for shorter in without_detours(start, win):
            win = shorter
        with start.budget.part(min(_STEPS_TO_SHORTEN, start.budget.left / 4)) as part:
            search = Thorough(Line(start.game, part), check, memory)
            while True:
                try:
                    any(search.run(len(win) - 1))
                    break
                except Win as better:
                    win = min(win, better.actions, key=len)
    return win
