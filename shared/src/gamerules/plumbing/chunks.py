"""Running independent chunks of work on any `concurrent.futures` executor."""

import itertools
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from typing import TypeVar

from gamerules.errors import GameRulesError

C = TypeVar("C")
R = TypeVar("R")

# Enough to keep a cluster busy, while results that wait for an earlier chunk stay few.
_MOST_IN_FLIGHT = 256


def spans(total: int, size: int) -> Iterator[range]:
    """Split `range(total)` into consecutive ranges of at most `size`."""
    if size < 1:
        raise GameRulesError(f"the chunk size must be at least 1, not {size}")
    return (range(start, min(start + size, total)) for start in range(0, total, size))


def map_chunks(
    work: Callable[[C], R], chunks: Iterable[C], executor: Executor | None = None
) -> Iterator[R]:
    """Yield `work(chunk)` for each chunk, in order, on the executor or else in this process.

    A pool that loses a worker cannot be used again, so what is left then runs in this process.
    """
    unsent = iter(chunks)
    unfinished: deque[C] = deque()
    futures: deque[Future[R]] = deque()
    try:
        while executor is not None:
            for chunk in itertools.islice(unsent, _MOST_IN_FLIGHT - len(futures)):
                unfinished.append(chunk)
                futures.append(executor.submit(work, chunk))
            if not futures:
                break
            result = futures.popleft().result()
            unfinished.popleft()
            yield result
    except BrokenExecutor:
        warnings.warn("a worker died; finishing in this process", RuntimeWarning, stacklevel=2)
    finally:
        for future in futures:
            future.cancel()
    yield from map(work, itertools.chain(unfinished, unsent))
