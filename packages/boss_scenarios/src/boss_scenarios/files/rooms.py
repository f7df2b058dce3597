"""Reading sm-json-data's room files."""

import functools
import warnings
from pathlib import Path

import attrs

from boss_scenarios.files.upstream import CONVERTER, TOO_OLD, entries, note_misspelt_within
from boss_scenarios.model.room import Room
from gamerules import GameRulesError
from gamerules.plumbing.documents import (
    Faults,
    FilePath,
    JsonInput,
    as_object,
    load_document,
    parse_document,
)
from gamerules.plumbing.text import printable

_NOT_A_ROOM = "roomDiagrams"


def load_room(path: FilePath) -> Room:
    """Read a room file, such as `region/lowernorfair/east/Ridley's Room.json`.

    A key that looks misspelt gives a Python warning.
    """
    notes = Faults(str(path))
    room = load_document(path, functools.partial(room_from, name=Path(path).stem, notes=notes))
    return _warned(attrs.evolve(room, source=str(path)), notes)


def parse_room(data: JsonInput) -> Room:
    """Read a room from JSON text, or from JSON that is already parsed."""
    notes = Faults()
    return _warned(parse_document(data, functools.partial(room_from, notes=notes)), notes)


def load_rooms(folder: FilePath) -> tuple[Room, ...]:
    """Read every room of an sm-json-data folder, in the order of their paths."""
    if not (paths := room_files(folder)):
        raise GameRulesError(f"{printable(str(folder))}: there are no rooms in its region folder")
    return tuple(map(load_room, paths))


def room_files(folder: FilePath) -> list[Path]:
    """Return the paths of a folder's rooms."""
    paths = sorted(Path(folder).glob("region/**/*.json"))
    return [path for path in paths if _NOT_A_ROOM not in (path.stem, path.parent.name)]


def room_from(data: object, *, notes: Faults, name: str = "Room") -> Room:
    """Return the room that parsed JSON describes, noting its misspelt keys."""
    found = entries(data, optional=("name", "rooms"))
    if "rooms" in found:
        raise GameRulesError(f"this file holds several rooms, {TOO_OLD}")
    note_misspelt_within(data, Room, notes)
    return CONVERTER.structure(data if "name" in found else as_object(data) | {"name": name}, Room)


def _warned(room: Room, notes: Faults) -> Room:
    prefix = f"{printable(notes.source)}: " if notes.source else ""
    for note in notes.found:
        warnings.warn(f"{prefix}{note}", stacklevel=3)
    return room
