"""Running the searches for a win beside the proofs that there is none."""

import contextlib
from collections.abc import Sequence

import attrs

from dungeon.errors import IllegalArgumentError
from dungeon.game import Game
from dungeon.limits import MAX_SOLVER_MEGABYTES, MAX_SOLVER_SECONDS, MAX_SOLVER_STEPS
from dungeon.model.actions import Action
from dungeon.model.choices import Choice, Mode, Status
from dungeon.solver.moves.lines import Line, Win, spawns
from dungeon.solver.moves.rooms import clusters, puzzle_around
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

_MEGABYTES = 256
_STEPS_AT_FIRST = 20_000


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


@attrs.frozen(kw_only=True)
class Winnable(Plain):
    """The `index` of a position, and its `solution`. It `is_last` if the next is proved lost."""

    index: int
    solution: Solution
    is_last: bool


def solve(
    game: Game, *, seconds: float | None = 10, steps: int | None = None, megabytes: int = _MEGABYTES
) -> Solution:
    """Search for actions that win from where the game stands. The game is left as it is.

    The actions rely on the game's own seed. `impossible` is given only with a proof. The search
    stops after `seconds` of wall time, or after `steps`, each about a tick's worth of work. With
    `seconds=None` the answer is the same on every machine. `megabytes` caps the positions held.
    """
    Bounded(1, limit=MAX_SOLVER_MEGABYTES).check("megabytes", megabytes)
    return settle(game, _budget([game], seconds, steps), megabytes)


def last_winnable(
    positions: Sequence[Game], *, seconds: float | None = 10, steps: int | None = None
) -> Winnable | None:
    """Return the latest of one game's positions, oldest first, from which a win is found.

    A front end can go back to it. The limits are those of `solve`, for all the searches together.
    """
    budget, best, effort = _budget(positions, seconds, steps), None, _STEPS_AT_FIRST
    # Whatever comes before a winnable position is winnable, and after a lost one is lost.
    won, lost = -1, len(positions)
    with contextlib.suppress(OutOfBudget):
        while (doubtful := lost) > won + 1:
            while doubtful > won + 1:
                with budget.part(effort) as part:
                    answer = settle(positions[index := (won + doubtful) // 2], part, hurried=True)
                if answer.verdict is Verdict.SOLVED:
                    won, best = index, answer
                else:
                    doubtful, lost = index, index if answer.verdict is Verdict.IMPOSSIBLE else lost
                budget.spend(0)
            effort *= 4
    return Winnable(index=won, solution=best, is_last=lost == won + 1) if best else None


def _budget(games: Sequence[Game], seconds: float | None, steps: int | None) -> Budget:
    for game in games if isinstance(games, Sequence) else [[games]]:
        if not isinstance(game, Game):
            raise IllegalArgumentError(f"expected a Game, such as Game(map), not {show(game)}")
    if steps is not None:
        Bounded(0, limit=MAX_SOLVER_STEPS).check("steps", steps)
    if steps is None or seconds is not None:
        Bounded(0, limit=MAX_SOLVER_SECONDS, whole=False).check("seconds", seconds)
    return Budget(steps, seconds=None if seconds is None else float(seconds))


def settle(
    game: Game, budget: Budget, megabytes: int = _MEGABYTES, *, hurried: bool = False
) -> Solution:
    """Solve on a caller's budget. In a hurry, no time is spent on shortening a win."""
    start, memory, check = Line(game, budget), megabytes * 2**20, None
    answer = Solution(verdict=Verdict.IMPOSSIBLE, mode=game.mode, seed=game.seed)
    if game.status is Status.WON:
        return attrs.evolve(answer, verdict=Verdict.SOLVED)
    if game.status is Status.LOST or game.map.goal is None:
        return attrs.evolve(
            answer,
            reason="the game is already lost"
            if game.status is Status.LOST
            else "the map has no goal",
        )
    try:
        check = GoalCheck(game, budget)
        if reason := check.why_impossible() or _search(start, check, memory):
            return attrs.evolve(answer, reason=reason)
        reason = "the search found no win, and that is no proof that there is none"
    except Win as win:
        actions = win.actions
        with contextlib.suppress(OutOfBudget):
            for shorter in () if hurried else without_detours(start, actions):
                actions = shorter
        return attrs.evolve(answer, verdict=Verdict.SOLVED, actions=actions)
    except LimitError as end:
        reason = (
            f"no win and no proof was found in {end.limit}"
            if isinstance(end, OutOfBudget)
            else str(end)
        )
    if check and (doubts := check.reach.unknowns):
        reason += f"; most proofs are off, as they cannot vouch for {', '.join(doubts)}"
    return attrs.evolve(answer, verdict=Verdict.OUT_OF_BUDGET, reason=reason)


def is_sokoban(check: GoalCheck) -> bool:
    """Return whether there is nothing to the game but pushing boulders onto switches."""
    game = check.reach.game
    kinds = {each.type for each in game.entities(walls=False)} - {"player", "boulder", "switch"}
    is_bare = not (kinds or game.inventory or spawns(game))
    return is_bare and check.objectives == ["boulders"] and can_prove_jams(check.reach)


def _search(start: Line, check: GoalCheck, memory: int) -> str | None:
    game, budget = start.game, start.budget
    if is_sokoban(check):
        attempts, whole = (
            {find_jam(start, check, memory * 7 // 8): 1},
            puzzle_around(start),
        )
        even = [
            c
            for c in clusters(whole)
            if 0
            < (c & whole.boulders & ~whole.switches).bit_count()
            == (c & whole.switches & ~whole.boulders).bit_count()
        ]
        attempts |= {greedy(game, budget, memory // 8): 1} if len(even) > 1 else {}
    else:
        without = WithoutCreatures(game, check, budget)
        attempts = {
            greedy(game, budget, memory // 4): 1,
            find_jam(start, check, memory // 8): 2,
            Thorough(start, check, memory * 3 // 8).run(): 2,
            without.exhaust(memory // 8): 4,
        }
        if check.reach.creatures or "enemies" in check.objectives or not without.is_sound:
            attempts[exhaust_real_game(start, check, memory // 8)] = 10
    return next(filter(None, take_turns(attempts, budget)), None)
