"""The one rule for what a command writes, so that a slip of the hand destroys no file.

An output's suffix fits what is written, and it is neither an input nor another output. A file
whose name the command made up replaces a different one only with `--force`.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from gamerules.plumbing.atomic import check_writable, is_stream, refusing, write_file
from gamerules.plumbing.documents import FilePath


class Kind(NamedTuple):
    """What is written, as a message calls it, and the suffixes that a file of it may have."""

    name: str
    suffixes: tuple[str, ...]

    def suffix_of(self, path: FilePath) -> str:
        """Return the path's suffix in lower case, or refuse one that does not fit."""
        suffix = Path(path).suffix.lower()
        with refusing(path):
            if suffix not in self.suffixes:
                choice = " or ".join(", ".join(self.suffixes).rsplit(", ", 1))
                raise ValueError(f"{self.name} goes in a {choice} file")
        return suffix


CHART = Kind("a chart", (".png", ".svg", ".pdf"))
CSV = Kind("CSV", (".csv",))
HTML = Kind("HTML", (".html", ".htm"))
JSON = Kind("JSON", (".json",))
SVG = Kind("SVG", (".svg",))


def check_outputs(
    *outputs: tuple[FilePath | None, Kind], inputs: Iterable[FilePath | None] = ()
) -> None:
    """Refuse, before the work, each output that breaks the rule or cannot be written.

    `inputs` are the files of another kind that the command reads. A None is passed over.
    """
    taken = {_identity(path): "the command reads it" for path in inputs if path is not None}
    for path, kind in outputs:
        if path is None:
            continue
        with refusing(path):
            # A pipe or a device has no suffix to tell which of several formats is wanted.
            if is_stream(Path(path)) and kind is not CHART:
                continue
            check_writable(Path(path).resolve())
            if reason := taken.get(_identity(path)):
                raise ValueError(reason)
        kind.suffix_of(path)
        taken[_identity(path)] = "another output goes there too"


def write_unnamed(path: Path, content: str, *, force: bool) -> None:
    """Write a file that the user did not name, such as one level of a folder."""
    with refusing(path):
        if not force and path.exists() and path.read_bytes() != content.encode():
            raise ValueError("a different file is there; give --force to replace it")
    write_file(path, content)


def _identity(path: FilePath) -> object:
    try:
        found = Path(path).stat()
    except (OSError, ValueError):
        return Path(path).absolute()
    return found.st_dev, found.st_ino
