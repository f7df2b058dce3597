"""A long command's worker processes and progress bar."""

import multiprocessing
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager

from rich.console import Console
from rich.progress import Progress

from gamerules.plumbing.validators import Bounded

WORKERS = Bounded(1, limit=256)


@contextmanager
def process_pool(workers: int | None) -> Iterator[Executor | None]:
    """Yield a pool for `--workers`. None means every core, and one worker needs no pool."""
    if workers is not None:
        WORKERS.check("--workers", workers)
    if workers == 1:
        yield None
        return
    # Not forked, since the progress bar has a thread.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"))
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Yield a `progress(done, total)` that draws on standard error, if that is a terminal."""
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
