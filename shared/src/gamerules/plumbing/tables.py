"""Tables for a terminal and for a spreadsheet, in which names stay text."""

import csv
import io
from collections.abc import Iterable, Sequence

from gamerules.plumbing.text import printable

Rows = Iterable[Sequence[object]]


def text_table(headings: Sequence[str], rows: Rows) -> list[str]:
    """Return the lines of a table. A column whose heading starts with ">" is set to the right."""
    from rich.cells import cell_len

    cells = [[printable(title.removeprefix(">")) for title in headings]]
    cells += ([printable(str(cell)) for cell in row] for row in rows)
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    return [
        "  ".join(
            (cell.rjust if title.startswith(">") else cell.ljust)(
                width + len(cell) - cell_len(cell)
            )
            for title, width, cell in zip(headings, widths, row, strict=True)
        ).rstrip()
        for row in cells
    ]


def csv_table(headings: Sequence[str], rows: Rows) -> str:
    """Return a table as CSV, with a mark before any text that would run as a formula."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_csv_cell, row) for row in (headings, *rows))
    return text.getvalue()


def _csv_cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
