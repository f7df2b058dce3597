"""Where `counter` and `balance` run, and their progress bar."""

import logging
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import AbstractContextManager, contextmanager
from typing import Annotated, Any

import attrs
from cyclopts import Parameter

from gamerules import GameRulesError
from gamerules.plumbing.commands import warn
from gamerules.plumbing.extras import needs_extra
from gamerules.plumbing.jobs import process_pool, progress_bar, thread_pool
from gamerules.plumbing.options import WholeOrNone, Workers
from gamerules.plumbing.text import show
from minicon_sim.analysis.engines.running import engine_for

_CONNECT_SECONDS = 5


@Parameter(name="*", group="Where to run")
@attrs.frozen(kw_only=True)
class Running:
    """Options that never change a result.

    Parameters
    ----------
    scheduler
        The address of a Dask scheduler to run on.
    chunk_size
        The most matches in one piece of work.
    fast
        Use the compiled kernel. Without it, figures of any size are exact.
    """

    workers: Workers = None
    scheduler: str | None = None
    chunk_size: WholeOrNone = None
    fast: Annotated[bool, Parameter(show_default=False)] = True


ALL_CORES = Running()


@contextmanager
def search_options(running: Running, label: str) -> Iterator[dict[str, Any]]:
    """Yield the keyword arguments that run a search as the options say."""
    with _executor(running) as executor, progress_bar(label) as progress:
        yield {
            "executor": executor,
            "chunk_size": running.chunk_size,
            "fast": running.fast,
            "progress": progress,
        }


def _executor(running: Running) -> AbstractContextManager[Executor | None]:
    if running.scheduler is not None:
        if running.workers is not None:
            raise GameRulesError("give either --workers or --scheduler, not both")
        if not running.scheduler.strip():
            raise GameRulesError("--scheduler needs an address")
        return _cluster(running.scheduler)
    threads = engine_for(running.fast).threads
    if threads is None:
        return process_pool(running.workers)
    return thread_pool(running.workers, threads)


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
