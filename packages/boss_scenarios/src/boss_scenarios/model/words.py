"""Putting figures and tables into plain text."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from gamerules.text import printable

FRAMES_A_SECOND = 60


def ratio(number: Fraction) -> str:
    """Return an exact figure as JSON carries it: "p/q" in lowest terms."""
    return f"{number.numerator}/{number.denominator}"


def decimal(number: Fraction, places: int = 2) -> str:
    """Return a figure for people, rounded and without trailing zeros."""
    return f"{float(number):.{places}f}".rstrip("0").rstrip(".")


def seconds(frames: Fraction) -> str:
    """Return a duration for people."""
    return f"{float(frames / FRAMES_A_SECOND):.1f} s"


def counted(counts: Mapping[str, int], *, empty: str = "no ammo") -> str:
    """Return counts such as "3 Missile, 10 Super"."""
    return printable(", ".join(f"{count} {name}" for name, count in counts.items())) or empty


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> list[str]:
    """Return the lines of a table. A column whose heading starts with ">" is set to the right."""
    cells = [[title.removeprefix(">") for title in header]]
    cells += ([printable(str(cell)) for cell in row] for row in rows)
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return [
        "  ".join(
            cell.rjust(width) if title.startswith(">") else cell.ljust(width)
            for title, width, cell in zip(header, widths, row, strict=True)
        ).rstrip()
        for row in cells
    ]
