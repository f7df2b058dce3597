"""The maps on offer. A file is read again when it changes, and all its games share one `Map`."""

import contextlib
import os
import re
import threading
import weakref
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from dungeon.errors import BadFileError, IllegalArgumentError
from dungeon.files.advice import warnings_of
from dungeon.files.maps import BUILTIN, MAP_SUFFIXES, MapFormat, format_of, load_maps, map_files
from dungeon.model.maps import Map
from dungeon.storage.sharing import shared
from gamerules.plumbing.atomic import write_file
from gamerules.plumbing.text import printable, show

_FIRST = "first-steps"
_FILE_NAME = re.compile(r"\w[\w #+().,-]{0,79}")


class Card(NamedTuple):
    """What the list of levels tells of a map. One that cannot be read has a `fault`."""

    hint: str = ""
    size: tuple[int, int] | None = None
    warnings: tuple[str, ...] = ()
    fault: str | None = None
    version: str = ""


class MapFile(NamedTuple):
    """A map's own file in the folder. Its `version` changes whenever it is written."""

    format: MapFormat
    version: str


class _Listing(NamedTuple):
    """The maps as they were when each file, by its stem, had that version.

    With a `fault` in a whole collection, they are the last that could be read.
    """

    versions: dict[str, str]
    maps: Mapping[str, Map]
    fault: str | None = None

    def key(self, name: str) -> tuple[str, str]:
        """Return a map's name with the version of its file, or else of its collection."""
        return name, self.versions.get(name) or self.versions.get(name.rpartition("-")[0], "")


def can_be_listed(name: str) -> bool:
    """A course client writes names into its page as HTML."""
    return set(name).isdisjoint("<>&")


class Library(Mapping[str, Map]):
    """A table of maps, a folder of them, a Sokoban collection, or the built-in ones."""

    def __init__(
        self, source: Mapping[str, Map] | str | os.PathLike[str] | None, *, writable: bool
    ) -> None:
        given = BUILTIN if source is None else source
        self._path = None if isinstance(given, Mapping) else Path(given)
        self._folder = self._path if self._path and self._path.is_dir() else None
        self._listing = _Listing({}, given if isinstance(given, Mapping) else {})
        self.writable = writable
        self._maps = weakref.WeakValueDictionary[tuple[str, str], Map]()
        self._cards: dict[tuple[str, str], Card] = {}
        self._writing = threading.Lock()
        named = printable(str(self._path))
        if self._path and not self._path.exists():
            raise IllegalArgumentError(f"{named}: no such folder or file of maps")
        if writable and (source is None or not self._folder):
            raise IllegalArgumentError("writing maps needs a folder to write into: give --maps")
        if self._path and not writable and not self:
            raise IllegalArgumentError(
                f"{named}: the folder holds no {'/'.join(MAP_SUFFIXES)} file"
            )

    def __iter__(self) -> Iterator[str]:
        """Yield the names in the order of play."""
        return iter(sorted(self._now().maps, key=_rank))

    def __len__(self) -> int:
        return len(self._now().maps)

    def __contains__(self, name: object) -> bool:
        return name in self._now().maps

    def __getitem__(self, name: str) -> Map:
        return self._load(self._now(), name)

    def levels(self) -> list[str]:
        """Return the names to offer."""
        return list(filter(can_be_listed, self))

    def after(self, name: str) -> list[str]:
        """Return the levels that follow one, even if it is no longer there."""
        return [each for each in self.levels() if _rank(each) > _rank(name)]

    def cards(self) -> dict[str, Card]:
        """Return each level's card. Only files that changed are read."""
        listing, known = self._now(), self._cards
        keys = (listing.key(name) for name in self.levels() if name in listing.maps)
        cards = self._cards = {key: known.get(key) or self._card(listing, *key) for key in keys}
        return {name: card for (name, _), card in cards.items()}

    def left_out(self) -> list[str]:
        """Return a sentence for each map that is not offered."""
        notes = [
            f"{show(name)} is not listed, because its name holds <, > or &."
            for name in self
            if not can_be_listed(name)
        ]
        if fault := self._now().fault:
            notes.append(f"These are the levels as they were. {fault}")
        if self._folder:
            files = map_files(self._folder)
            for path in sorted(self._folder.glob("*")):
                if path.suffix.lower() not in MAP_SUFFIXES or path == files.get(path.stem):
                    continue
                if path.stem in files:
                    why = f"it hides behind {printable(files[path.stem].name)}. Rename one of them"
                else:
                    why = "it is not a file inside the folder"
                notes.append(f"{printable(path.name)} is not listed, because {why}.")
        return notes

    def file(self, name: str) -> MapFile | None:
        path = map_files(self._folder).get(name) if self._folder else None
        return MapFile(format_of(path), _version(path)) if path else None

    def write(self, name: str, suffix: str, text: str, *, seen: str, replace: bool) -> str | None:
        """Write a map's file. If that needs a yes, write nothing and return the question.

        `seen` is the version that the writer began from, if it is known.
        """
        if not self.writable or not self._folder:
            raise IllegalArgumentError("this server writes no maps: start it with --write-maps")
        if not _FILE_NAME.fullmatch(name):
            raise IllegalArgumentError(
                f"{show(name)} cannot name a file: start with a letter or a digit, and use at most "
                "80 letters, digits, spaces and # + ( ) . , - _"
            )
        path = self._folder / f"{name}{suffix}"
        with self._writing:
            twin = map_files(self._folder).get(name, path)
            if path.is_symlink() or (path.exists() and not path.is_file()):
                raise IllegalArgumentError(f"{path.name} is not a plain file: choose another name")
            question = _before_replacing(twin, seen) if twin.is_file() else None
            if twin != path:
                raise IllegalArgumentError(
                    f"the folder has {twin.name}, and one of the two files would hide the other: "
                    "choose another name, or that file's format"
                )
            if question and not replace:
                return question
            write_file(path, text)
        return None

    def _now(self) -> _Listing:
        if self._path:
            files = map_files(self._folder) if self._folder else {self._path.stem: self._path}
            versions = {stem: _version(file) for stem, file in files.items()}
            if versions != self._listing.versions:
                try:
                    self._listing = _Listing(versions, load_maps(self._path))
                except BadFileError as error:
                    if not self._listing.maps:
                        raise
                    fault = str(_by_file_name(error))
                    self._listing = _Listing(versions, self._listing.maps, fault)
        return self._listing

    def _load(self, listing: _Listing, name: str) -> Map:
        if not self._path:
            return listing.maps[name]
        if (level := self._maps.get(key := listing.key(name))) is None:
            try:
                level = self._maps[key] = shared(listing.maps[name])
            except BadFileError as error:
                raise _by_file_name(error) from None
        return level

    def _card(self, listing: _Listing, name: str, version: str) -> Card:
        try:
            level = self._load(listing, name)
        except BadFileError as error:
            return Card(fault=str(error))
        warnings = tuple(map(str, level.warnings))
        return Card(level.notes.hint, (level.width, level.height), warnings, version=version)


def _by_file_name(error: BadFileError) -> BadFileError:
    """Visitors are not told where the server's files lie."""
    return BadFileError(error.faults, Path(error.source).name)


def _rank(name: str) -> tuple[bool, str]:
    return name != _FIRST, name


def _before_replacing(path: Path, seen: str) -> str:
    """Return the question to ask, and below it whatever the file holds that a draft cannot."""
    lost: list[str] = []
    with contextlib.suppress(BadFileError):
        maps = load_maps(path)
        if len(maps) > 1:
            raise IllegalArgumentError(
                f"{path.name} is a collection of {len(maps):,} levels: choose another name"
            )
        lost = _not_kept(maps[path.stem])
    if seen and seen != _version(path):
        return "\n".join([f"{path.name} has been changed since you opened it. Replace it?", *lost])
    return "\n".join([f"The folder already has {path.name}. Replace it?", *lost])


def _not_kept(level: Map) -> list[str]:
    """Return a sentence for each part of a map's file that reading it passed over or corrected."""
    of_the_level = {each.message for each in warnings_of(level)}
    of_the_file = [each for each in level.warnings if each.message not in of_the_level]
    return [
        *(f"That drops {part}." for part in level.ignored),
        *(f"It is written as it was read, with this warning: {each}." for each in of_the_file),
    ]


def _version(path: Path) -> str:
    try:
        status = path.stat()
    except OSError:  # It has just gone, and reading it will say so.
        return ""
    return f"{status.st_mtime_ns}-{status.st_size}{path.suffix}"
