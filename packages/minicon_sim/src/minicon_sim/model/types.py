"""Types, and what they do to strikes."""

import functools
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import TypeAlias

from gamerules import GameRulesError, LimitError
from gamerules.plumbing.documents import Faults, as_fraction, as_object, as_text
from gamerules.plumbing.names import Choice, Names, fold, members_of
from gamerules.plumbing.plain import plain
from gamerules.plumbing.text import show
from minicon_sim.limits import MAX_FIGURE, MAX_NAME, MAX_TYPES
from minicon_sim.model.fields import Length

EQUAL = Fraction(1)


class Type(Choice):
    """Arcadia's types. Fire beats thunder, thunder beats water and water beats fire."""

    NORMAL = "normal"
    FIRE = "fire"
    WATER = "water"
    THUNDER = "thunder"


TypeName: TypeAlias = Type | str
"""One of Arcadia's types, or the name of another game's in lower case."""

_BEATS = {Type.FIRE: Type.THUNDER, Type.THUNDER: Type.WATER, Type.WATER: Type.FIRE}


def as_type(name: str) -> TypeName:
    """Return a type in its one spelling."""
    if isinstance(name, Type):
        return name
    text = as_text(name).lower()
    if not fold(text):
        raise GameRulesError("a type needs a name")
    if len(text) > MAX_NAME:
        raise LimitError(f"the type {show(name)} is past the limit of {MAX_NAME} characters")
    known = members_of(Type).get(text)
    return known if isinstance(known, Type) else text


def as_multiplier(value: object) -> Fraction:
    """Return what a strike is multiplied by, exactly."""
    multiplier = as_fraction(value)
    if multiplier < 0:
        raise GameRulesError(f"a multiplier must be at least 0, not {show(value)}")
    if max(multiplier.as_integer_ratio()) > MAX_FIGURE:
        raise LimitError(f"a multiplier has a term past the limit of {MAX_FIGURE:,}")
    return multiplier


class TypeChart(Mapping[TypeName, Mapping[TypeName, Fraction]]):
    """Every type of a game, each with the multipliers of its strikes that are not 1.

    >>> TypeChart({"steel": {"moss": 1.5}, "moss": {}}).multiplier("steel", "moss")
    Fraction(3, 2)
    """

    def __init__(self, rows: Mapping[str, Mapping[str, Fraction | float | str]]) -> None:
        given, faults = _as_table(rows), Faults()
        Length(MAX_TYPES).check("the type chart", len(given))
        types: list[TypeName] = []
        for written in given:
            with faults.at(written):
                if fold(written) in map(fold, types):
                    raise GameRulesError(f"the type {show(written)} is given twice")
                types.append(as_type(written))
        faults.raise_any()
        self._names = Names("type", {kind: kind for kind in types})
        self._rows: dict[TypeName, dict[TypeName, Fraction]] = {}
        for kind, (written, row) in zip(types, given.items(), strict=True):
            with faults.at(written):
                self._rows[kind] = self._read_row(row)
        faults.raise_any()

    def find(self, name: object) -> TypeName:
        """Return the type of that name, in any letter case, or raise with the nearest."""
        return self._names.find(name)

    def multiplier(self, striker: TypeName, struck: TypeName) -> Fraction:
        """Return what the first type's strikes at the second are multiplied by."""
        return self._rows[striker].get(struck, EQUAL)

    def damage(self, striker: TypeName, struck: TypeName, attack: int) -> int:
        """Return what a strike deals."""
        edge = self._rows[striker].get(struck)
        return attack if edge is None else attack * edge.numerator // edge.denominator

    def _read_row(self, row: object) -> dict[TypeName, Fraction]:
        faults, found = Faults(), dict[TypeName, Fraction]()
        for written, value in _as_table(row).items():
            with faults.at(written):
                if (struck := self.find(written)) in found:
                    raise GameRulesError(f"the type {show(written)} is given twice")
                found[struck] = as_multiplier(value)
        faults.raise_any()
        return {struck: value for struck, value in found.items() if value != EQUAL}

    def __getitem__(self, striker: TypeName) -> Mapping[TypeName, Fraction]:
        return dict(self._rows[striker])

    def __contains__(self, name: object) -> bool:
        return name in self._rows

    def __iter__(self) -> Iterator[TypeName]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    def __hash__(self) -> int:
        return hash(frozenset(self._rows))

    def __repr__(self) -> str:
        return f"TypeChart({plain(dict(self))})"


def as_chart(rows: Mapping[str, Mapping[str, Fraction | float | str]] | None) -> TypeChart | None:
    """Return plain rows as a chart."""
    return rows if rows is None or isinstance(rows, TypeChart) else TypeChart(rows)


@functools.lru_cache(maxsize=64)
def arcadia_chart(strong: Fraction) -> TypeChart:
    """Return Arcadia's chart, in which a weak strike is divided by what multiplies a strong one."""
    rows: dict[str, dict[str, Fraction]] = {kind: {} for kind in Type}
    for winner, loser in _BEATS.items():
        rows[winner][loser], rows[loser][winner] = strong, 1 / strong
    return TypeChart(rows)


def _as_table(value: object) -> dict[str, object]:
    return as_object(dict(value) if isinstance(value, Mapping) else value)
