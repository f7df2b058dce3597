"""Writing a matplotlib figure, which the caller has drawn."""

import io
import os
from pathlib import Path
from typing import Any

from gamerules.errors import GameRulesError
from gamerules.plumbing.atomic import write_file
from gamerules.plumbing.text import show


def chart_format(path: str | os.PathLike[str]) -> str:
    """Return the format that a file's suffix names. Ask before long work, to refuse early."""
    kind = Path(path).suffix.lower().removeprefix(".")
    if kind not in ("png", "svg", "pdf"):
        raise GameRulesError(f"a chart's file ends in .png, .svg or .pdf, unlike {show(str(path))}")
    return kind


def write_chart(figure: Any, path: str | os.PathLike[str]) -> None:
    """Write the figure whole or not at all."""
    picture = io.BytesIO()
    figure.savefig(picture, format=chart_format(path), dpi=110)
    write_file(path, picture.getvalue())
