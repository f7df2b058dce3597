"""The solver on the real maps, beside the last release, and on games that are stuck.

Limits are in CPU time, so that a busy machine changes little. Each win is replayed from its text.
"""

import contextlib
import json
import signal
import time
from collections import Counter

from harness import Row, on_release, print_table, reference

from dungeon import BadFileError, Game, load_map, parse_map
from dungeon.solver import solve


class _TimeUp(BaseException):
    pass


def within(seconds, work, *arguments):
    """Return what the work gives, or None if its CPU time is up first, and the time taken."""

    def stop(*_):
        raise _TimeUp

    signal.signal(signal.SIGPROF, stop)
    start, result = time.process_time(), None
    with contextlib.suppress(_TimeUp):
        signal.setitimer(signal.ITIMER_PROF, seconds)
        result = work(*arguments)
        signal.setitimer(signal.ITIMER_PROF, 0)
    return result, time.process_time() - start


def verdict_on(game):
    solution = solve(game, seconds=None, steps=10**9)
    game = game.copy()
    game.play(map(str, solution.actions))
    if (game.status == "won") != (solution.verdict == "solved"):
        raise SystemExit(f"{game.map.name}: {solution}, but the game is {game.status}")
    return None if solution.verdict == "out_of_budget" else str(solution.verdict)


def summary(games, seconds):
    results = [within(seconds, verdict_on, game) for game in games]
    counts = Counter(verdict for verdict, _ in results)
    slowest = max([taken for verdict, taken in results if verdict], default=0)
    return f"{counts['solved']}; {counts['impossible']}; {counts[None]}; {slowest:.1f} s"


def maps_with_a_goal():
    for path in sorted((reference() / "dungeon" / "maps").glob("*/*.json")):
        with contextlib.suppress(BadFileError):
            if (level := load_map(path)).goal is not None:
                yield level


def real_maps(mode):
    return summary([Game(level, mode, seed=0) for level in maps_with_a_goal()], 10)


def stuck_games():
    games = []
    for line in (reference() / "dungeon" / "stuck-games.jsonl").read_text().splitlines():
        stuck = json.loads(line)
        games.append(Game(parse_map(stuck["map"]), seed=0))
        games[-1].play(stuck["actions"])
    return summary(games, 2)


def rows():
    for mode in ("peaceful", "standard"):
        yield Row(f"Real maps, {mode}, 10 s", real_maps(mode), on_release(real_maps, mode))
    yield Row("Stuck games, 2 s", stuck_games(), on_release(stuck_games))


if __name__ == "__main__":
    print_table("Dungeon: won; proved impossible; undecided; slowest verdict", rows())
