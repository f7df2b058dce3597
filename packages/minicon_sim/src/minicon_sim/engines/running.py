"""Choosing an engine, and running a search's chunks."""

import contextlib
import functools
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from typing import TypeAlias, TypeVar

import attrs

from gamerules import MissingExtraError
from gamerules.plumbing.chunks import map_chunks
from gamerules.plumbing.extras import needs_extra
from gamerules.plumbing.validators import Bounded
from minicon_sim.engines.interface import Engine, Table
from minicon_sim.engines.readable import ReadableEngine

C = TypeVar("C")
R = TypeVar("R")

Progress: TypeAlias = Callable[[int, int], object]
"""Called with the work done and the total, after each piece."""

# Bounds the memory of one chunk, whatever size the caller asks for.
_MOST_PICKS = 400_000


def engine_for(fast: bool) -> Engine:
    """Return the kernel if it is wanted and installed here, and otherwise the readable engine."""
    if fast:
        with contextlib.suppress(MissingExtraError):
            return _compiled_engine()
    return ReadableEngine()


def _compiled_engine() -> Engine:
    with needs_extra("gamerules-minicon-sim", "fast", "the fast path"):
        from minicon_sim.engines.compiled import CompiledEngine
    return CompiledEngine()


class Threads(ThreadPoolExecutor):
    """Threads that are not waited for: after Ctrl-C, one may still be compiling the kernel."""

    def __exit__(self, *_: object) -> None:
        self.shutdown(wait=False, cancel_futures=True)


@attrs.frozen
class Runner:
    """Where and in what pieces a search runs. None of this changes its result."""

    executor: Executor | None
    chunk_size: int | None = attrs.field(validator=attrs.validators.optional(Bounded(1)))
    fast: bool

    def prepare(self, *tables: Table, summed: int = 1) -> int:
        """Check that the engine can play these tables, and return the matches for one chunk.

        `summed` is over how many matches a lineup's health is added up.
        """
        engine: Engine = ReadableEngine()
        if self.fast:
            try:
                engine = _compiled_engine()
            except MissingExtraError as error:
                message = f"using the readable engine, which is far slower: {error}"
                warnings.warn(message, RuntimeWarning, stacklevel=3)
        for table in tables:
            engine.check(table, summed)
        width = max((table.width for table in tables), default=1)
        return min(self.chunk_size or engine.chunk_size, _MOST_PICKS // width)

    def run(self, work: Callable[[bool, C], R], chunks: Iterable[C]) -> Iterator[R]:
        """Yield `work(fast, chunk)` in order. With no executor, the kernel gets a thread a core."""
        job = functools.partial(work, self.fast)
        threads = engine_for(self.fast).threads
        if self.executor is not None or threads is None:
            yield from map_chunks(job, chunks, self.executor)
        else:
            with Threads(threads) as pool:
                yield from map_chunks(job, chunks, pool)
