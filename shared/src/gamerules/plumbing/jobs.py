"""A long command's workers and progress bar."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from typing import Any, TypeVar

from rich.console import Console
from rich.progress import Progress

from gamerules.plumbing.processes import Pool
from gamerules.plumbing.validators import Bounded

R = TypeVar("R")

WORKERS = Bounded(1, limit=256)

# Starting a process takes about this long, so a shorter job is quicker without one.
_SHORT_JOB_SECONDS = 0.5


@contextmanager
def process_pool(workers: int | None) -> Iterator[Executor | None]:
    """Yield a pool for `--workers`. None means every core, and one worker needs no pool."""
    if workers is not None:
        WORKERS.check("--workers", workers)
    if workers == 1:
        yield None
        return
    with Pool(workers) if workers else _PoolForLongJobs() as pool:
        yield pool


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Yield a `progress(done, total)` that draws on standard error, if that is a terminal."""
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


class _PoolForLongJobs(Pool):
    def __init__(self) -> None:
        super().__init__(None)
        self._alone_until = time.monotonic() + _SHORT_JOB_SECONDS

    def submit(self, fn: Callable[..., R], /, *args: Any, **kwargs: Any) -> Future[R]:
        if time.monotonic() >= self._alone_until:
            return super().submit(fn, *args, **kwargs)
        done: Future[R] = Future()
        done.set_result(fn(*args, **kwargs))
        return done
