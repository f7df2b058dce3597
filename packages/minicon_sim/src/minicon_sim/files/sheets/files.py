"""Loading a spreadsheet, and making one that is sure to load again."""

import os
import warnings
from pathlib import Path

from gamerules import GameRulesError
from gamerules.plumbing.atomic import refusing
from gamerules.plumbing.documents import FilePath, located, read_bytes, read_text
from gamerules.plumbing.text import show
from minicon_sim.files.sheets import cells, grids
from minicon_sim.files.sheets.reading import roster_of
from minicon_sim.files.sheets.tables import Kind, kind_of
from minicon_sim.files.sheets.writing import grids_of
from minicon_sim.model.roster import Roster

SUFFIXES = (".csv", ".xlsx", ".xls", ".xlsm", ".ods", ".numbers")
"""Those of spreadsheets. All but the first two are refused, and not taken for JSON."""


def load_sheet(path: FilePath) -> Roster:
    """Read a roster from a CSV file or a workbook."""
    with located(source=os.fspath(path)):
        return roster_of(_sheets(read_text(path) if _is_csv(path) else read_bytes(path)))


def sheet_bytes(roster: Roster, path: FilePath) -> bytes:
    """Return a roster as a CSV file or a workbook, if writing that to the path loses nothing."""
    with refusing(path):
        content = _written(roster, path)
        if lost := _lost(roster, _sheets(content.decode() if _is_csv(path) else content)):
            raise GameRulesError(f"a spreadsheet cannot hold {lost} exactly; use a .json file")
        if Path(path).is_file() and not _is_as_written(path):
            raise GameRulesError(
                "the spreadsheet there is somebody's own, and its notes, formulas and layout"
                " would be lost; name another file, or remove that one first"
            )
    return content


def _written(roster: Roster, path: FilePath) -> bytes:
    if _is_csv(path):
        return grids.csv_bytes(grids_of(roster, cells.marked))
    return grids.xlsx_bytes(grids_of(roster))


def _is_as_written(path: FilePath) -> bool:
    """Say whether a file is empty, or just what we write for the roster that it holds."""
    try:
        with warnings.catch_warnings(action="ignore"):
            content = read_bytes(path)
            again = content and _written(load_sheet(path), path)
    except GameRulesError:
        return False
    return content == again or (not _is_csv(path) and grids.parts(content) == grids.parts(again))


def _lost(roster: Roster, sheets: grids.Sheets) -> str | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            again = roster_of(sheets)
    except GameRulesError as error:
        return f"this roster ({str(error).splitlines()[-1].strip()})"
    kept = {(minicon, minicon.origin) for minicon in again}
    for minicon in roster:
        if (minicon, minicon.origin) not in kept:
            return show(minicon.name)
    return None if again == roster else "the game"


def _is_csv(path: FilePath) -> bool:
    if (suffix := Path(path).suffix.lower()) not in SUFFIXES[:2]:
        raise GameRulesError(f"a roster's spreadsheet is a .csv or .xlsx file, not {suffix}")
    return suffix == ".csv"


def _sheets(content: str | bytes) -> grids.Sheets:
    if isinstance(content, bytes):
        return grids.xlsx_sheets(content)
    return grids.csv_sheets(content, lambda row: kind_of(row) is Kind.MINICONS)
