"""Maps in and out of files, in any form, and the built-in ones."""

import contextlib
import functools
import json
import os
import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, Literal, TypeAlias

import attrs

from dungeon.errors import BadFileError, IllegalArgumentError, UnknownChoiceError, finding, reading
from dungeon.files import sokoban, writing
from dungeon.files.advice import Warnings
from dungeon.files.json_maps import read_json_map, read_json_text
from dungeon.files.text_maps import read_text_map
from dungeon.model.maps import Map, MapWarning
from gamerules.plumbing.atomic import write_file
from gamerules.plumbing.documents import FilePath, JsonInput, read_text
from gamerules.plumbing.names import Names
from gamerules.plumbing.text import show

MapFormat: TypeAlias = Literal["text", "json", "xsb"]
"""The forms in which a map is written. XSB is Sokoban's, which only some maps fit."""

BUILTIN = Path(__file__).parent.parent / "maps"
FORMATS: dict[str, MapFormat] = {".txt": "text", ".json": "json", ".xsb": "xsb", ".sok": "xsb"}
MAP_SUFFIXES = tuple(FORMATS)
FORMAT_NAMES = Names("format", {each: each for each in FORMATS.values()})

_WRITERS = {"text": writing.as_text, "json": writing.as_json, "xsb": sokoban.as_xsb}
_SECTION = re.compile(r"^[ \t]*+(?:map|goal|legend)[ \t]*+:", re.IGNORECASE | re.MULTILINE)
_BOXES = re.compile(r"^[-_ ]*+#[-_ #@+.]*+[$*]", re.MULTILINE)


class _Maps(Mapping[str, Map]):
    """Each map is read when it is asked for, so a bad one keeps nobody from the others."""

    def __init__(self, readers: dict[str, Callable[[], Map]]) -> None:
        self.readers = readers

    def __getitem__(self, name: str) -> Map:
        return self.readers[name]()

    def __contains__(self, name: object) -> bool:
        return name in self.readers

    def __iter__(self) -> Iterator[str]:
        return iter(self.readers)

    def __len__(self) -> int:
        return len(self.readers)

    def __repr__(self) -> str:
        return f"<{len(self)} maps>"


def load_map(
    path: FilePath, *, level: int | None = None, min_width: int = 1, min_height: int = 1
) -> Map:
    """Read a map file, named after the file. It grows to any size given.

    `level` chooses from a Sokoban collection, counting from 1.
    """
    with reading(os.fspath(path)):
        return _grown(choose_level(_in_file(path), level), min_width, min_height)


def load_maps(path: FilePath) -> Mapping[str, Map]:
    """Return the maps of a Sokoban collection, any other map file or a folder, by name, in order.

    A collection's levels are named like `microban-007`. A bad map is refused only when asked for.
    """
    if not os.path.isdir(path):  # noqa: PTH112
        return _in_file(path)
    files = map_files(Path(path))
    readers: dict[str, Callable[[], Map]] = {}
    for name, file in files.items():
        found: dict[str, Callable[[], Map]] = {name: functools.partial(load_map, file)}
        with contextlib.suppress(BadFileError):
            if format_of(file) != "json" and len(levels := _in_file(file)) > 1:
                found = levels.readers
        # A level that was converted into the same folder, and perhaps edited, hides its source.
        readers |= {each: read for each, read in found.items() if each == name or each not in files}
    return _Maps(readers)


def parse_map(
    data: JsonInput,
    *,
    name: str = "map",
    level: int | None = None,
    min_width: int = 1,
    min_height: int = 1,
) -> Map:
    """Read a map from parsed JSON, or from the text of a file in any form."""
    if isinstance(data, bytes):
        data = data.decode(json.detect_encoding(data), errors="replace")
    with reading(""):
        return _grown(choose_level(_in_data(data, name, ""), level), min_width, min_height)


def format_map(map: Map, format: MapFormat = "text") -> str:
    """Return the text of a map's file. Text and JSON read back as an equal map."""
    if format not in tuple(_WRITERS):
        raise IllegalArgumentError(
            f'a map is written as "text", "json" or "xsb", not {show(format)}'
        )
    return _WRITERS[format](map)


def save_map(map: Map, path: FilePath) -> None:
    """Write a map, whole or not at all: as JSON or XSB if the suffix says so, or else as text."""
    write_file(path, format_map(map, format_of(path)))


def builtin_maps() -> tuple[str, ...]:
    """Return the names of the maps that come with the package."""
    return tuple(map_files(BUILTIN))


def builtin_map(name: str) -> Map:
    """Return a map that comes with the package."""
    with finding():
        return _load_builtin(Names("map", map_files(BUILTIN)).find(name))


def find_maps(argument: str) -> Mapping[str, Map]:
    """Return the maps in a file, or else the built-in map of that name."""
    if os.path.isfile(argument) or Path(argument).suffix or os.sep in argument:  # noqa: PTH113
        return _in_file(argument)
    try:
        level = builtin_map(argument)
    except UnknownChoiceError as error:
        raise UnknownChoiceError(f"no such file, and {error}") from None
    return {level.name: level}


def find_map(argument: str, level: int | None = None) -> Map:
    return choose_level(find_maps(argument), level)


def choose_level(maps: Mapping[str, Map], level: int | None) -> Map:
    """Return the map of a number. With none it is the first, which warns of any others."""
    names = list(maps)
    if level is None:
        first = maps[names[0]]
        if len(names) == 1:
            return first
        more = MapWarning(f"this is the first of {len(names):,} levels, as no level was chosen")
        return attrs.evolve(first, warnings=(more, *first.warnings))
    if type(level) is not int or not 1 <= level <= len(names):
        held = f"the levels are 1 to {len(names):,}" if names[1:] else "the only level is 1"
        raise IllegalArgumentError(f"there is no level {show(level)}: {held}")
    return maps[names[level - 1]]


def map_files(folder: Path) -> dict[str, Path]:
    """Return a folder's map files by name, sorted. Links that lead out of it are left out."""
    rank = {"xsb": 0, "text": 1, "json": 2}
    return {
        path.stem: path
        for path in sorted(folder.glob("*"), key=lambda path: (path.stem, rank[format_of(path)]))
        if path.suffix.lower() in FORMATS
        and path.is_file()
        and path.resolve().is_relative_to(folder.resolve())
    }


def suffixes_of(format: MapFormat) -> tuple[str, ...]:
    return tuple(suffix for suffix, each in FORMATS.items() if each == format)


def format_of(path: FilePath) -> MapFormat:
    return FORMATS.get(Path(path).suffix.lower(), "text")


_load_builtin = functools.cache(load_map)


def _in_file(path: FilePath) -> _Maps:
    with reading(os.fspath(path)):
        return _in_data(read_text(path), Path(path).stem, os.fspath(path))


def _in_data(data: object, name: str, source: str) -> _Maps:
    def later(reader: Callable[[Any, Warnings], Map], part: object, name: str) -> Callable[[], Map]:
        return functools.partial(_read, reader, part, name, source)

    if not isinstance(data, str):
        return _Maps({name: later(read_json_map, data, name)})
    form = _format_in(data.removeprefix("\ufeff"), format_of(source))
    if form != "xsb":
        return _Maps({name: later(read_json_text if form == "json" else read_text_map, data, name)})
    boards = sokoban.split_boards(data)
    digits = len(str(len(boards)))
    named = {f"{name}-{b.number:0{digits}}" if len(boards) > 1 else name: b for b in boards}
    return _Maps({each: later(sokoban.read_board, board, each) for each, board in named.items()})


def _format_in(text: str, by_name: MapFormat) -> MapFormat:
    """Go by the content where it is plain. Sokoban collections often come as `.txt` files."""
    if by_name == "xsb":
        return "xsb"
    if text.lstrip().startswith(("{", "[", "//", "/*")):
        return "json"
    if _SECTION.search(text):
        return "text"
    return "xsb" if _BOXES.search(text) else by_name


def _read(reader: Callable[[Any, Warnings], Map], part: object, name: str, source: str) -> Map:
    warnings = Warnings()
    with reading(source):
        level = reader(part, warnings)
    return attrs.evolve(level, name=name, warnings=warnings.all(), ignored=(*warnings.ignored,))


def _grown(level: Map, width: int, height: int) -> Map:
    if level.width >= width and level.height >= height:
        return level
    return attrs.evolve(level, width=max(level.width, width), height=max(level.height, height))
