"""Keeping Python's cycle collector out of work that piles up objects."""

import contextlib
import gc
from collections.abc import Iterator


@contextlib.contextmanager
def uncollected() -> Iterator[None]:
    """Put off collections until the work is done.

    Objects that outlive a collection bring on a full one, which walks all that is loaded. For a
    search's states or a pile of logs, that takes longer than making them.
    """
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()
