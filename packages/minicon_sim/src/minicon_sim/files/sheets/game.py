"""From the tables of settings and of types to a game."""

from fractions import Fraction
from typing import Any

from gamerules import GameRulesError
from gamerules.plumbing.documents import Faults, check_version
from gamerules.plumbing.names import Names, fold
from gamerules.plumbing.text import show
from minicon_sim.files.sheets import cells
from minicon_sim.files.sheets.grids import Row
from minicon_sim.files.sheets.tables import SETTING, STRIKER, VALUE, Table
from minicon_sim.limits import MAX_TYPES
from minicon_sim.model.fields import Length
from minicon_sim.model.game import NUMBERS, Game
from minicon_sim.model.roster import ROSTER_VERSION
from minicon_sim.model.types import TypeChart, TypeName, as_type

_SETTINGS = Names("setting", {name: name for name in ("version", *NUMBERS)})


def read_settings(table: Table, faults: Faults) -> dict[str, tuple[Any, str]]:
    """Return each of a game's numbers with its cell. A row with no value sets nothing."""
    label, column = table.column(SETTING), table.column(VALUE)
    found: dict[str, tuple[Any, str]] = {}
    for row in table.rows:
        name = None
        if column in row.cells:
            with faults.at(row.place(label)):
                name = _SETTINGS.find(cells.text(row.value(label)))
        if name is None:
            continue
        with faults.at(place := row.place(column)):
            number: Any = cells.whole(row.value(column), row.delimiter)
            if name in found:
                raise GameRulesError(f"the setting {show(name)} is given twice")
            if name == "version":
                check_version(number, ROSTER_VERSION)
            else:
                Game(**{name: number})
                found[name] = number, place
    return found


def read_chart(table: Table, faults: Faults) -> TypeChart | None:
    """Return the chart whose rows strike its columns. An empty cell is 1."""
    corner, before = table.column(STRIKER), len(faults.found)
    strikers = _strikers(table, corner, faults)
    with faults.at(table.header.place(corner)):
        Length(MAX_TYPES).check("the type chart", len(strikers))
    names = Names("type", {kind: kind for kind in strikers})
    rows: dict[str, dict[str, Fraction]] = {kind: {} for kind in strikers}
    columns = {column for row in strikers.values() for column in row.cells} - {corner}
    seen = set()
    for column in sorted(columns):
        filled = {striker: row for striker, row in strikers.items() if column in row.cells}
        is_type = names.get(str(table.header.cells.get(column, "")).removeprefix("'")) is not None
        if not is_type and not any(cells.is_number(row.cells[column]) for row in filled.values()):
            continue  # Notes.
        with faults.at(table.header.place(column)):
            if (struck := names.find(cells.text(table.header.value(column)))) in seen:
                raise GameRulesError(f"the type {show(struck)} is given twice")
            seen.add(struck)
            for striker, row in filled.items():
                with faults.at(row.place(column)):
                    rows[striker][struck] = cells.multiplier(row.value(column))
    return TypeChart(rows) if len(faults.found) == before else None


def _strikers(table: Table, corner: int, faults: Faults) -> dict[TypeName, Row]:
    """Return each type's row. One that has no column and no number is a note."""
    titles = {fold(str(title)) for title in table.header.cells.values()}
    found: dict[TypeName, Row] = {}
    for row in table.rows:
        if fold(str(row.cells.get(corner))) in titles or any(
            map(cells.is_number, row.cells.values())
        ):
            with faults.at(row.place(corner)):
                kind = as_type(cells.text(row.value(corner)))
                if fold(kind) in map(fold, found):
                    raise GameRulesError(f"the type {show(kind)} is given twice")
                found[kind] = row
        if len(found) > MAX_TYPES:
            break
    return found
