"""Where a search runs, its progress bar and its chart."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Annotated, Any

import attrs
from cyclopts import Parameter

from gamerules import GameRulesError
from gamerules.plumbing.commands import warn
from gamerules.plumbing.extras import needs_extra
from gamerules.plumbing.jobs import WORKERS, process_pool, progress_bar
from gamerules.plumbing.options import WholeOrNone, Workers
from gamerules.plumbing.text import show
from minicon_sim.engines.running import Threads, engine_for

_CONNECT_SECONDS = 5


@Parameter(name="*", group="Where to run")
@attrs.frozen(kw_only=True)
class Where:
    """Options that never change a result.

    Args:
        scheduler: The address of a Dask scheduler to run on.
        chunk_size: The most matches in one piece of work.
    """

    workers: Workers = None
    scheduler: str | None = None
    chunk_size: WholeOrNone = None


@Parameter(name="*", group="Where to run")
@attrs.frozen(kw_only=True)
class Running(Where):
    """Where a search runs that the readable engine can do too."""

    fast: Annotated[
        bool,
        Parameter(show_default=False, help="Use the kernel. Without it, any number is exact."),
    ] = True


KERNEL_CORES = Where()
ALL_CORES = Running()


def chart_writer(path: Path | None) -> Callable[[Any], None]:
    """Return what draws a report to `--chart`. A missing extra is refused now."""
    if path is None:
        return lambda report: None
    from minicon_sim.charts import save_chart

    return lambda report: save_chart(report, path)


@contextmanager
def search_options(running: Where, label: str) -> Iterator[dict[str, Any]]:
    """Yield the keyword arguments that run a search as the options say."""
    with _executor(running) as executor, progress_bar(label) as progress:
        yield {"executor": executor, "chunk_size": running.chunk_size, "progress": progress}


def _executor(running: Where) -> AbstractContextManager[Executor | None]:
    if running.scheduler is not None:
        if running.workers is not None:
            raise GameRulesError("give either --workers or --scheduler, not both")
        if not running.scheduler.strip():
            raise GameRulesError("--scheduler needs an address")
        return _cluster(running.scheduler)
    threads = engine_for(not isinstance(running, Running) or running.fast).threads
    if threads is None:
        return process_pool(running.workers)
    if running.workers is not None:
        WORKERS.check("--workers", running.workers)
    return Threads(running.workers or threads)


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
