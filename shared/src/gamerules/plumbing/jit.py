"""Compiling a function that Python calls, with a cache on disk wherever there can be one."""

import functools
import warnings
from collections.abc import Callable
from typing import Any

import numba


@functools.cache
def compiled(function: Callable[..., Any], **options: Any) -> Any:
    """Return a function that Python calls, compiled. It releases the GIL, so threads gain."""
    try:
        return numba.njit(cache=True, nogil=True, **options)(function)
    except RuntimeError:
        _say_there_is_no_cache()
        return numba.njit(nogil=True, **options)(function)


@functools.cache
def _say_there_is_no_cache() -> None:
    warnings.warn(
        "no folder is writable for the compiled kernel, so each run compiles it again;"
        " set NUMBA_CACHE_DIR to one",
        RuntimeWarning,
        stacklevel=1,
    )
