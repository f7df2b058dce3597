"""The cells of CSV files and workbooks, whatever they mean."""

import csv
import io
import warnings
import zipfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import attrs

from gamerules import DocumentError, Fault, GameRulesError, LimitError
from gamerules.plumbing.tables import csv_table
from gamerules.plumbing.text import printable
from minicon_sim.limits import MAX_SHEET_CELLS, MAX_UNPACKED_BYTES

Grid: TypeAlias = Sequence[Sequence[str | int | float | None]]
"""Rows to write, the header first."""

_WIDEST_COLUMN = 30
_STAMP = "docProps/core.xml"


class Unreadable(NamedTuple):
    """What a cell holds when it has no value to give."""

    reason: str


@attrs.frozen(eq=False)
class Row:
    """The filled cells of a row, by column from 0.

    A CSV row has no `sheet`, but the `length` and `delimiter` that it was written with.
    """

    sheet: str
    number: int
    cells: Mapping[int, object]
    length: int = 0
    delimiter: str = ""

    def value(self, column: int) -> object:
        """Return what a cell holds, or raise if it gives nothing."""
        value = self.cells.get(column, Unreadable("the cell is empty"))
        if isinstance(value, Unreadable):
            raise GameRulesError(value.reason)
        return value

    def place(self, column: int) -> str:
        """Return a cell's address, such as `C5` or `Types!C5`."""
        letters = ""
        while column >= 0:
            letters, column = chr(ord("A") + column % 26) + letters, column // 26 - 1
        return f"{self.sheet}{'!' if self.sheet else ''}{letters}{self.number}"


Sheets: TypeAlias = dict[str, list[Row]]
"""The rows that hold anything, by the title of their sheet."""


def csv_sheets(text: str, is_header: Callable[[Row], bool]) -> Sheets:
    """Return a CSV file as one untitled sheet. Its delimiter is the one that gives it a header."""

    def has_header(delimiter: str) -> bool:
        return any(map(is_header, _csv_rows(text, delimiter, strict=False)))

    delimiter = next(filter(has_header, ",;\t"), ",")
    return {"": list(_csv_rows(text, delimiter, strict=True))}


def _csv_rows(text: str, delimiter: str, *, strict: bool) -> Iterator[Row]:
    lines = io.StringIO(text.removeprefix("\ufeff"), newline="")
    number = cells = 0
    try:
        for values in csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict):
            number, cells = number + 1, _counted(cells, values)
            if filled := _filled(values):
                yield Row("", number, filled, len(values), delimiter)
    except csv.Error as error:
        if strict:
            fault = Fault(f"not CSV, so check its quotation marks: {error}", (f"row {number + 1}",))
            raise DocumentError([fault]) from error


def xlsx_sheets(content: bytes) -> Sheets:
    """Return a workbook's sheets, with the value that each formula last gave."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise LimitError(f"it unpacks past the limit of {MAX_UNPACKED_BYTES:,} bytes")
        with warnings.catch_warnings():
            # They are about styles and extensions, which it would drop if it saved the file.
            warnings.simplefilter("ignore")
            return dict(_xlsx_sheets(content))
    except GameRulesError:
        raise
    except Exception as error:
        # openpyxl has no error of its own, and passes on whatever a damaged part causes.
        cause = printable(str(error))
        raise GameRulesError(f"not an .xlsx workbook, or one with a password: {cause}") from error


def _xlsx_sheets(content: bytes) -> Iterator[tuple[str, list[Row]]]:
    import openpyxl  # type: ignore[import-untyped]

    books: list[Any] = [
        openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=data_only)
        for data_only in (True, False)
    ]
    cells = 0
    for shown, typed in zip(*(book.worksheets for book in books), strict=True):
        # Some programs state a sheet's size wrongly.
        shown.reset_dimensions()
        typed.reset_dimensions()
        rows = []
        for number, both in enumerate(zip(shown.rows, typed.rows, strict=True), start=1):
            cells = _counted(cells, both[0])
            if filled := _filled(list(map(_xlsx_value, *both))):
                rows.append(Row(shown.title, number, filled))
        yield shown.title, rows


def _xlsx_value(shown: Any, typed: Any) -> object:
    if shown.data_type == "e":
        return Unreadable(f"the cell holds the error {printable(str(shown.value))}")
    if typed.data_type == "f" and shown.data_type == "n" and shown.value is None:
        return Unreadable("its formula has no value yet; save the file in a spreadsheet program")
    # A spreadsheet shows 15 digits, which hides that 100 * 1.1 is not quite 110.
    return float(f"{shown.value:.15g}") if isinstance(shown.value, float) else shown.value


def _filled(values: Sequence[object]) -> dict[int, object]:
    stripped = (value.strip() if isinstance(value, str) else value for value in values)
    return {column: value for column, value in enumerate(stripped) if value not in (None, "")}


def _counted(cells: int, row: Sequence[object]) -> int:
    if (cells := cells + max(1, len(row))) > MAX_SHEET_CELLS:
        raise LimitError(f"it has more cells than the limit of {MAX_SHEET_CELLS:,}")
    return cells


def csv_bytes(grids: Mapping[str, Grid]) -> bytes:
    """Return the grids one under another, with the mark by which Excel knows UTF-8."""
    rows = [row for grid in grids.values() for row in ((), *grid)][1:]
    width = max(map(len, rows))
    header, *rest = ([*row, *[None] * (width - len(row))] for row in rows)
    return csv_table([str(title or "") for title in header], rest).encode("utf-8-sig")


def xlsx_bytes(grids: Mapping[str, Grid]) -> bytes:
    """Return a workbook with a sheet for each grid."""
    import openpyxl

    book = openpyxl.Workbook()
    book.remove(book.worksheets[0])
    for title, grid in grids.items():
        sheet = book.create_sheet(title)
        for row in grid:
            sheet.append([printable(value) if isinstance(value, str) else value for value in row])
        sheet.freeze_panes = "B2"
        for column in sheet.columns:
            widest = max(len(str(cell.value or "")) for cell in column)
            sheet.column_dimensions[column[0].column_letter].width = min(widest + 3, _WIDEST_COLUMN)
            column[0].font = openpyxl.styles.Font(bold=True)
            for cell in column:
                if isinstance(cell.value, str):
                    # Never a formula, a number or a date, even once it has been edited.
                    cell.data_type, cell.number_format = "s", "@"
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def parts(content: bytes) -> dict[str, int]:
    """Return the checksum of each part of a workbook, but for the one with the time of saving."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {each.filename: each.CRC for each in archive.infolist() if each.filename != _STAMP}
