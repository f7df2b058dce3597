"""Writing a matplotlib figure, which the caller has drawn."""

import io
from typing import Any

from gamerules.plumbing.atomic import write_file
from gamerules.plumbing.documents import FilePath
from gamerules.plumbing.outputs import CHART


def write_chart(figure: Any, path: FilePath) -> None:
    """Write the figure whole or not at all, in the format that the suffix names."""
    picture = io.BytesIO()
    figure.savefig(picture, format=CHART.suffix_of(path)[1:], dpi=110)
    write_file(path, picture.getvalue())
