"""The solver's verdicts on every real map that has a goal, with 10 s for each, under seed 0.

Each solution is replayed from its text. Times are wall time, so run this on a quiet machine.
"""

import time
from collections import Counter

from harness import Row, print_table, reference

from dungeon import BadFileError, Game, load_map
from dungeon.solver import Verdict, solve


def maps_with_a_goal():
    folder = reference() / "dungeon" / "maps"
    for path in sorted(folder.glob("*/*.json")):
        try:
            level = load_map(path)
        except BadFileError:
            continue
        if level.goal is not None:
            yield path.relative_to(folder).as_posix(), level


def rows(mode):
    verdicts, seconds = {}, {}
    for name, level in maps_with_a_goal():
        game, start = Game(level, mode, seed=0), time.perf_counter()
        solution = solve(game, seconds=10)
        verdicts[name], seconds[name] = solution.verdict, time.perf_counter() - start
        game.play(map(str, solution.actions))
        if (game.status == "won") != (solution.verdict is Verdict.SOLVED):
            raise SystemExit(f"{name}, {mode}: {solution}, but the game is {game.status}")
    counts = Counter(verdicts.values())
    undecided = [name for name in verdicts if verdicts[name] is Verdict.OUT_OF_BUDGET]
    decided = [name for name in verdicts if name not in undecided]
    yield Row(
        f"Maps decided, {mode}",
        f"{len(decided)} of {len(verdicts)}: {counts[Verdict.SOLVED]} solved and replayed, "
        f"{counts[Verdict.IMPOSSIBLE]} impossible",
    )
    yield Row(f"Out of budget, {mode}", ", ".join(undecided) or "none")
    slowest = max(decided, key=seconds.get)
    yield Row(f"Slowest verdict, {mode}", f"{seconds[slowest]:.2f} s ({slowest})")


if __name__ == "__main__":
    print_table("Dungeon: solver", [*rows("peaceful"), *rows("standard")])
