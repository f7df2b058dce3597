"""Collecting a document's faults with their places, to report them together."""

import contextlib
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

import attrs

from gamerules.errors import DocumentError, Fault, GameRulesError
from gamerules.plumbing.documents.values import as_list

T = TypeVar("T")

MAX_FAULTS = 100

_GAVE_UP = Fault(f"stopped looking after {MAX_FAULTS} faults")


class Faults:
    """The faults found so far in one value.

    ```
    faults = Faults(source)
    for index, row in enumerate(rows):
        with faults.at("rows", index):
            numbers.append(as_int(row))
    faults.raise_any()
    ```
    """

    def __init__(self, source: str = "") -> None:
        self.source = source
        self.found: list[Fault] = []

    def add(self, message: str, *path: str | int) -> None:
        """Note a fault at a place."""
        self.extend([Fault(message, path)])

    def extend(self, faults: Iterable[Fault]) -> None:
        """Note faults. Too many raise at once, so that a hopeless file is refused quickly."""
        self.found.extend(faults)
        if len(self.found) > MAX_FAULTS:
            raise DocumentError([*self.found[:MAX_FAULTS], _GAVE_UP], self.source)

    def note(self, error: GameRulesError, *path: str | int) -> None:
        """Note an error's faults at a place. A hot loop catches the error itself and calls this."""
        if len(self.found) > MAX_FAULTS:
            raise error
        inner = error.faults if isinstance(error, DocumentError) else [Fault(str(error))]
        self.extend(Fault(fault.message, path + fault.path) for fault in inner)

    def at(self, *path: str | int) -> "_Place":
        """Return a context that notes any `GameRulesError` as faults at this place."""
        return _Place(self, path)

    def raise_any(self) -> None:
        """Raise one `DocumentError` for all the faults, if there are any."""
        if self.found:
            raise DocumentError(self.found, self.source)


@attrs.define
class _Place:
    # A class, since `contextmanager` would cost several times as much for each value read.
    faults: Faults
    path: tuple[str | int, ...]

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> bool:
        if isinstance(error, GameRulesError):
            self.faults.note(error, *self.path)
        return isinstance(error, GameRulesError)


@contextlib.contextmanager
def located(*path: str | int, source: str = "") -> Iterator[None]:
    """Raise any `GameRulesError` of the block as a `DocumentError` at this place."""
    faults = Faults(source)
    with faults.at(*path):
        yield
    faults.raise_any()


def read_items(value: object, read: Callable[[Any], T]) -> tuple[T, ...]:
    """Return what `read` makes of each entry of a list, or raise every fault at its index."""
    faults, found = Faults(), []
    for index, item in enumerate(as_list(value)):
        try:
            found.append(read(item))
        except GameRulesError as error:
            faults.note(error, index)
    faults.raise_any()
    return tuple(found)
