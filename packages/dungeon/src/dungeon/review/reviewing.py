"""Running each part of a review on its share of one budget."""

from collections import Counter
from collections.abc import Callable, Iterable

import attrs

from dungeon.errors import IllegalArgumentError, InvalidActionError
from dungeon.events import Died
from dungeon.game import Game
from dungeon.levels.difficulty import band_of, pushes_in, rate
from dungeon.limits import MAX_SOLVER_STEPS
from dungeon.model.actions import Action
from dungeon.model.choices import Mode, Status
from dungeon.model.figures import Rules
from dungeon.model.maps import Map
from dungeon.playtest import Death, Planner, Report, playtest
from dungeon.review.dead_ends import find_dead_ends
from dungeon.review.gates import check_gates
from dungeon.review.report import Review
from dungeon.review.shortest import fewest_actions, fewest_pushes
from dungeon.review.skipping import check_mechanisms
from dungeon.solver import Verdict
from dungeon.solver.toolkit import settle
from gamerules import LimitError, Rng
from gamerules.intervals import share_interval
from gamerules.plumbing.budget import Budget
from gamerules.plumbing.validators import Bounded

DEFAULT_STEPS = 300_000

_SEEDS = 100
_GAMES = 20
_SKILL = 0.8
_PARTS = 5


def review(
    map: Map,
    mode: Mode | str = Mode.STANDARD,
    *,
    rules: Rules | None = None,
    seed: int = 0,
    steps: int = DEFAULT_STEPS,
    progress: Callable[[int, int], None] | None = None,
) -> Review:
    """Solve a map, and find what can be skipped, what makes it unwinnable and what kills.

    The searches share `steps` solver steps, and what they cannot settle is reported as undecided.
    No clock is read, so the review is the same on every machine. `progress` is called with the
    parts done and their total.
    """
    Bounded(0, limit=MAX_SOLVER_STEPS).check("steps", steps)
    game, budget = Game(map, mode, rules=rules, seed=seed), Budget(steps)
    tell = progress or (lambda done, total: None)
    tell(0, _PARTS)
    with budget.share(1) as part:
        solution = settle(game, part)
    tell(1, _PARTS)
    if solution.verdict is not Verdict.SOLVED:
        test = _playtest(game, 0, 0)
        tell(_PARTS, _PARTS)
        return Review(game=game, solution=solution, playtest=test, deaths=test.deaths)
    steps_a_game = max(int(2 * budget.spent), steps // _GAMES)
    rating = rate(game, solution.actions)
    assert rating is not None
    with budget.share(1 / 5) as part:
        actions, is_shortest = fewest_actions(
            game, min(solution.actions, rating.actions, key=len), part
        )
    with budget.share(1 / 4) as part:
        pushes, is_fewest = fewest_pushes(game, min(rating.pushes, pushes_in(game, actions)), part)
    tell(2, _PARTS)
    with budget.share(1 / 3) as part:
        checks = check_mechanisms(game, actions, part)
    if shorter := [c.actions for c in checks if 0 < len(c.actions) < len(actions)]:
        actions = min(shorter, key=len)
    with budget.share(1 / 3) as part:
        gates = check_gates(game, actions, part)
    tell(3, _PARTS)
    survey = find_dead_ends(game, actions, budget)
    tell(4, _PARTS)
    wins, deaths = _replay(game, actions)
    test = _playtest(game, len(actions), steps_a_game)
    tell(_PARTS, _PARTS)
    return Review(
        game=game,
        solution=attrs.evolve(solution, actions=actions),
        is_shortest=is_shortest,
        seeds=_SEEDS,
        holds=share_interval(wins, _SEEDS),
        pushes=pushes,
        is_fewest=is_fewest,
        effort=rating.effort,
        score=rating.score,
        difficulty=band_of(rating.score),
        mechanisms=checks,
        bypassed=gates.bypassed,
        gates_unsettled=gates.unsettled,
        dead_ends=survey.dead_ends,
        moves_tried=survey.tried,
        moves_unsettled=survey.unsettled,
        all_moves_tried=survey.is_whole,
        playtest=test,
        deaths=_merged([*test.deaths, *deaths]),
    )


def _playtest(game: Game, length: int, steps: int) -> Report:
    return playtest(
        game.map,
        Planner(_SKILL, steps=min(steps, MAX_SOLVER_STEPS)),
        games=_GAMES,
        mode=game.mode,
        rules=game.rules,
        max_actions=100 + 2 * length,
        seed=game.seed,
    )


def _replay(start: Game, actions: tuple[Action, ...]) -> tuple[int, list[Death]]:
    """Return under how many other seeds the actions win, and the deaths under the rest."""
    wins, deaths = 0, []
    for number in range(_SEEDS):
        seed = Rng(start.seed).child("replays").child(number).below(10**9)
        game = Game(start.map, start.mode, rules=start.rules, seed=seed)
        for action in actions:
            try:
                happened = game.apply(action)
            except (IllegalArgumentError, InvalidActionError, LimitError):
                break
            deaths += [
                Death(killer=event.killer, cell=event.cell, count=1, seed=seed)
                for event in happened
                if isinstance(event, Died)
            ]
        wins += game.status is Status.WON
    return wins, deaths


def _merged(deaths: Iterable[Death]) -> tuple[Death, ...]:
    counts, examples = Counter[Died](), dict[Died, Death]()
    for death in deaths:
        place = Died(death.killer, death.cell)
        counts[place] += death.count
        examples.setdefault(place, death)
    return tuple(attrs.evolve(examples[place], count=n) for place, n in counts.most_common())
