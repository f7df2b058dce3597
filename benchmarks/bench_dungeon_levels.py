"""The level generator, the planner and reviews. Times are CPU time on one core."""

import itertools
import statistics
import time

from bench_dungeon_solver import maps_with_a_goal
from harness import Row, print_table

from dungeon import Game
from dungeon.levels import Difficulty, Mechanism, generate_level, generate_levels
from dungeon.playtest import Planner, greedy_policy, playtest
from dungeon.review import review
from dungeon.solver import Verdict, solve

TRIPLES = list(itertools.combinations(Mechanism, 3))


def timed(work, *arguments, **options):
    start = time.process_time()
    return work(*arguments, **options), time.process_time() - start


def generator_rows():
    _, seconds = timed(generate_levels, "keys,boulders,circuits", "medium", count=20, seed=1)
    yield Row("20 medium levels of keys, boulders and circuits", f"{seconds:.1f} s")
    for difficulty in Difficulty:
        made = [timed(generate_level, t, difficulty, seed=n) for n, t in enumerate(TRIPLES)]
        levels, seconds = zip(*made, strict=True)
        yield Row(
            f"A level of each three mechanisms, {difficulty}: mean; slowest",
            f"{statistics.mean(seconds):.2f} s; {max(seconds):.2f} s",
        )
        solved = [timed(solve, Game(level.map, seed=0), seconds=5) for level in levels]
        wins = sum(solution.verdict is Verdict.SOLVED for solution, _ in solved)
        yield Row(
            f"Of those {len(levels)}, won by `solve`; its slowest",
            f"{wins}; {max(seconds for _, seconds in solved):.2f} s",
        )
        yield Row(
            "Games won on them by the planner at skill 0.5; mean ticks",
            played(levels, Planner(0.5)),
            f"{played(levels, greedy_policy)} (`greedy`)",
        )


def played(levels, policy):
    reports = [playtest(level.map, policy, games=3, seed=level.seed) for level in levels]
    wins = sum(report.wins for report in reports)
    ticks = sum(report.wins * report.ticks_to_win.estimate for report in reports if report.wins)
    return f"{wins / sum(report.games for report in reports):.0%}; {ticks / max(wins, 1):.0f}"


def planner_rows():
    solvable = [
        level
        for _, level in maps_with_a_goal()
        if solve(Game(level, "peaceful", seed=0), seconds=None, steps=200_000).verdict == "solved"
    ]

    def share(policy):
        reports = [playtest(level, policy, games=4, mode="peaceful", seed=1) for level in solvable]
        return f"{statistics.mean(report.win_rate.estimate for report in reports):.1%}"

    yield Row(
        f"Games won by the planner on the {len(solvable)} solvable real maps, peaceful",
        share(Planner()),
        f"{share(greedy_policy)} (`greedy`)",
    )


def review_rows():
    levels = [generate_level(triple, "medium", seed=1) for triple in TRIPLES[::7]]
    seconds = [timed(review, level.map)[1] for level in levels]
    yield Row(
        f"A review of each of {len(levels)} medium levels: mean; slowest",
        f"{statistics.mean(seconds):.1f} s; {max(seconds):.1f} s",
    )


if __name__ == "__main__":
    rows = itertools.chain(generator_rows(), planner_rows(), review_rows())
    print_table("Dungeon: levels, the planner and reviews", rows)
