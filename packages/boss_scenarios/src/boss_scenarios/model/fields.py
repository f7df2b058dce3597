"""Converters that let callers give a field in any form that loses nothing."""

from collections.abc import Iterable, Mapping, Sequence, Sized
from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeAlias

import attrs

from boss_scenarios.limits import MAX_ENTRIES, MAX_LISTED_NAMES, MAX_REQUIREMENT_NESTING
from gamerules import GameRulesError, LimitError
from gamerules.plumbing.documents import as_bool, as_fraction, as_text
from gamerules.plumbing.text import show

Number: TypeAlias = int | float | Fraction | Decimal | str
"""A number in any exact form: `0.8`, `"0.8"` and `"4/5"` are the same."""

RequiresLike: TypeAlias = str | Mapping[str, object] | Sequence[object]
"""A requirement as sm-json-data writes it, or one element of it."""

Requires: TypeAlias = tuple[Any, ...]
"""A requirement as sm-json-data writes it, frozen: strings, and objects with one key."""


class FrozenObject(dict[str, Any]):
    """A JSON object that can be hashed. It is never changed once built."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


def frozen_json(value: object, depth: int = 0) -> Any:
    """Return parsed JSON in a form that can be hashed."""
    if depth > 2 * MAX_REQUIREMENT_NESTING:
        raise LimitError(
            f"a requirement is nested past the limit of {MAX_REQUIREMENT_NESTING} levels"
        )
    if isinstance(value, dict):
        return FrozenObject({key: frozen_json(item, depth + 1) for key, item in value.items()})
    if isinstance(value, list | tuple):
        return tuple(frozen_json(item, depth + 1) for item in value)
    return value


# These three take anything and check it. Their annotations tell a type checker what will pass.
def exact(value: Number) -> Fraction:
    """Return a number as a fraction. A float is read by its digits."""
    return as_fraction(value)


def text(value: str) -> str:
    """Return text without spaces at its ends."""
    return as_text(value)


def switch(value: bool) -> bool:
    """Return true or false."""
    return as_bool(value)


def as_requires(value: RequiresLike) -> Requires:
    """Return a requirement as a frozen list. A lone element is a list of one."""
    return tuple(frozen_json(value if isinstance(value, list | tuple) else [value]))


def name_set(names: Iterable[str]) -> frozenset[str]:
    """Return a set of names, from a collection or from text with commas between them."""
    if isinstance(names, str):
        return frozenset(filter(None, map(str.strip, names.split(","))))
    try:
        return frozenset(names)
    except TypeError:
        raise GameRulesError(f"expected a list of names, got {show(names)}") from None


def name_list(names: Iterable[str]) -> tuple[str, ...]:
    """Return names in the order given. Text is one name."""
    listed = [names] if isinstance(names, str) else list(names)
    if len(listed) > MAX_LISTED_NAMES:
        raise LimitError(f"a list is past the limit of {MAX_LISTED_NAMES:,} names")
    return tuple(map(as_text, listed))


def few_enough(_: object, field: "attrs.Attribute[Any]", entries: Sized) -> None:
    """Check the length of a list that an enemy or a scenario holds."""
    if len(entries) > MAX_ENTRIES:
        raise LimitError(f"{field.name} is past the limit of {MAX_ENTRIES} entries")
