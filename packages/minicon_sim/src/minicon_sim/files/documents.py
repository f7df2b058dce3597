"""What this package's files have in common."""

import os
from collections.abc import Callable
from typing import Any, TypeVar

from gamerules import LimitError
from gamerules.plumbing.atomic import write_file
from gamerules.plumbing.documents import MAX_BYTES, FilePath, as_list, dumps, read_items
from gamerules.plumbing.text import printable
from minicon_sim.model.fields import Length

T = TypeVar("T")


def limited(items: object, limit: int, read: Callable[[Any], T]) -> tuple[T, ...]:
    """Read a list that must not be empty. One past its limit is refused before it is read."""
    Length(limit).check("the list", len(as_list(items)))
    return read_items(items, read)


def json_bytes(data: object, *, indent: int | None = None) -> bytes:
    """Return plain data as the content of a file."""
    return f"{dumps(data, indent=indent)}\n".encode()


def save(path: FilePath, content: bytes) -> None:
    """Write a file whole or not at all, unless it would be too large to read again."""
    if len(content) > MAX_BYTES:
        name = printable(os.fspath(path))
        raise LimitError(f"{name}: it would be past the limit of {MAX_BYTES:,} bytes for a file")
    write_file(path, content)
