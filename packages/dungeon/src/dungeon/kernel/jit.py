"""How the kernel is compiled: as one cached function, whose parts share arrays by one pointer.

Numba does not document `_nrt`, `CPUDispatcher` or `cgutils`, so the kernel uses them here alone.
Look here first if a new Numba fails to compile it.
"""

import hashlib
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba import extending, types
from numba.core import cgutils
from numba.core.registry import CPUDispatcher
from numba.core.typing.templates import AttributeTemplate

from gamerules.plumbing import jit

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

# Nothing allocates, so nothing needs its references counted, and nothing divides by zero.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
# The globals of each module that has compiled code, by its file.
_MODULES: dict[Path, dict[str, Any]] = {Path(__file__): {}}


class _Part(CPUDispatcher):
    """A function that is compiled once, and not again for each width or value of an integer."""

    def get_call_template(self, args: Any, kws: Any) -> Any:
        wide = [types.int64 if isinstance(each, types.Integer) else each for each in args]
        return super().get_call_template(tuple(map(types.unliteral, wide)), kws)


def compiled(function: F) -> F:
    """Mark a function that only compiled code calls."""
    _MODULES[Path(inspect.getfile(function))] = function.__globals__
    if numba.config.DISABLE_JIT:  # type: ignore[attr-defined]
        return function
    options = _OPTIONS | {"nopython": True, "no_cpython_wrapper": True}
    return cast("F", _Part(function, targetoptions=options))


def inlined(function: F) -> F:
    """Mark a function whose body is copied into its caller, and so may return a reference.

    Numba optimises all that a function calls again, so one level fewer also shortens the compile.
    """
    _MODULES[Path(inspect.getfile(function))] = function.__globals__
    return cast("F", numba.njit(inline="always")(function))


def entry(function: F) -> F:
    """Mark the function that Python calls, once all of its parts are defined.

    Numba's cache watches only that function's own file. So its name takes a digest of the
    other files, with the constants and named tuples that they import, and no stale kernel is found.
    """
    digest = hashlib.sha256()
    for path, names in sorted(_MODULES.items()):
        values = {name: getattr(value, "_fields", value) for name, value in names.items()}
        constants = [each for each in values.items() if isinstance(each[1], int | float | tuple)]
        digest.update(path.read_bytes() + repr(constants).encode())
    function.__qualname__ += f"_{digest.hexdigest()[:16]}"
    return cast("F", jit.compiled(function, **_OPTIONS))


def by_reference(bundle: T) -> T:
    """Return a named tuple that is passed as a pointer. It lasts as long as the caller does.

    Numba would otherwise copy seven words for each of its arrays in every call.
    """
    return bundle


class _Reference(types.Type):
    def __init__(self, bundle: Any) -> None:
        self.bundle = bundle
        super().__init__(f"&{bundle.instance_class.__name__}")

    @property
    def key(self) -> Any:
        return self.bundle


class _Pointer(extending.models.PrimitiveModel):
    def __init__(self, models: Any, kind: _Reference) -> None:
        super().__init__(models, kind, models.lookup(kind.bundle).get_value_type().as_pointer())  # type: ignore[no-untyped-call]


class _Fields(AttributeTemplate):
    key = _Reference

    def generic_resolve(self, kind: _Reference, name: str) -> Any:  # type: ignore[override]
        return kind.bundle[kind.bundle.fields.index(name)]


def _refer(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return cgutils.alloca_once_value(builder, arguments[0])  # type: ignore[no-untyped-call]


def _read(context: Any, builder: Any, kind: _Reference, pointer: Any, name: str) -> Any:
    return builder.load(cgutils.gep_inbounds(builder, pointer, 0, kind.bundle.fields.index(name)))  # type: ignore[no-untyped-call]


_extend: Any = extending
_extend.register_model(_Reference)(_Pointer)
_extend.infer_getattr(_Fields)
_extend.lower_getattr_generic(_Reference)(_read)
_extend.type_callable(by_reference)(lambda context: lambda bundle: _Reference(bundle))
_extend.lower_builtin(by_reference, types.BaseNamedTuple)(_refer)
