"""Playing the games, in chunks that any executor can run."""

import functools
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Executor

import attrs

from dungeon.errors import IllegalArgumentError, InvalidActionError
from dungeon.events import Died
from dungeon.game import Game
from dungeon.limits import MAX_PLAYTEST_ACTIONS, MAX_PLAYTEST_GAMES
from dungeon.model.actions import Action, Tick, parse_action
from dungeon.model.choices import Mode, Status
from dungeon.model.figures import Rules
from dungeon.model.maps import Map
from dungeon.playtest.planner import Planner
from dungeon.playtest.policies import Policy, greedy_policy
from dungeon.playtest.report import Death, Report
from gamerules import Interval, Rng
from gamerules.intervals import mean_interval, share_interval
from gamerules.plumbing.chunks import map_chunks, spans
from gamerules.plumbing.text import show
from gamerules.plumbing.validators import Bounded
from gamerules.rng import new_seed

# A game's seed, and how it ended: the ticks of a win, a death, or None if it did not.
_Ending = tuple[int, int | Died | None]


def playtest(
    map: Map,
    policy: Policy = greedy_policy,
    *,
    games: int = 200,
    mode: Mode | str = Mode.STANDARD,
    rules: Rules | None = None,
    max_actions: int = 1000,
    seed: int | None = None,
    executor: Executor | None = None,
    chunk_size: int = 25,
    progress: Callable[[int, int], None] | None = None,
) -> Report:
    """Play the map under many seeds, asking `policy(game, rng)` for each action.

    The report is the same for any executor and chunk size. A policy's `rng` is
    `Rng(game.seed).child("policy")`. `progress` is called with the games done and their total.
    """
    Bounded(1, limit=MAX_PLAYTEST_GAMES).check("games", games)
    Bounded(1, limit=MAX_PLAYTEST_ACTIONS).check("max_actions", max_actions)
    if not callable(policy):
        raise IllegalArgumentError(f"a policy is a function of game and rng, not {show(policy)}")
    start = Game(map, mode, rules=rules, seed=new_seed() if seed is None else seed)
    work = functools.partial(_play_chunk, start, policy, max_actions)
    wins, deaths, examples, done = Counter[int](), Counter[Died](), dict[Died, int](), 0
    for endings in map_chunks(work, spans(games, chunk_size), executor):
        for game_seed, ending in endings:
            if isinstance(ending, Died):
                deaths[ending] += 1
                examples.setdefault(ending, game_seed)
            elif ending is not None:
                wins[ending] += 1
        done += len(endings)
        if progress:
            progress(done, games)
    return Report(
        map=map.name,
        mode=start.mode,
        policy=_name_of(policy),
        seed=start.seed,
        games=games,
        max_actions=max_actions,
        wins=wins.total(),
        losses=deaths.total(),
        unfinished=games - wins.total() - deaths.total(),
        win_rate=share_interval(wins.total(), games),
        ticks_to_win=_mean(wins),
        fastest_win=min(wins, default=None),
        slowest_win=max(wins, default=None),
        deaths=tuple(
            Death(killer=died.killer, cell=died.cell, count=count, seed=examples[died])
            for died, count in deaths.most_common()
        ),
    )


def _name_of(policy: Policy) -> str:
    if isinstance(policy, Planner):
        return str(policy)
    return str(getattr(policy, "__name__", type(policy).__name__))


def _play_chunk(start: Game, policy: Policy, max_actions: int, numbers: range) -> list[_Ending]:
    seeds = [Rng(start.seed).child(number).below(10**9) for number in numbers]
    games = (Game(start.map, start.mode, rules=start.rules, seed=seed) for seed in seeds)
    return [(game.seed, _play(game, policy, max_actions)) for game in games]


def _play(game: Game, policy: Policy, max_actions: int) -> int | Died | None:
    # Ticks are counted here, since time travel turns the game's own counter back.
    rng, ticks = Rng(game.seed).child("policy"), 0
    for _ in range(max_actions):
        if game.status is Status.WON:
            break
        choice = policy(game.copy(), rng)
        try:
            action = choice if isinstance(choice, Action) else parse_action(choice)
            happened = game.apply(action)
        except (IllegalArgumentError, InvalidActionError) as error:
            place = f"at tick {game.tick} of the game with seed {game.seed}"
            raise type(error)(f"the policy chose {show(str(choice))} {place}: {error}") from None
        ticks += isinstance(action, Tick)
        if game.status is Status.LOST:
            return next(event for event in happened if isinstance(event, Died))
    return ticks if game.status is Status.WON else None


def _mean(counts: Counter[int]) -> Interval | None:
    if counts.total() < 2:
        return next((Interval(ticks, ticks, ticks) for ticks in map(float, counts)), None)
    total, squares = (sum(n * ticks**power for ticks, n in counts.items()) for power in (1, 2))
    interval = mean_interval(total, squares, counts.total())
    return attrs.evolve(interval, low=max(0.0, interval.low))
