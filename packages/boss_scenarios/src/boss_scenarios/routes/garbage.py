"""Keeping Python's cycle collector out of a search, and out of loading a world."""

import contextlib
import gc
from collections.abc import Iterator

_MANY_OBJECTS = 20_000


@contextlib.contextmanager
def collection_paused() -> Iterator[None]:
    """Put off collections until a search's states are garbage.

    States that outlive a collection bring on a full one, which walks the whole loaded game and
    takes longer than the search itself.
    """
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            if gc.get_count()[0] > _MANY_OBJECTS:
                # What was built will last, so it is walked once and not in each generation.
                gc.collect(1)
            gc.enable()
