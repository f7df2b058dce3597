"""Timing and the table that every benchmark prints."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).resolve().parents[1]
RELEASE = "4545d0d"


class Row(NamedTuple):
    """One measurement, beside its baseline from the same run."""

    work: str
    measured: str
    baseline: str = ""


def rate(work: Callable[[], int], seconds: float = 1.0, repeats: int = 3) -> float:
    """Return the median units a CPU second, for `work` that returns the units it has done."""
    rates = []
    for _ in range(repeats):
        units, start = 0, time.process_time()
        while (spent := time.process_time() - start) < seconds:
            units += work()
        rates.append(units / spent)
    return sorted(rates)[repeats // 2]


def print_table(title: str, rows: Iterable[Row]) -> None:
    """Print the rows as Markdown, each as soon as it is measured."""
    print(f"\n## {title}\n\n| Work | Measured | Baseline |\n|---|---|---|")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)


def reference() -> Path:
    """Return the folder of real maps, rosters and data that the benchmarks measure on."""
    beside = ROOT.parent / "shared"
    folder = Path(os.environ.get("GAMERULES_REFERENCE", beside))
    if not (folder / "conformance.py").is_file():
        sys.exit("this benchmark needs the reference material: set GAMERULES_REFERENCE")
    return folder


def on_release(work: Callable[..., Any], *arguments: object) -> Any:
    """Return what a benchmark's function gives on the last release, in a process of its own.

    Its arguments and value are JSON data. Its file must import nothing newer at the top.
    """
    module = Path(work.__code__.co_filename).stem
    call = f"import json, {module} as m; print(json.dumps(m.{work.__name__}(*{arguments!r})))"
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        sources = [ROOT / "benchmarks", Path(folder, "shared/src"), *Path(folder).glob("*/*/src")]
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sources))}
        printed = subprocess.check_output([sys.executable, "-c", call], env=environment, text=True)
    return json.loads(printed.splitlines()[-1])
