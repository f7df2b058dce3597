"""Finding a roster's tables among the rows, and their columns."""

import difflib
import enum
import itertools
import re
import warnings
from collections import Counter
from collections.abc import Iterator

import attrs

from gamerules.plumbing.documents import Faults
from gamerules.plumbing.names import fold
from gamerules.plumbing.text import printable, show
from minicon_sim.files.sheets.cells import is_number
from minicon_sim.files.sheets.grids import Row, Sheets

NEEDED = ("Name", "Type", "Health", "Attack")
OPTIONAL = ("Cost", "Summoned only", "Summoned as", "Origin")
OF_A_PERK = ("Trigger", "Effect", "Value", "Targets", "Times", "Summons")
SETTING, VALUE, STRIKER = "Setting", "Value", "Striker"

_TITLES = {fold(title): title for title in (*NEEDED, *OPTIONAL, *OF_A_PERK)} | {
    "hp": "Health",
    "atk": "Attack",
    "token": "Summoned only",
    "target": "Targets",
    "summon": "Summons",
    "minicon": "Summons",
}
_NAMES = ("minicon", "unit", "card")
# "Trigger 2", "Perk 2 trigger" or a plain "Trigger", when folded.
_NUMBERED = re.compile(r"(?:perk)?(\d{0,3})(.*?)(\d{0,3})", re.DOTALL)
_NEAR = 0.75


class Kind(enum.Enum):
    """What a table holds. Its value is the title of its sheet in a workbook that we write."""

    MINICONS = "Minicons"
    GAME = "Game"
    TYPES = "Types"


# A sheet with such a title must not be passed over in silence.
_EXPECTED = {
    **dict.fromkeys(("minicons", "summons"), f"has the columns {', '.join(NEEDED)}"),
    **dict.fromkeys(("game", "settings"), f'has the columns "{SETTING}" and "{VALUE}"'),
    **dict.fromkeys(("types", "typechart"), f'has "{STRIKER}" in its corner, and then each type'),
}


@attrs.frozen
class Table:
    """A header and the rows under it, up to the next header."""

    kind: Kind
    header: Row
    rows: list[Row] = attrs.Factory(list)

    def column(self, title: str) -> int:
        """Return the first column of a title that this kind of header has."""
        return next(at for at, cell in self.header.cells.items() if fold(str(cell)) == fold(title))


def kind_of(row: Row) -> Kind | None:
    """Say which table a row is the header of, if any."""
    words = {fold(cell) for cell in row.cells.values() if isinstance(cell, str)}
    if fold(STRIKER) in words and len(words) > 1:
        kind = Kind.TYPES
    elif len({_TITLES.get(word) for word in words}.intersection(NEEDED)) >= len(NEEDED) - 1:
        return Kind.MINICONS
    elif {fold(SETTING), fold(VALUE)} <= words:
        kind = Kind.GAME
    else:
        return None
    # A minicon may be named Striker.
    return None if any(map(is_number, row.cells.values())) else kind


def tables_of(sheets: Sheets, faults: Faults) -> Iterator[Table]:
    """Yield every table. What stands above the first header of a sheet is its title."""
    for title, rows in sheets.items():
        tables: list[Table] = []
        for row in rows:
            if kind := kind_of(row):
                tables.append(Table(kind, row))
            elif tables:
                tables[-1].rows.append(row)
                if row.length and (last := max(row.cells)) >= tables[-1].header.length:
                    hint = f"put a cell that holds {show(row.delimiter)} in quotation marks"
                    faults.add(f"the row is longer than its header; {hint}", row.place(last))
        if rows and not tables and (header := _EXPECTED.get(fold(title))):
            faults.add(f"no header row {header}", title)
        yield from tables


def minicon_columns(table: Table, faults: Faults) -> dict[tuple[str, int], int]:
    """Return the columns that we read, by title and by the perk's number, or 0 for the minicon's.

    Any other column is the user's own, unless it looks like a slip for one that is missing.
    """
    columns: dict[tuple[str, int], int] = {}
    others, repeats = [], Counter[str]()
    unnamed = "name" not in (fold(str(cell)) for cell in table.header.cells.values())
    for column, cell in table.header.cells.items():
        word, number = _split(cell)
        title = "Name" if unnamed and word in _NAMES and not number else _TITLES.get(word)
        if title in OF_A_PERK:
            repeats["Trigger"] += title == "Trigger"
            number = number or max(1, repeats["Trigger"])
        elif title is None or number:
            others.append(column)
            continue
        if columns.setdefault((str(title), number), column) != column:
            faults.add(f"the column {show(cell)} is given twice", table.header.place(column))
    slips = {_judge_other(table, column, columns, faults) for column in others}
    for title in itertools.filterfalse(slips.__contains__, NEEDED):
        if (title, 0) not in columns:
            first = table.header.place(min(table.header.cells))
            faults.add(f"the column {show(title)} is missing", first)
    return columns


def _split(title: object) -> tuple[str, int]:
    parts = _NUMBERED.fullmatch(fold(str(title)))
    return (parts[2], int(parts[1] or parts[3] or 0)) if parts else ("", 0)


def _judge_other(
    table: Table, column: int, columns: dict[tuple[str, int], int], faults: Faults
) -> str | None:
    """Object to a column that is not just a note, and return the title that it is a slip for."""
    cell, place = table.header.cells[column], table.header.place(column)
    word, number = _split(cell)
    missing = {
        fold(title): title
        for title in (*NEEDED, *OPTIONAL, *OF_A_PERK)
        if title != "Origin" and (title, (number or 1) if title in OF_A_PERK else 0) not in columns
    }
    if near := difflib.get_close_matches(word[:40], missing, n=1, cutoff=_NEAR):
        meant = f"{missing[near[0]]} {number or ''}".strip()
        faults.add(f"unknown column {show(cell)}; did you mean {show(meant)}?", place)
        return missing[near[0]]
    values = [row.cells[column] for row in table.rows if column in row.cells]
    if word in ("", "s") and fold(str(cell)).startswith("perk") and values and "trigger" in missing:
        titles = ", ".join(f"{title} {number or 1}" for title in OF_A_PERK[:4])
        faults.add(f"a perk takes a column for each part: {titles}", place)
    elif values and all(map(is_number, values)):
        message = f"{printable(place)}: the numbers under {show(cell)} play no part in a match"
        warnings.warn(message, stacklevel=1)
    return None
