"""Compiling with Numba, with a cache on disk wherever there can be one."""

import functools
import inspect
import warnings
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba

# The kernel allocates nothing, so it needs no reference counts on the arrays that it passes around.
_BARE: dict[str, Any] = {"error_model": "numpy", "_nrt": False}
_Decorator = Callable[[Callable[..., Any]], Any]
inlined: _Decorator = numba.njit(forceinline=True, **_BARE)
called: _Decorator = numba.njit(**_BARE)


@functools.cache
def compiled(function: Callable[..., Any], **options: Any) -> Any:
    """Return a function that Python calls, compiled. It releases the GIL, so threads gain."""
    try:
        return numba.njit(cache=True, nogil=True, **options)(function)
    except RuntimeError:
        _say_there_is_no_cache()
        return numba.njit(nogil=True, **options)(function)


def kernel_entry(function: Callable[..., Any]) -> Any:
    """Compile a function that calls others in its folder.

    Numba's cache watches only a function's own file, but is named after the function. So the name
    gets a checksum of the whole folder, and a change to any file of it is never missed.
    """
    sources = sorted(Path(inspect.getfile(function)).parent.glob("*.py"))
    function.__qualname__ += f"_{zlib.crc32(b''.join(map(Path.read_bytes, sources))):x}"
    return compiled(function, **_BARE)


@functools.cache
def _say_there_is_no_cache() -> None:
    warnings.warn(
        "no folder is writable for the compiled kernel, so each run compiles it again;"
        " set NUMBA_CACHE_DIR to one",
        RuntimeWarning,
        stacklevel=1,
    )
