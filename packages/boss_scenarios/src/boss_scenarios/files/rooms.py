"""Reading the strats of an sm-json-data room file."""

from pathlib import Path

import attrs

from boss_scenarios.files.upstream import CONVERTER, entries
from boss_scenarios.limits import MAX_STRATS
from boss_scenarios.model.room import Room, Strat
from gamerules import LimitError
from gamerules.plumbing.documents import (
    Faults,
    FilePath,
    JsonInput,
    as_list,
    as_text,
    load_document,
    parse_document,
)


def load_room(path: FilePath) -> Room:
    """Read a room file, such as `region/lowernorfair/east/Ridley's Room.json`."""
    room = load_document(path, lambda data: _read_room(data, Path(path).stem))
    return attrs.evolve(room, source=str(path))


def parse_room(data: JsonInput) -> Room:
    """Read a room from JSON text, or from JSON that is already parsed."""
    return parse_document(data, lambda data: _read_room(data, "Room"))


def _read_room(data: object, name: str) -> Room:
    faults, strats = Faults(), []
    room = entries(data, "strats", optional=("name",))
    with faults.at("name"):
        name = as_text(room.get("name", name))
    with faults.at("strats"):
        if len(listed := as_list(room["strats"])) > MAX_STRATS:
            raise LimitError(f"past the limit of {MAX_STRATS:,} strats in a room")
        for index, strat in enumerate(listed):
            with faults.at("strats", index):
                strats.append(CONVERTER.structure(strat, Strat))
    faults.raise_any()
    return Room(name, tuple(strats))
