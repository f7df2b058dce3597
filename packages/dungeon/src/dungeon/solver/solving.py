"""Running the search for a win beside the proofs that there is none."""

from dungeon.errors import IllegalArgumentError
from dungeon.game import Game
from dungeon.limits import MAX_SOLVER_MEGABYTES, MAX_SOLVER_SECONDS, MAX_SOLVER_STEPS
from dungeon.model.choices import Status
from dungeon.solver.budget import Attempt, Finding
from dungeon.solver.exhaustion import exhaust_emptied, exhaust_exactly
from dungeon.solver.lines import Win
from dungeon.solver.objections import Objections
from dungeon.solver.search import Search
from dungeon.solver.solution import Solution, Verdict
from gamerules.plumbing.budget import Budget, OutOfBudget
from gamerules.plumbing.text import show
from gamerules.plumbing.validators import Bounded

_MEGABYTES = 256


def solve(
    game: Game, *, seconds: float | None = 10, steps: int | None = None, megabytes: int = _MEGABYTES
) -> Solution:
    """Search for actions that win from where the game stands. The game is left as it is.

    The actions rely on the game's own seed. `impossible` is given only with a proof. The search
    stops after `seconds` of wall time, or after `steps`, each about a tick's worth of work. With
    `seconds=None` the answer is the same on every machine. `megabytes` caps the positions held.
    """
    if not isinstance(game, Game):
        raise IllegalArgumentError(f"expected a Game, such as Game(map), not {show(game)}")
    if steps is not None:
        Bounded(0, limit=MAX_SOLVER_STEPS).check("steps", steps)
    if steps is None or seconds is not None:
        Bounded(0, limit=MAX_SOLVER_SECONDS, whole=False).check("seconds", seconds)
    Bounded(1, limit=MAX_SOLVER_MEGABYTES).check("megabytes", megabytes)
    return settle(
        game, Budget(steps, seconds=None if seconds is None else float(seconds)), megabytes
    )


def settle(
    game: Game, budget: Budget, megabytes: int = _MEGABYTES, *, hurried: bool = False
) -> Solution:
    """Solve on a caller's budget. In a hurry, no time is spent on shortening a win."""
    doubts: list[str] = []
    try:
        finding = _decide(game, budget, megabytes * 2**20, doubts, hurried=hurried)
        shortfall = "the search found no win, and that is no proof that there is none"
    except OutOfBudget as end:
        finding, shortfall = None, f"no win and no proof was found in {end.limit}"
    if doubts:
        shortfall += f"; most proofs are off, as they cannot vouch for {', '.join(doubts)}"
    if isinstance(finding, tuple):
        return Solution(verdict=Verdict.SOLVED, actions=finding, mode=game.mode, seed=game.seed)
    verdict = Verdict.IMPOSSIBLE if finding else Verdict.OUT_OF_BUDGET
    return Solution(verdict=verdict, reason=finding or shortfall, mode=game.mode, seed=game.seed)


def _decide(
    game: Game, budget: Budget, memory: int, doubts: list[str], *, hurried: bool
) -> Finding | None:
    """Return what is found. `doubts` is given the types that keep proofs from being tried."""
    if game.status is not Status.PLAYING:
        return () if game.status is Status.WON else "the game is already lost"
    if game.map.goal is None:
        return "the map has no goal"
    objections = Objections(game, budget)
    doubts += objections.reach.unknowns
    if reason := objections.to_goal():
        return reason
    # Each attempt, with the weight of its work: the heavier, the fewer turns it gets.
    weights: dict[Attempt, int] = {
        Search(game, objections, budget, memory * 5 // 8, hurried=hurried).run(): 1,
        exhaust_emptied(game, objections, budget, memory // 4): 2,
        exhaust_exactly(game, objections, budget, memory // 8): 5,
    }
    spent = dict.fromkeys(weights, 0.0)
    while spent:
        attempt, before = min(spent, key=spent.__getitem__), budget.spent
        try:
            next(attempt)
            spent[attempt] += (budget.spent - before) * weights[attempt]
        except Win as win:
            return win.actions
        except StopIteration as end:
            finding: Finding | None = end.value
            if finding is not None:
                return finding
            del spent[attempt]
    return None
