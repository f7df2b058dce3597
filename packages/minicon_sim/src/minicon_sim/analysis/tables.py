"""The reports' tables, for a terminal and for a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence

from gamerules.text import csv_cell, printable


def aligned(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Return a table with its first column to the left and the rest to the right."""
    cells = [[printable(str(cell)) for cell in row] for row in (headings, *rows)]
    first, *widths = (max(map(len, column)) for column in zip(*cells, strict=True))
    return "\n".join(
        "  ".join([label.ljust(first), *map(str.rjust, rest, widths)]).rstrip()
        for label, *rest in cells
    )


def as_csv(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Return a table as CSV in which no name can run as a formula."""
    text = io.StringIO()
    csv.writer(text).writerows(map(csv_cell, row) for row in (headings, *rows))
    return text.getvalue()
