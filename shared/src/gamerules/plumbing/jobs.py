"""A long command's workers and progress bar."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import (
    Executor,
    Future,
    InvalidStateError,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
)
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from rich.console import Console
from rich.progress import Progress

from gamerules.plumbing.validators import Bounded

R = TypeVar("R")

WORKERS = Bounded(1, limit=256)

# Starting a process takes about this long, so a shorter job is quicker without one.
_SHORT_JOB_SECONDS = 0.5
_TIDY_SECONDS = 0.4


@contextmanager
def process_pool(workers: int | None) -> Iterator[Executor | None]:
    """Yield a pool for `--workers`. None means every core, and one worker needs no pool.

    The workers end at once if the block fails or is interrupted, or this process is killed.
    """
    if _checked(workers) == 1:
        yield None
        return
    others, threads = set(multiprocessing.active_children()), set(threading.enumerate())
    pool = _Pool(workers)
    try:
        yield pool
    except BaseException:
        pool.shutdown(wait=False, cancel_futures=True)
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        # Python's exit writes to a pipe that the pool's thread closes as it ends. Not for ever,
        # since that thread may be waiting for the rest of a killed worker's answer.
        for thread in set(threading.enumerate()) - threads:
            if not thread.daemon:
                thread.join(_TIDY_SECONDS)
        raise
    pool.shutdown(cancel_futures=True)


@contextmanager
def thread_pool(workers: int | None, default: int) -> Iterator[Executor]:
    """Yield threads for `--workers`. Leaving the block does not wait for work that is under way."""
    pool = ThreadPoolExecutor(_checked(workers) or default)
    try:
        yield pool
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Yield a `progress(done, total)` that draws on standard error, if that is a terminal."""
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


class _Pool(ProcessPoolExecutor):
    def __init__(self, workers: int | None) -> None:
        # Not forked, since the progress bar has a thread.
        super().__init__(workers, multiprocessing.get_context("spawn"), follow_parent)
        self._alone_until = time.monotonic() + (0 if workers else _SHORT_JOB_SECONDS)

    def submit(self, fn: Callable[..., R], /, *args: Any, **kwargs: Any) -> Future[R]:
        if time.monotonic() < self._alone_until:
            done: Future[R] = Future()
            done.set_result(fn(*args, **kwargs))
            return done
        with _interrupts_held():
            future = super().submit(fn, *args, **kwargs)
        future.__class__ = _MayBeCancelled
        return future


class _MayBeCancelled(Future[R]):
    """Python 3.11 prints a traceback when a pool with cancelled work loses its workers."""

    def set_exception(self, exception: BaseException | None) -> None:
        with suppress(InvalidStateError):
            super().set_exception(exception)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Block Ctrl-C. A worker that starts meanwhile inherits that, and leaves it to its parent."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def follow_parent() -> None:
    """In a worker, see that this process ends when its parent does, whatever it is busy with."""
    first = os.getppid()

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            # Another fork of the parent may keep it looking alive, but an orphan is adopted.
            while parent.is_alive() and os.getppid() == first:
                parent.join(1)
            os._exit(1)

    threading.Thread(target=wait, daemon=True).start()


def _checked(workers: int | None) -> int | None:
    if workers is not None:
        WORKERS.check("--workers", workers)
    return workers
