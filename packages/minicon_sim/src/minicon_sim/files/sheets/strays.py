"""Cells that are meant for the game, but that no table reads, and that must not pass for notes."""

import itertools
from collections.abc import Collection, Iterator, Mapping

from gamerules.plumbing.names import fold
from minicon_sim.files.sheets.cells import is_number
from minicon_sim.files.sheets.grids import Row, Sheets
from minicon_sim.files.sheets.tables import SETTING, STRIKER, VALUE
from minicon_sim.model.game import NUMBERS
from minicon_sim.model.minicons import Effect, Trigger

_SETTINGS, _TRIGGERS, _EFFECTS = ({*map(fold, each)} for each in (NUMBERS, Trigger, Effect))
_OR_A_NOTE = ', or move it to a sheet titled "Notes"'


def strays(
    sheets: Sheets, read: Mapping[Row, Collection[int]], types: Collection[str]
) -> Iterator[tuple[str, str]]:
    """Yield a message and a place for each.

    `read` has the columns that are read in each row, and `types` those that no chart has yet.
    """
    for title, rows in sheets.items():
        if fold(title) == "notes":
            continue
        for row, below in itertools.zip_longest(rows, rows[1:]):
            words = {
                at: fold(str(cell)) for at, cell in row.cells.items() if at not in read.get(row, ())
            }
            for at, word in words.items():
                beside = words.get(at + 1)
                if word in _SETTINGS and beside and is_number(row.cells[at + 1]):
                    header = f'"{SETTING}" and "{VALUE}" over it, in rows of their own'
                    yield f"this setting needs the titles {header}{_OR_A_NOTE}", row.place(at)
                elif row in read and word in _TRIGGERS and beside in _EFFECTS:
                    yield 'this perk needs titles over it, such as "Trigger 2"', row.place(at)
                elif word in types and beside in types and _is_striker(below, at - 1, types):
                    corner = f'"{STRIKER}" in its corner, in rows of its own'
                    yield f"this type chart needs {corner}{_OR_A_NOTE}", row.place(at - 1)


def _is_striker(row: Row | None, column: int, types: Collection[str]) -> bool:
    """Say whether a row has a type in that column, and then a multiplier or an empty cell."""
    cells = row.cells if row else {}
    return fold(str(cells.get(column))) in types and is_number(cells.get(column + 1, 1))
