"""Collecting a document's faults with their places, to report them together."""

import contextlib
from collections.abc import Iterable, Iterator
from types import TracebackType

from gamerules.errors import DocumentError, Fault, GameRulesError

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

    def at(self, *path: str | int) -> "_Place":
        """Return a context that notes any `GameRulesError` as faults at this place."""
        return _Place(self, path)

    def raise_any(self) -> None:
        """Raise one `DocumentError` for all the faults, if there are any."""
        if self.found:
            raise DocumentError(self.found, self.source)


@contextlib.contextmanager
def located(*path: str | int, source: str = "") -> Iterator[None]:
    """Raise any `GameRulesError` of the block as a `DocumentError` at this place."""
    faults = Faults(source)
    with faults.at(*path):
        yield
    faults.raise_any()


class _Place:
    # A class, since `contextmanager` would cost several times as much for each value read.
    def __init__(self, faults: Faults, path: tuple[str | int, ...]) -> None:
        self._faults = faults
        self._path = path

    def __enter__(self) -> None:
        pass

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> bool:
        if not isinstance(error, GameRulesError) or len(self._faults.found) > MAX_FAULTS:
            return False
        inner = error.faults if isinstance(error, DocumentError) else [Fault(str(error))]
        self._faults.extend(Fault(fault.message, self._path + fault.path) for fault in inner)
        return True
