"""Checks that the model's classes share, so that no invalid object can be built."""

from collections.abc import Iterable
from typing import Any, TypeVar

import attrs

from gamerules import GameRulesError, LimitError
from gamerules.plumbing.text import show
from gamerules.plumbing.validators import Bounded

T = TypeVar("T")


def record(kind: type[T]) -> type[T]:
    """Show attrs a named tuple's fields, since `attrs.asdict` cannot rebuild a nested one."""
    fields = {name: attrs.field() for name in kind.__annotations__}
    return attrs.define(
        kind, these=fields, init=False, repr=False, eq=False, slots=False, match_args=False
    )


def tuple_of(kind: type[T], items: Iterable[T], name: str) -> tuple[T, ...]:
    """Return the items as a tuple, having checked that each is of the kind."""
    if isinstance(items, str) or not isinstance(items, Iterable):
        raise GameRulesError(f"{name} must be a list, not {show(items)}")
    found = tuple(items)
    for item in found:
        if not isinstance(item, kind):
            raise GameRulesError(f"{name} must hold only {kind.__name__} objects, not {show(item)}")
    return found


def stated(data: dict[str, Any]) -> dict[str, Any]:
    """Return an object of a file without the optional keys that are not set."""
    return {key: value for key, value in data.items() if value is not None}


@attrs.frozen
class BoundedOrNone(Bounded):
    """Checks a number that may be left unset."""

    def check(self, name: str, value: object) -> None:
        if value is not None:
            super().check(name, value)


@attrs.frozen
class Length:
    """A validator for a list that needs at least one item and may have up to `limit`."""

    limit: int

    def __call__(self, instance: object, field: "attrs.Attribute[Any]", items: Any) -> None:
        self.check(field.name, len(items))

    def check(self, name: str, length: int) -> None:
        """Raise unless a list of this length, which messages call `name`, is allowed."""
        if length < 1:
            raise GameRulesError(f"{name} must not be empty")
        if length > self.limit:
            raise LimitError(f"{name} has {length:,} entries, past the limit of {self.limit:,}")
