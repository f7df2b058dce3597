"""A folder of saves that tells when one was replaced, and may be limited in number."""

import math
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from dungeon.storage.folder import SaveFolder
from dungeon.storage.saves import Saved
from gamerules import LimitError


class Stamp(NamedTuple):
    """One writing of a save. Whoever saves under that name again changes the stamp."""

    name: str
    version: tuple[int, int]


class StampedSaves(SaveFolder):
    def __init__(self, path: str | os.PathLike[str] | None, most: float = math.inf) -> None:
        super().__init__(path)
        self._most = most
        self._lock = threading.Lock()

    def read(self, name: str) -> Saved:
        return self._read(name)

    def write(self, name: str, saved: Saved) -> None:
        self._write(name, saved)

    def stamp(self, name: str) -> Stamp | None:
        """Return the stamp of a save, or None if there is none of that name."""
        try:
            status = self._file(name).stat()
        except OSError:
            return None
        return Stamp(name, (status.st_ino, status.st_mtime_ns))

    @contextmanager
    def room_for(self, name: str) -> Iterator[None]:
        """Keep other saves waiting, and refuse a new name when the folder is full."""
        with self._lock:
            if self.stamp(name) is None and len(self.names()) >= self._most:
                raise LimitError(
                    f"the server is at its limit of {self._most:,} saves (--max-saves): "
                    "use the name of a save that can be replaced"
                )
            yield

    def free_name(self, wish: str) -> str:
        """Return the name, with a number after it if it is taken."""
        name, number = wish, 1
        while self.stamp(name):
            number += 1
            name = f"{wish} {number}"
        return name
