"""Matching the names that people type."""

import difflib
import enum
import functools
import re
import unicodedata
from collections.abc import Collection, Mapping
from typing import Generic, Self, TypeVar, cast

from gamerules.errors import UnknownNameError
from gamerules.plumbing.text import printable, show

T = TypeVar("T")

_SEPARATORS = re.compile(r"[\s_\-\u200b\ufeff]+")
_MOST_LISTED = 12
_MOST_OFFERED = 3
# Comparing takes time by the square of the length, and a file may hold many unknown names.
_LONGEST_COMPARED = 40


def fold(name: str) -> str:
    """Return a name without its letter case, spaces, hyphens and underscores."""
    return _SEPARATORS.sub("", unicodedata.normalize("NFKC", name)).casefold()


def nearest(name: str, known: Collection[str]) -> list[str]:
    """Return the few known names that a name may be a slip for, or the start of."""
    folded = {fold(candidate)[:_LONGEST_COMPARED]: candidate for candidate in known}
    typed = fold(name)[:_LONGEST_COMPARED]
    keys = [key for key in folded if typed and key.startswith(typed)]
    if not 1 < len(keys) <= _MOST_OFFERED:
        keys = difflib.get_close_matches(typed, folded, n=1)
    return [folded[key] for key in keys]


def suggestion(name: str, known: Collection[str], *, or_list: bool = True) -> str:
    """Return a clause to end a message with: the nearest name, or all of a short list, or ""."""
    if near := nearest(name, known):
        return f"; did you mean {' or '.join(map(show, near))}?"
    if or_list and 0 < len(known) <= _MOST_LISTED:
        return f"; expected one of {printable(', '.join(known))}"
    return ""


class Names(Generic[T]):
    """A table of things of one kind, found by exact name or else by folded name."""

    def __init__(self, kind: str, table: Mapping[str, T]) -> None:
        self._kind = kind
        self._table = dict(table)
        self._spellings: dict[str, list[str]] = {}
        for name in table:
            self._spellings.setdefault(fold(name), []).append(name)

    def get(self, name: str) -> T | None:
        """Return the thing, or None if the name fits none, or several equally."""
        if name in self._table:
            return self._table[name]
        spellings = self._spellings.get(fold(name), ())
        return self._table[spellings[0]] if len(spellings) == 1 else None

    def find(self, name: object) -> T:
        """Return the thing, or raise `UnknownNameError` with a suggestion."""
        if not isinstance(name, str):
            raise UnknownNameError(f"expected the name of a {self._kind}, got {show(name)}")
        if (found := self.get(name)) is not None:
            return found
        if spellings := self._spellings.get(fold(name)):
            choices = " or ".join(map(show, spellings))
            raise UnknownNameError(f"the {self._kind} {show(name)} could be {choices}")
        raise UnknownNameError(f"unknown {self._kind} {show(name)}{suggestion(name, self._table)}")


class Choice(enum.StrEnum):
    """An enum that takes its values as people type them: `Mode("Hard")` is `Mode.HARD`."""

    @classmethod
    def _missing_(cls, value: object) -> Self:
        return cast("Self", members_of(cls).find(value))

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"


@functools.cache
def members_of(kind: type[enum.Enum]) -> Names[enum.Enum]:
    """Return an enum's members by value, called in messages by the words of its class name."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", kind.__name__).lower()
    return Names(words, {str(member.value): member for member in kind})
