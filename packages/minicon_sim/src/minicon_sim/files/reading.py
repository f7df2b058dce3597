"""What the readers of this package share."""

import os
import warnings
from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

import cattrs

from gamerules.documents import Faults, as_object, check_version, make_converter, read_json
from gamerules.names import fold
from gamerules.text import printable

T = TypeVar("T")
FilePath: TypeAlias = str | os.PathLike[str]

CONVERTER: cattrs.Converter = make_converter()


def read_file(path: FilePath, parse: Callable[[Any], T]) -> T:
    """Parse a JSON file, naming it in any fault or warning."""
    document = read_json(path)
    faults = Faults(document.source)
    with faults.at():
        parsed = parse(document.data)
    faults.raise_any()
    for warning in document.warnings:
        warnings.warn(f"{printable(document.source)}: {warning}", stacklevel=3)
    return parsed


def without_version(data: object, newest: int) -> dict[str, Any]:
    """Return a document's other keys, once its version, if it states one, is known to fit."""
    faults, rest = Faults(), {}
    with faults.at():
        for key, value in as_object(data).items():
            if fold(key) != "version":
                rest[key] = value
                continue
            with faults.at(key):
                check_version(value, newest)
    faults.raise_any()
    return rest
