"""Matches a second on both engines, and the time and memory of each search."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from harness import Row, print_table, rate, reference
from minicon_kernel import kernel_rows

from minicon_sim import Settings, load_roster, play
from minicon_sim.analysis import balance, play_logged, play_many
from minicon_sim.arrays import play_arrays
from minicon_sim.engines.compiled import CompiledEngine
from minicon_sim.engines.interface import Table
from minicon_sim.engines.readable import match_at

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
    yield Row("Readable engine with its log, matches a second", f"{logged:,.0f}")

    # The commands go first, since a child's peak memory is at least that of its parent.
    names = [minicon.name for minicon in matches[0].defender.lineup]
    command("counter", "--against", names[0])
    answer, seconds, _ = command("counter", "--against", ",".join(names))
    yield Row(
        f"`minicon counter`, {answer['lineups']:,} lineups on two cores, start-up included",
        f"{seconds:.1f} s",
        f"{answer['lineups'] / logged / 2:,.0f} s at the readable engine's rate",
    )
    _, _, small = command("balance", "--matches", "10000")
    _, seconds, large = command("balance", "--matches", "10000000")
    yield Row(
        "`minicon balance`, 10 million matches on two cores",
        f"{large:.0f} MB, {seconds:.0f} s",
        f"{small:.0f} MB for 10,000 matches",
    )
    quick, _, _ = command("meta", "--seconds", "20")
    answer, seconds, memory = command("meta", "--seconds", "240")
    yield Row(
        "`minicon meta` on two cores: the score of the exact best reply",
        f"{answer['best_reply']['score']:.2f} in {seconds:.0f} s and {memory:.0f} MB",
        f"{quick['best_reply']['score']:.2f} in 20 s",
    )

    def kernel() -> int:
        return len(engine.play(table, picks).rounds)

    kernel()  # Compiles, or loads the cache.
    compiled = rate(kernel)
    times = "{:,.1f} times the readable engine".format
    yield Row("Kernel, matches a second", f"{compiled:,.0f}", times(compiled / logged))
    yield from kernel_rows()

    attackers, defenders = picks.reshape(-1, 2, 5).swapaxes(0, 1)
    with ThreadPoolExecutor(1) as core:
        works = {
            "`play_arrays`": lambda: len(
                play_arrays(attackers, defenders, roster=roster, executor=core)
            ),
            "`balance`": lambda: balance(roster, matches=20 * BATCH, seed=1, executor=core).matches,
            "`play_many`": lambda: len(play_many(matches, executor=core)),
            "`play_logged`": lambda: len(play_logged(matches, executor=core)),
            "`play_logged`, with each log parsed into lists": lambda: sum(
                bool(each.log) for each in play_logged(matches, executor=core)
            ),
        }
        for name, work in works.items():
            work()
            speed = rate(work)
            share = f"{speed / compiled:.0%} of the kernel"
            baseline = times(speed / logged) if "logged" in name else share
            yield Row(f"{name}, matches a second", f"{speed:,.0f}", baseline)


if __name__ == "__main__":
    print_table("minicon_sim", rows())
