"""Roster files, and the built-in roster."""

import functools
from importlib import resources

from gamerules.plumbing.documents import (
    FilePath,
    JsonInput,
    load_document,
    parse_document,
    split_version,
    structure,
)
from minicon_sim.files.documents import converter_with, write_json
from minicon_sim.limits import MAX_ROSTER
from minicon_sim.model.roster import ROSTER_VERSION, Roster

_CONVERTER = converter_with(MAX_ROSTER)


def parse_roster(data: JsonInput) -> Roster:
    """Return the roster in JSON, as text or parsed: `{"minicons": [...]}`."""
    return parse_document(data, _read)


def load_roster(path: FilePath) -> Roster:
    """Read a roster file."""
    return load_document(path, _read)


def save_roster(roster: Roster, path: FilePath) -> None:
    """Write a roster file, whole or not at all."""
    write_json(path, roster.to_json(), indent=2)


@functools.cache
def builtin_roster() -> Roster:
    """Return the built-in roster: 20 minicons that cover every type, trigger and effect."""
    content = resources.files("minicon_sim.files").joinpath("roster.json").read_bytes()
    return parse_roster(content)


def _read(data: object) -> Roster:
    return structure(_CONVERTER, split_version(data, ROSTER_VERSION)[1], Roster)
