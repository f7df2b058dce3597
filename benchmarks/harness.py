"""Timing and the table that every benchmark prints."""

import os
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple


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
    beside = Path(__file__).resolve().parents[2] / "shared"
    folder = Path(os.environ.get("GAMERULES_REFERENCE", beside))
    if not (folder / "conformance.py").is_file():
        sys.exit("this benchmark needs the reference material: set GAMERULES_REFERENCE")
    return folder
