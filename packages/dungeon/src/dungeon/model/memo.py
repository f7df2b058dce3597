"""A table of results that are worth keeping, and that may be lost at any time."""

from collections.abc import Hashable
from typing import TypeVar

T = TypeVar("T")


class Memo(dict[Hashable, T]):
    """Use it as `memo.get(key) or memo.keep(key, work())`. It starts afresh when it is full."""

    def __init__(self, room: int) -> None:
        self._room, self._used = room, 0

    def __reduce__(self) -> tuple[type, tuple[int]]:
        return Memo, (self._room,)

    def keep(self, key: Hashable, result: T, weight: int = 1) -> T:
        if self._used + weight > self._room:
            self.clear()
            self._used = 0
        self._used += weight
        self[key] = result
        return result
