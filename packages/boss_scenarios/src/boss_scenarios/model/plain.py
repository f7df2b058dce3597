"""Turning results into plain JSON data."""

from collections.abc import Mapping
from enum import Enum
from fractions import Fraction
from typing import Any

import attrs


def as_json(result: Any, *names: str, **others: object) -> dict[str, Any]:
    """Return the named attributes of a result, or else all its fields, and the `others`."""
    fields = {name: getattr(result, name) for name in names or attrs.fields_dict(type(result))}
    return {name: _plain(value) for name, value in (fields | others).items()}


def _plain(value: Any) -> Any:
    match value:
        case Fraction():
            return f"{value.numerator}/{value.denominator}"
        case Enum():
            return value.value
        case Mapping():
            return {str(key): _plain(item) for key, item in value.items()}
        case tuple() | list():
            return [_plain(item) for item in value]
    if hasattr(value, "to_json"):
        return value.to_json()
    return as_json(value) if attrs.has(type(value)) else value
