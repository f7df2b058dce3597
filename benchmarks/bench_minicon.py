"""Matches a second on both engines, a full `counter`, and the memory of ten million matches."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from harness import Row, print_table, rate, reference

from minicon_sim import Settings, load_roster, play
from minicon_sim.analysis import balance, play_many
from minicon_sim.analysis.engines.compiled import CompiledEngine
from minicon_sim.analysis.engines.interface import Table
from minicon_sim.analysis.engines.readable import match_at

ROSTER_FILE = reference() / "minicon" / "arcadia-roster.json"
BATCH = 10_000


def command(*arguments: str) -> tuple[dict[str, object], float, float]:
    """Run `minicon` on the roster. Return its answer, its seconds and its peak megabytes."""
    main = [sys.executable, "-c", "from minicon_sim.cli import main; main()"]
    options = ["--roster", str(ROSTER_FILE), "--workers", "2", "--json"]
    start = time.perf_counter()
    with subprocess.Popen([*main, *arguments, *options], stdout=subprocess.PIPE) as process:
        output = process.stdout.read()
        _, _, usage = os.wait4(process.pid, 0)
    return json.loads(output), time.perf_counter() - start, usage.ru_maxrss / 1024


def rows() -> Iterator[Row]:
    roster, engine = load_roster(ROSTER_FILE), CompiledEngine()
    table = Table(roster.minicons, 5, 5, Settings())
    picks = engine.draw(1, range(BATCH), len(roster), 5)
    matches = [match_at(table, picks, row) for row in range(BATCH)]

    def with_logs() -> int:
        return sum(bool(play(match).log) for match in matches[:500])

    logged = rate(with_logs)
    yield Row("Readable engine with its log, matches a second", f"{logged:,.0f}", "", "3,000")

    with ThreadPoolExecutor(1) as one_core:
        works = {
            "Kernel": (lambda: len(engine.play(table, picks).rounds), "300,000"),
            "`balance`, drawing and scoring included": (
                lambda: balance(roster, matches=20 * BATCH, seed=1, executor=one_core).matches,
                "",
            ),
            "`play_many`, from and to Python objects": (
                lambda: len(play_many(matches, executor=one_core)),
                "",
            ),
        }
        for name, (work, goal) in works.items():
            work()  # Compiles, or loads the cache.
            speed = rate(work)
            baseline = f"{speed / logged:,.0f} times the readable engine"
            yield Row(f"{name}, matches a second", f"{speed:,.0f}", baseline, goal)

    names = [minicon.name for minicon in matches[0].defender.lineup]
    command("counter", "--against", names[0])
    answer, seconds, _ = command("counter", "--against", ",".join(names))
    yield Row(
        f"`minicon counter`, {answer['lineups']:,} lineups on two cores, start-up included",
        f"{seconds:.1f} s",
        f"{answer['lineups'] / logged / 2:,.0f} s at the readable engine's rate",
        "6 s",
    )
    _, _, small = command("balance", "--matches", "10000")
    _, seconds, large = command("balance", "--matches", "10000000")
    yield Row(
        "`minicon balance`, 10 million matches on two cores",
        f"{large:.0f} MB, {seconds:.0f} s",
        f"{small:.0f} MB for 10,000 matches",
        "400 MB",
    )


if __name__ == "__main__":
    print_table("minicon_sim", rows())
