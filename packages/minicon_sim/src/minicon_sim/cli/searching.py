"""Where `counter` and `balance` run, and their progress bar."""

import logging
import multiprocessing
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Annotated, Any

import attrs
from cyclopts import Parameter
from rich.console import Console
from rich.progress import Progress

from gamerules import GameRulesError
from gamerules.commands import warn
from gamerules.extras import needs_extra
from gamerules.text import show
from gamerules.validators import Bounded
from minicon_sim.analysis.engines.running import engine_for
from minicon_sim.limits import MAX_WORKERS

_CONNECT_SECONDS = 5


@Parameter(name="*", group="Where to run")
@attrs.frozen(kw_only=True)
class Running:
    """Options that never change a result.

    Parameters
    ----------
    workers
        How many cores to use. The default is all of them.
    scheduler
        The address of a Dask scheduler to run on.
    chunk_size
        The most matches in one piece of work.
    fast
        Use the compiled kernel. Without it, figures of any size are exact.
    """

    workers: int | None = None
    scheduler: str | None = None
    chunk_size: int | None = None
    fast: Annotated[bool, Parameter(show_default=False)] = True


ALL_CORES = Running()


@contextmanager
def search_options(running: Running, label: str) -> Iterator[dict[str, Any]]:
    """Yield the keyword arguments that run a search as the options say."""
    console = Console(stderr=True)
    bar = Progress(console=console, transient=True, disable=not console.is_terminal)
    with _executor(running) as executor, bar:
        task = bar.add_task(label, total=None)
        yield {
            "executor": executor,
            "chunk_size": running.chunk_size,
            "fast": running.fast,
            "progress": lambda done, total: bar.update(task, completed=done, total=total),
        }


@contextmanager
def _executor(running: Running) -> Iterator[Executor]:
    if running.scheduler is not None:
        if running.workers is not None:
            raise GameRulesError("give either --workers or --scheduler, not both")
        with _cluster(running.scheduler) as cluster:
            yield cluster
        return
    if running.workers is not None:
        Bounded(1, limit=MAX_WORKERS).check("--workers", running.workers)
    threads = engine_for(running.fast).threads
    pool: Executor
    if threads or running.workers == 1:
        pool = ThreadPoolExecutor(running.workers or threads)
    else:
        # Not forked, since the progress bar has a thread.
        pool = ProcessPoolExecutor(running.workers, multiprocessing.get_context("spawn"))
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _cluster(address: str) -> Iterator[Executor]:
    with needs_extra("gamerules-minicon-sim", "cluster", "--scheduler"):
        import distributed
    # It would log a traceback for each lost connection.
    for handler in logging.getLogger("distributed").handlers:
        handler.setLevel(logging.CRITICAL)
    try:
        client: Any = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise GameRulesError(f"no Dask scheduler at {show(address)}: {error}") from error
    with client:
        if not client.nthreads():
            warn(f"the scheduler at {show(address)} has no workers yet; waiting for one")
        try:
            yield client.get_executor(pure=False)
        except (CancelledError, distributed.KilledWorker) as error:
            raise GameRulesError(f"the cluster at {show(address)} gave up the search") from error
