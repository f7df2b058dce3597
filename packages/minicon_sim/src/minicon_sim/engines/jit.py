"""How the kernel's functions are compiled."""

import inspect
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba

from gamerules.plumbing.jit import compiled

# The kernel allocates nothing, so it needs no reference counts on the arrays that it passes around.
_BARE: dict[str, Any] = {"error_model": "numpy", "_nrt": False}
_Decorator = Callable[[Callable[..., Any]], Any]
inlined: _Decorator = numba.njit(forceinline=True, **_BARE)
called: _Decorator = numba.njit(**_BARE)


def kernel_entry(function: Callable[..., Any]) -> Any:
    """Compile a function that calls others in its folder.

    Numba's cache watches only a function's own file, but is named after the function. So the name
    gets a checksum of the whole folder, and a change to any file of it is never missed.
    """
    sources = sorted(Path(inspect.getfile(function)).parent.glob("*.py"))
    function.__qualname__ += f"_{zlib.crc32(b''.join(map(Path.read_bytes, sources))):x}"
    return compiled(function, **_BARE)
