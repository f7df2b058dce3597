"""What a back end pays for each settled match: `python benchmarks/bench_minicon_database.py`."""

import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import redirect_stdout, suppress
from io import StringIO
from pathlib import Path
from unittest import mock

import sqlalchemy as sa
from harness import Row, on_release, print_table, reference

from minicon_sim import database, load_roster
from minicon_sim.cli import main

COMMAND = [sys.executable, "-c", "from minicon_sim.cli import main; main()"]
SETTLE = ["db", "start", "ada", "bo", "--run", "--settle"]
MATCHES = 200


def new_game(folder: str) -> str:
    """Return an SQLite file with Arcadia's roster, and two players who field five each."""
    path = str(Path(folder, "game.db"))
    roster = load_roster(reference() / "minicon" / "arcadia-roster.json")
    names = [minicon.name for minicon in roster]
    database.create_schema(path)
    database.import_roster(path, roster)
    database.add_player(path, "ada", names[:5])
    database.add_player(path, "bo", names[5:10])
    return path


def statements() -> int:
    """Return how many statements it takes to start, run and settle a match."""
    sent: list[str] = []
    with tempfile.TemporaryDirectory() as folder:
        words = ["minicon", *SETTLE, "--db", new_game(folder)]
        sa.event.listen(sa.Engine, "before_cursor_execute", lambda *each: sent.append(each[2]))
        with mock.patch("sys.argv", words), redirect_stdout(StringIO()), suppress(SystemExit):
            main()
    return len(sent)


def cpu_seconds(words: list[str], requests: str = "") -> float:
    """Return the CPU time of one command on a new game, start-up included."""
    with tempfile.TemporaryDirectory() as folder:
        line = [*COMMAND, *words, "--db", new_game(folder)]
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        printed = subprocess.check_output(line, input=requests, text=True)
        if "error" in printed:
            sys.exit(printed)
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def rows() -> Iterator[Row]:
    """Yield each measurement."""
    yield Row("Statements to start, run and settle", str(statements()), str(on_release(statements)))
    requests = '{"attacker": "ada", "defender": "bo", "settle": true}\n' * MATCHES
    each = cpu_seconds(["batch"], requests) / MATCHES
    yield Row(
        f"CPU time a match, over {MATCHES} in `batch --db`",
        f"{each * 1000:.0f} ms",
        f"A command for each: {cpu_seconds(SETTLE) * 1000:.0f} ms",
    )


if __name__ == "__main__":
    print_table("minicon_sim's database", rows())
