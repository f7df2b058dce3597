"""Waiting for SQLite's lock in short naps, since its own wait is deaf to Ctrl-C."""

import functools
import sqlite3
import time
from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")

_NAP_SECONDS = 0.1


def patient_options(seconds: float) -> dict[str, Any]:
    """Return arguments for `sqlite3.connect`, with which a lock is awaited for that long."""

    def patiently(attempt: Callable[[], T]) -> T:
        deadline = time.monotonic() + seconds
        while True:
            try:
                return attempt()
            except sqlite3.OperationalError as error:
                busy = error.sqlite_errorname.startswith("SQLITE_BUSY")
                if not (busy and time.monotonic() < deadline):
                    raise

    # Writing begins with BEGIN IMMEDIATE, so only that, a read or a commit can find the file
    # busy, and each of them may be tried again.
    class Cursor(sqlite3.Cursor):
        def execute(self, *arguments: Any) -> Any:
            return patiently(functools.partial(super().execute, *arguments))

    class Connection(sqlite3.Connection):
        def cursor(self, factory: Any = Cursor) -> Any:
            return super().cursor(factory)

        def commit(self) -> None:
            patiently(super().commit)

    return {"factory": Connection, "timeout": min(seconds, _NAP_SECONDS)}
