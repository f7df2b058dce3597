"""Classes that describe NumPy records, so that the kernel's fields have names and types."""

import functools
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Protocol, TypeAlias, TypeVar, get_args, get_type_hints

import numpy as np

T = TypeVar("T")

Int8: TypeAlias = Annotated[int, np.int8]
Int32: TypeAlias = Annotated[int, np.int32]


class Table(Protocol[T]):
    """A NumPy array, as the kernel uses one."""

    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> T: ...
    def __setitem__(self, index: int, value: T, /) -> None: ...


@functools.cache
def dtype_of(record: type) -> np.dtype[Any]:
    """Return the layout of a class's fields. `Annotated` gives a field's type and length."""
    hints = get_type_hints(record, include_extras=True)
    fields = [(name, *(get_args(hint)[1:] or [hint])) for name, hint in hints.items()]
    return np.dtype((np.record, np.dtype(fields, align=True)))


def blank(record: type, *shape: int) -> Any:
    """Return an array of records in which every field is zero."""
    return np.zeros(shape, dtype_of(record))


def filled(record: type, rows: Sequence[Mapping[str, Any]]) -> Any:
    """Return an array of records with the given fields, and zero in the others."""
    dtype = dtype_of(record)
    names = dtype.names or ()
    return np.array([tuple([row.get(name, 0) for name in names]) for row in rows], dtype)
