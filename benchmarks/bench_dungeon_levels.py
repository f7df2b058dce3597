"""The level generator, the planner and reviews. Times are CPU time on one core."""

import itertools
import statistics
import time

from harness import Row, on_release, print_table, reference

from dungeon import Game, parse_map
from dungeon.levels import Difficulty, Mechanism, generate_level
from dungeon.playtest import Planner, greedy_policy, playtest
from dungeon.review import review
from dungeon.solver import Verdict, solve

TRIPLES = list(itertools.combinations(Mechanism, 3))


def timed(work, *arguments, **options):
    start = time.process_time()
    return work(*arguments, **options), time.process_time() - start


def boulder_levels(difficulty, count):
    return [str(generate_level("boulders", difficulty, seed=seed)) for seed in range(count)]


def insight(maps):
    """Return the medians of what a review reports, over the maps that the solver wins."""
    from dungeon.levels.difficulty import rate

    ratings = list(filter(None, (rate(Game(level, seed=0)) for level in maps)))
    measures = zip(
        *((r.score, r.effort / r.pushes, len(r.actions) / r.pushes) for r in ratings), strict=True
    )
    return "{:.0f}; {:.1f}; {:.1f} ({} levels)".format(
        *map(statistics.median, measures), len(ratings)
    )


def insight_rows():
    # Not at the top, since the last release runs this file too.
    from dungeon import load_maps

    work = "median score; positions searched a push; actions a push"
    boxoban = load_maps(reference() / "dungeon" / "sokoban" / "boxoban-medium.xsb")
    yield Row(f"Boxoban medium (Guez and others, DeepMind): {work}", insight(boxoban.values()))
    for difficulty in ("medium", "hard"):
        now, before = boulder_levels(difficulty, 20), on_release(boulder_levels, difficulty, 20)
        yield Row(
            f"Levels of boulders, {difficulty}: {work}",
            insight(map(parse_map, now)),
            f"{insight(map(parse_map, before))} on the last release",
        )


def generator_rows():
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


def planner_rows():
    from bench_dungeon_solver import maps_with_a_goal

    solvable = [
        level
        for level in maps_with_a_goal()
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
    rows = itertools.chain(insight_rows(), generator_rows(), planner_rows(), review_rows())
    print_table("Dungeon: levels, the planner and reviews", rows)
