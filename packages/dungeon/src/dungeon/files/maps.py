"""Maps in and out of files, in either form, and the built-in ones."""

import functools
import json
import os
import re
from pathlib import Path
from typing import Literal, TypeAlias

import attrs

from dungeon.errors import IllegalArgumentError, UnknownChoiceError, finding, reading
from dungeon.files import writing
from dungeon.files.advice import Warnings
from dungeon.files.json_maps import read_json_map
from dungeon.files.text_maps import read_text_map
from dungeon.model.maps import Map
from gamerules.plumbing.atomic import write_file
from gamerules.plumbing.documents import FilePath, JsonInput, parse_json, read_text
from gamerules.plumbing.names import Names
from gamerules.plumbing.text import show

MapFormat: TypeAlias = Literal["text", "json"]
"""The two forms in which a map is written."""

BUILTIN = Path(__file__).parent.parent / "maps"
_PICTURE = re.compile(r"^[ \t]*+map[ \t]*+:", re.IGNORECASE | re.MULTILINE)
MAP_SUFFIXES = (".txt", ".json")


def load_map(path: FilePath, *, min_width: int = 1, min_height: int = 1) -> Map:
    """Read a map file, JSON or text, named after the file. It grows to any size given."""
    with reading(os.fspath(path)):
        text = read_text(path)
        # The name only decides how to explain a file that is in neither form.
        is_json = _format_by_name(path) == "json" and not _PICTURE.search(text)
        return _read(text, Path(path).stem, min_width, min_height, is_json=is_json)


def parse_map(
    data: JsonInput, *, name: str = "map", min_width: int = 1, min_height: int = 1
) -> Map:
    """Read a map from parsed JSON, or from the text of a file in either form."""
    with reading(""):
        return _read(data, name, min_width, min_height)


def format_map(map: Map, format: MapFormat = "text") -> str:
    """Return the text of a map's file, which reads back as an equal map."""
    if format not in ("text", "json"):
        raise IllegalArgumentError(f'a map is written as "text" or "json", not {show(format)}')
    return writing.as_json(map) if format == "json" else writing.as_text(map)


def save_map(map: Map, path: FilePath) -> None:
    """Write a map, whole or not at all: as JSON if the name ends in `.json`, or else as text."""
    write_file(path, format_map(map, _format_by_name(path)))


def builtin_maps() -> tuple[str, ...]:
    """Return the names of the maps that come with the package."""
    return tuple(map_files(BUILTIN))


def builtin_map(name: str) -> Map:
    """Return a map that comes with the package."""
    return _load_builtin(find_map_file(BUILTIN, name))


def find_map(argument: str) -> Map:
    """Return the map in a file, or else the built-in map of that name."""
    if os.path.isfile(argument) or Path(argument).suffix or os.sep in argument:  # noqa: PTH113
        return load_map(argument)
    try:
        return builtin_map(argument)
    except UnknownChoiceError as error:
        raise UnknownChoiceError(f"no such file, and {error}") from None


def map_files(folder: Path) -> dict[str, Path]:
    """Return a folder's map files by name, sorted. Links that lead out of it are left out."""
    return {
        path.stem: path
        for path in sorted(folder.glob("*"), key=lambda path: (path.stem, path.suffix == ".json"))
        if path.suffix.lower() in MAP_SUFFIXES
        and path.is_file()
        and path.resolve().is_relative_to(folder.resolve())
    }


def find_map_file(folder: Path, name: str) -> Path:
    with finding():
        return Names("map", map_files(folder)).find(name)


@functools.cache
def _load_builtin(path: Path) -> Map:
    return load_map(path)


def _format_by_name(path: FilePath) -> MapFormat:
    return "json" if Path(path).suffix.lower() == ".json" else "text"


def _read(data: object, name: str, width: int, height: int, *, is_json: bool = False) -> Map:
    notes = Warnings()
    if isinstance(data, bytes):
        data = data.decode(json.detect_encoding(data), errors="replace")
    if not isinstance(data, str):
        level = read_json_map(data, notes)
    elif is_json or data.lstrip("\ufeff \t\r\n").startswith(("{", "[", "//", "/*")):
        document = parse_json(data)
        notes.extend(document.warnings)
        level = read_json_map(document.data, notes)
    else:
        level = read_text_map(data, notes)
    return attrs.evolve(
        level,
        width=max(level.width, width),
        height=max(level.height, height),
        name=name,
        warnings=notes.all(),
    )
