"""Reading and writing placements: our JSON format, and the text of a spoiler log."""

import re
import warnings
from collections.abc import Callable, Iterator
from typing import Any

import attrs

from boss_scenarios.files.connections import read_connections, read_where
from boss_scenarios.files.loadouts import read_loadout
from boss_scenarios.files.overrides import read_overrides
from boss_scenarios.limits import MAX_LOCATIONS, MAX_PLACEMENT_BYTES
from boss_scenarios.model.fields import name_list
from boss_scenarios.seeds.placement import FORMAT_VERSION, Placement
from gamerules import GameRulesError, LimitError
from gamerules.plumbing.atomic import write_file
from gamerules.plumbing.documents import (
    Faults,
    FilePath,
    JsonInput,
    as_list,
    dumps,
    located,
    parse_document,
    read_keys,
    read_text,
    split_version,
)
from gamerules.plumbing.names import fold
from gamerules.plumbing.text import show

_JSON = re.compile(r"\s*(\{|\[\s*[\]{\"]|//|/\*)")
_LABELS = ("seed", "version")
_LATER_PARTS = ("playthrough", "paths")
_BOSSES = (
    *("Kraid", "Phantoon", "Draygon", "Ridley", "Mother Brain"),
    *("Spore Spawn", "Crocomire", "Botwoon", "Golden Torizo"),
)
"""Some logs list each boss as a location that holds itself."""
_READERS: dict[str, Callable[[Any], object]] = {
    "items": lambda value: Placement(value).items,
    "doors": lambda value: Placement(doors=value).doors,
    "start": read_where,
    "flags": lambda value: name_list(value if isinstance(value, str) else as_list(value)),
    "loadout": read_loadout,
    "connections": lambda v: read_connections(v if isinstance(v, dict) else {"connections": v}),
    "overrides": read_overrides,
}


def load_placement(path: FilePath) -> Placement:
    """Read a placement from a JSON file, or from a spoiler log's `Location: Item` lines."""
    text = read_text(path, max_bytes=MAX_PLACEMENT_BYTES)
    with located(source=str(path)):
        return attrs.evolve(parse_placement(text), source=str(path))


def parse_placement(data: JsonInput) -> Placement:
    """Read a placement from JSON text, from parsed JSON, or from the text of a spoiler log."""
    if isinstance(data, str) and not _JSON.match(data := data.removeprefix("\ufeff")):
        return _read_spoiler(data)
    return parse_document(data, read_placement)


def save_placement(placement: Placement, path: FilePath) -> None:
    """Write a placement as JSON."""
    write_file(path, dumps(placement.to_json(), indent=2) + "\n")


def read_placement(data: object) -> Placement:
    """Read a placement from part of a document."""
    _, keys = split_version(data, FORMAT_VERSION)
    stated = {key: value for key, value in keys.items() if value is not None}
    return Placement(**read_keys(stated, _READERS))


def _read_spoiler(text: str) -> Placement:
    """Read `Location: Item` lines, skipping those that every log has beside them."""
    faults, items = Faults(), dict[Any, str]()
    for number, line in _location_lines(text):
        location, _, item = (part.strip() for part in line.lstrip("-* \t").rpartition(":"))
        if fold(location) in _LABELS or (location == item and item in _BOSSES):
            continue
        with faults.at(f"line {number}"):
            if not location:
                raise GameRulesError(f'expected "Location: Item", got {show(line)}')
            if location in items:
                raise GameRulesError(f"the location {show(location)} is given twice")
            items[location] = item
        if len(items) > MAX_LOCATIONS:
            raise LimitError(f"past the limit of {MAX_LOCATIONS:,} locations")
    faults.raise_any()
    if not items:
        raise GameRulesError('it has no "Location: Item" line')
    return Placement(items)


def _location_lines(text: str) -> Iterator[tuple[int, str]]:
    """Yield the numbered lines but for comments, rules, headings and a whole log's other parts."""
    lines = [
        (number, line)
        for number, line in enumerate(map(str.strip, text.splitlines()), start=1)
        if not line.startswith("#") and any(map(str.isalnum, line))
    ]
    headings = [fold(line[:-1]) if line.endswith(":") else None for _, line in lines]
    first = headings.index("locations") if "locations" in headings else 0
    last = next((at for at in range(first, len(lines)) if headings[at] in _LATER_PARTS), len(lines))
    if first:
        warnings.warn(
            f"the log's first {lines[first][0] - 1} lines are not applied: give any other start, "
            "doors or connections in a JSON placement",
            stacklevel=4,
        )
    return (lines[at] for at in range(first, last) if headings[at] is None)
