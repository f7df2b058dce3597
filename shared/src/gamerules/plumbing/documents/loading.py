"""What every `load_x` and `parse_x` does around its own reader."""

import os
import warnings
from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

from gamerules.plumbing.documents.faults import located
from gamerules.plumbing.documents.parsing import MAX_BYTES, Document, parse_json, read_json
from gamerules.plumbing.text import printable

T = TypeVar("T")

FilePath: TypeAlias = str | os.PathLike[str]
JsonInput: TypeAlias = str | bytes | dict[str, Any] | list[Any]
"""JSON text, or what `json.loads` makes of it."""


def load_document(path: FilePath, read: Callable[[Any], T], *, max_bytes: int = MAX_BYTES) -> T:
    """Return what `read` makes of a JSON file. Faults and warnings name the file."""
    return _read(read_json(path, max_bytes=max_bytes), read)


def parse_document(data: object, read: Callable[[Any], T]) -> T:
    """Return what `read` makes of JSON text, or of JSON that is already parsed."""
    return _read(parse_json(data) if isinstance(data, str | bytes) else Document(data, ""), read)


def _read(document: Document, read: Callable[[Any], T]) -> T:
    with located(source=document.source):
        result = read(document.data)
    prefix = f"{printable(document.source)}: " if document.source else ""
    for warning in document.warnings:
        # Past the two functions here and the public one that called them.
        warnings.warn(f"{prefix}{warning}", stacklevel=4)
    return result
