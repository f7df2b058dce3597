"""The one pool of worker processes: loky's, with workers that end when they are not wanted."""

import contextlib
import functools
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from typing import Any, TypeVar

R = TypeVar("R")

# For the workers, and for the processes that track their semaphores.
_ENVIRONMENT = {
    # A user's own `random.py` in the working folder must not be imported.
    "PYTHONSAFEPATH": "1",
    # After a kill, a tracker removes the semaphores as it should, and would then warn of them.
    "PYTHONWARNINGS": "ignore:resource_tracker:UserWarning",
}
_starting = threading.Lock()


class Pool(Executor):
    """Workers that start with the first job, leave Ctrl-C to this process, and end with it.

    They never run the caller's script again, and a job may be a lambda. None means every core.
    """

    def __init__(self, workers: int | None) -> None:
        self._workers = workers
        self._watched, self._lifeline = multiprocessing.Pipe(duplex=False)

    @functools.cached_property
    def _executor(self) -> Executor:
        import loky  # type: ignore[import-untyped]

        with _starting, _environment(), _interrupts_held():
            if sys.platform != "win32":
                # It lifts any block on Ctrl-C when it starts, so it must start before the workers.
                resource_tracker.ensure_running()
            pool: Executor = loky.ProcessPoolExecutor(
                self._workers,
                initializer=_follow,
                initargs=(self._watched, os.getpid()),
                env=_ENVIRONMENT,
            )
        return pool

    def submit(self, fn: Callable[..., R], /, *args: Any, **kwargs: Any) -> Future[R]:
        executor = self._executor
        with _interrupts_held():
            return executor.submit(fn, *args, **kwargs)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """End the workers at once, whatever they are busy with."""
        self._lifeline.close()
        if "_executor" in vars(self):
            self._executor.shutdown(wait)


@contextlib.contextmanager
def _environment() -> Iterator[None]:
    before = {name: os.environ[name] for name in _ENVIRONMENT.keys() & os.environ.keys()}
    os.environ.update(_ENVIRONMENT)
    try:
        yield
    finally:
        for name in _ENVIRONMENT:
            del os.environ[name]
        os.environ.update(before)


@contextlib.contextmanager
def _interrupts_held() -> Iterator[None]:
    """Block Ctrl-C and hang-ups. A child that starts meanwhile leaves them to its parent."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT, signal.SIGHUP])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _follow(lifeline: Connection, parent: int) -> None:
    def wait() -> None:
        # A fork of the parent may hold the lifeline open, but an orphan is adopted.
        with contextlib.suppress(OSError):
            while not lifeline.poll(1) and (sys.platform == "win32" or os.getppid() == parent):
                pass
        os._exit(1)

    threading.Thread(target=wait, daemon=True).start()
