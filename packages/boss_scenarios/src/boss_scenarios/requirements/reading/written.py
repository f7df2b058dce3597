"""A piece of a requirement as it was written, which knows its place and reports faults there."""

import enum
from collections.abc import Callable, Collection
from typing import Any, TypeAlias, TypeVar

import attrs

from boss_scenarios.limits import MAX_REQUIREMENT_ELEMENTS, MAX_TOTAL_ELEMENTS
from gamerules import DocumentError, Fault, GameRulesError, LimitError
from gamerules.plumbing.documents import Faults, as_list, as_object, as_text, match_keys
from gamerules.plumbing.names import Names, fold, suggestion
from gamerules.plumbing.text import show

T = TypeVar("T")
Path: TypeAlias = tuple[str | int, ...]

_REMARKS = frozenset({"note", "devnote", "detailnote", "comment"})
_MOST_SUGGESTIONS = 20


class Undefined(Exception):
    """An element uses a name that is defined nowhere, so it is never met."""


class Trait(enum.Flag):
    """What a tree has in it, its helpers and techs included."""

    NONE = 0
    OPEN = enum.auto()
    """An element that a loadout does not decide."""
    ROOM = enum.auto()
    """An element whose meaning depends on the room in which it is written."""
    SWITCH = enum.auto()
    """A `disableEquipment`."""
    KILL = enum.auto()
    BOSS_KILL = enum.auto()
    MORE_MAY_HURT = enum.auto()
    """A `not` that looks at her resources, so that having more of one may fail."""


@attrs.define
class Notes:
    """What was found wrong, each fault once."""

    errors: dict[Fault, None] = attrs.Factory(dict)
    warnings: dict[Fault, None] = attrs.Factory(dict)
    undefined: list[Fault] = attrs.Factory(list)
    """The warnings about names that other data might define."""
    traits: Trait = Trait.NONE
    """Those of the requirement that is being read."""
    elements_left: int = MAX_REQUIREMENT_ELEMENTS
    """What the requirement that is being read may still have."""
    elements_read: int = 0
    """Those of the whole data set or room."""


@attrs.define
class Written:
    """A JSON value and the path to it."""

    value: Any
    path: Path
    notes: Notes

    def fault(self, message: str) -> DocumentError:
        """Return an error at this place."""
        return DocumentError([Fault(message, self.path)])

    def warn(self, kind: str, name: str, known: Collection[str]) -> Fault:
        """Note that a name is unknown."""
        # Finding the nearest name is slow, so a file with thousands of faults goes without.
        hint = suggestion(name, known) if len(self.notes.warnings) < _MOST_SUGGESTIONS else ""
        warning = Fault(f"unknown {kind} {show(name)}{hint}", self.path)
        self.notes.warnings[warning] = None
        return warning

    def read(self, convert: Callable[[Any], T]) -> T:
        """Return the value converted, or raise the converter's complaint at this place."""
        try:
            return convert(self.value)
        except GameRulesError as error:
            raise self.fault(str(error)) from None

    def child(self, step: str | int, value: object) -> "Written":
        """Return a value that lies one step inside this one."""
        return Written(value, (*self.path, step), self.notes)

    def items(self) -> list["Written"]:
        """Return the items of a list."""
        values = self.read(as_list)
        self.notes.elements_left -= len(values)
        if self.notes.elements_left < 0:
            raise LimitError(f"longer than the limit of {MAX_REQUIREMENT_ELEMENTS:,} elements")
        self.notes.elements_read += len(values)
        if self.notes.elements_read > MAX_TOTAL_ELEMENTS:
            raise LimitError(f"past the limit of {MAX_TOTAL_ELEMENTS:,} elements in all")
        return [self.child(index, value) for index, value in enumerate(values)]

    def only_entry(self) -> tuple[str, "Written"]:
        """Return the key and the value of an object that must have exactly one."""
        if len(table := self.read(as_object)) != 1:
            raise self.fault(f"an element must have exactly one key, not {len(table)}")
        [(key, value)] = table.items()
        return key, self.child(key, value)

    def fields(self, *required: str, **defaults: object) -> list["Written"]:
        """Return the values under an object's keys, in the order asked. Null takes the default."""
        table, keys = self.read(as_object), (*required, *defaults)
        if not set(required) <= table.keys() <= set(keys):
            known, faults = _REMARKS.union(map(fold, keys)), Faults()
            for key in list(table)[:_MOST_SUGGESTIONS]:
                if fold(key) not in known:
                    self.warn("key", key, keys)
            table = match_keys(table, keys, faults, required=required, ignore_unknown=True)
            if faults.found:
                raise self.fault(faults.found[0].message)
        given = defaults | {key: value for key, value in table.items() if value is not None}
        return [self.child(key, given.get(key)) for key in keys]


class Glossary(Names[T]):
    """The things of one kind that a data set defines."""

    def __init__(self, kind: str, table: dict[str, T]) -> None:
        super().__init__(kind, table)
        self.kind = kind
        self.table = table

    def look_up(self, name: Written) -> T:
        """Return the thing that is named, or note a warning and raise `Undefined`."""
        text = name.read(as_text)
        if (found := self.get(text)) is None:
            warning = name.warn(self.kind, text, self.table)
            name.notes.undefined.append(warning)
            raise Undefined(f"the undefined {self.kind} {show(text)}")
        return found
