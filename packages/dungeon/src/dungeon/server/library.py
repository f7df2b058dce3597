"""The maps on offer. A file is read again when it changes, and all its games share one `Map`."""

import contextlib
import os
import re
import threading
import weakref
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from dungeon.errors import BadFileError, IllegalArgumentError
from dungeon.files.lines import COMMENT
from dungeon.files.maps import BUILTIN, MAP_SUFFIXES, load_map, map_files
from dungeon.model.maps import Map
from dungeon.storage.sharing import shared
from gamerules.plumbing.atomic import write_file
from gamerules.plumbing.documents import read_text
from gamerules.plumbing.text import printable, show

_FIRST = "first-steps"
_HINT = re.compile(rf"\s*+(?:[ \t]*+{COMMENT}.*+\n?)*+")
_LONGEST_HINT = 400
_FILE_NAME = re.compile(r"\w[\w #+().,-]{0,79}")

_Version = tuple[Path, int, int]


class Card(NamedTuple):
    """What the list of levels tells of a map. One that cannot be read has a `fault`."""

    hint: str = ""
    size: tuple[int, int] | None = None
    warnings: tuple[str, ...] = ()
    fault: str | None = None
    version: str = ""


def can_be_listed(name: str) -> bool:
    """A course client writes names into its page as HTML."""
    return set(name).isdisjoint("<>&")


def hint_in(path: Path) -> str:
    """Return the comment that opens a text map, up to any blank line, as one line."""
    found = _HINT.match("\n".join(read_text(path).splitlines()))
    lines = (line.strip().lstrip(COMMENT) for line in (found[0] if found else "").splitlines())
    return " ".join(" ".join(lines).split())[:_LONGEST_HINT]


class Library(Mapping[str, Map]):
    """A table of maps, a folder of them, or the built-in ones."""

    def __init__(
        self, source: Mapping[str, Map] | str | os.PathLike[str] | None, *, writable: bool
    ) -> None:
        given = BUILTIN if source is None else source
        self._source = given if isinstance(given, Mapping) else Path(given)
        self.writable = writable
        self._maps: weakref.WeakValueDictionary[_Version, Map] = weakref.WeakValueDictionary()
        self._cards: dict[_Version, Card] = {}
        self._writing = threading.Lock()
        if writable and (source is None or isinstance(source, Mapping)):
            raise IllegalArgumentError("writing maps needs a folder to write into: give --maps")
        if isinstance(self._source, Path):
            folder = printable(str(self._source))
            if not self._source.is_dir():
                raise IllegalArgumentError(f"{folder}: no such folder of maps")
            if not writable and not self:
                raise IllegalArgumentError(f"{folder}: the folder holds no .json or .txt maps")

    def __iter__(self) -> Iterator[str]:
        return iter(map_files(self._source) if isinstance(self._source, Path) else self._source)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __getitem__(self, name: str) -> Map:
        if isinstance(self._source, Path):
            return self._load(_version(map_files(self._source)[name]))
        return self._source[name]

    def levels(self) -> list[str]:
        """Return the names to offer, in the order of play."""
        return _in_order(self)

    def hint(self, name: str) -> str:
        """Return a map's one-line hint, which is empty if there is no such map or no hint."""
        if isinstance(self._source, Path) and (path := map_files(self._source).get(name)):
            with contextlib.suppress(ValueError):
                return hint_in(path)
        return ""

    def cards(self) -> dict[str, Card]:
        """Return each level's card. Only files that changed are read."""
        if not isinstance(self._source, Path):
            return {name: _card(self[name]) for name in self.levels()}
        files = map_files(self._source)
        listed = {name: _version(files[name]) for name in _in_order(files)}
        known = self._cards
        cards = self._cards = {v: known.get(v) or self._read_card(v) for v in listed.values()}
        return {name: cards[version] for name, version in listed.items()}

    def left_out(self) -> list[str]:
        """Return a sentence for each map that is not offered."""
        notes = [
            f"{show(name)} is not listed, because its name holds <, > or &."
            for name in self
            if not can_be_listed(name)
        ]
        if isinstance(self._source, Path):
            files = map_files(self._source)
            for path in sorted(self._source.glob("*")):
                if path.suffix.lower() not in MAP_SUFFIXES or path == files.get(path.stem):
                    continue
                if path.stem in files:
                    why = f"it hides behind {printable(files[path.stem].name)}. Rename one of them"
                else:
                    why = "it is not a file inside the folder"
                notes.append(f"{printable(path.name)} is not listed, because {why}.")
        return notes

    def write(self, name: str, suffix: str, text: str, *, replace: bool) -> str | None:
        """Write a map's file. If that needs a yes, write nothing and return the question."""
        if not self.writable or not isinstance(self._source, Path):
            raise IllegalArgumentError("this server writes no maps: start it with --write-maps")
        if not _FILE_NAME.fullmatch(name):
            raise IllegalArgumentError(
                f"{show(name)} cannot name a file: start with a letter or a digit, and use at most "
                "80 letters, digits, spaces and # + ( ) . , - _"
            )
        path = self._source / f"{name}{suffix}"
        with self._writing:
            twin = map_files(self._source).get(name, path)
            if path.is_symlink() or (path.exists() and not path.is_file()):
                raise IllegalArgumentError(f"{path.name} is not a plain file: choose another name")
            if twin != path:
                raise IllegalArgumentError(
                    f"the folder has {twin.name}, and one of the two files would hide the other: "
                    "choose another name, or that file's format"
                )
            if path.exists() and not replace:
                return f"The folder already has {path.name}. Replace it?"
            write_file(path, text)
        return None

    def _load(self, version: _Version) -> Map:
        if (level := self._maps.get(version)) is None:
            level = self._maps[version] = shared(load_map(version[0]))
        return level

    def _read_card(self, version: _Version) -> Card:
        path, changed, _ = version
        try:
            return _card(self._load(version))._replace(hint=hint_in(path), version=str(changed))
        except BadFileError as error:
            return Card(fault=str(BadFileError(error.faults, path.name)))


def _in_order(names: Iterable[str]) -> list[str]:
    return sorted(filter(can_be_listed, names), key=lambda name: (name != _FIRST, name))


def _card(level: Map) -> Card:
    return Card(size=(level.width, level.height), warnings=tuple(map(str, level.warnings)))


def _version(path: Path) -> _Version:
    try:
        status = path.stat()
    except OSError:  # It has just gone, and reading it will say so.
        return path, 0, 0
    return path, status.st_mtime_ns, status.st_size
