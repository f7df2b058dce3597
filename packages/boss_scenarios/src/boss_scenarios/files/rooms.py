"""Reading the strats of an sm-json-data room file."""

import os
import warnings
from collections.abc import Callable
from pathlib import Path

from boss_scenarios.files.upstream import entries
from boss_scenarios.limits import MAX_STRATS
from boss_scenarios.model.room import Room, Strat
from gamerules import GameRulesError, LimitError
from gamerules.plumbing.documents import Faults, as_int, as_list, as_text, read_json


def load_room(path: str | os.PathLike[str]) -> Room:
    """Read a room file, such as `region/lowernorfair/east/Ridley's Room.json`."""
    document = read_json(path)
    for fault in document.warnings:
        warnings.warn(f"{document.source}: {fault}", stacklevel=2)
    return _read_room(document.data, document.source)


def parse_room(data: object) -> Room:
    """Read a room from parsed JSON. Only its name and its strats are kept."""
    return _read_room(data, "")


def _read_room(data: object, source: str) -> Room:
    faults, strats = Faults(source), []
    with faults.at():
        room = entries(data, "strats", optional=("name",))
        with faults.at("name"):
            name = as_text(room.get("name", Path(source).stem or "Room"))
        with faults.at("strats"):
            if len(listed := as_list(room["strats"])) > MAX_STRATS:
                raise LimitError(f"past the limit of {MAX_STRATS:,} strats in a room")
            for index, strat in enumerate(listed):
                with faults.at("strats", index):
                    strats.append(_read_strat(strat))
    faults.raise_any()
    return Room(name, tuple(strats), source=source)


def _read_strat(data: object) -> Strat:
    faults, found = Faults(), entries(data, "name", "requires", optional=("id", "link"))
    readers: dict[str, Callable[[object], object]] = {
        "name": as_text,
        "requires": as_list,
        "id": as_int,
        "link": _as_link,
    }
    for key, value in found.items():
        if value is not None or key in ("name", "requires"):
            with faults.at(key):
                found[key] = readers[key](value)
    faults.raise_any()
    return Strat(**found)


def _as_link(value: object) -> tuple[int, ...]:
    if len(nodes := as_list(value)) != 2:
        raise GameRulesError(f"expected a list of 2 nodes, got one of {len(nodes)}")
    return tuple(map(as_int, nodes))
