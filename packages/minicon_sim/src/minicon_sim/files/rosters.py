"""Roster files, and the built-in roster."""

import functools
from importlib import resources

from gamerules.plumbing.documents import parse_json, structure
from minicon_sim.files.documents import (
    FilePath,
    converter_with,
    read_file,
    without_version,
    write_json,
)
from minicon_sim.limits import MAX_ROSTER
from minicon_sim.model.roster import ROSTER_VERSION, Roster

_CONVERTER = converter_with(MAX_ROSTER)


def parse_roster(data: object) -> Roster:
    """Return the roster in parsed JSON: `{"minicons": [...]}`."""
    return structure(_CONVERTER, without_version(data, ROSTER_VERSION), Roster)


def load_roster(path: FilePath) -> Roster:
    """Read a roster file."""
    return read_file(path, parse_roster)


def save_roster(roster: Roster, path: FilePath) -> None:
    """Write a roster file, whole or not at all."""
    write_json(path, roster.to_json(), indent=2)


@functools.cache
def builtin_roster() -> Roster:
    """Return the built-in roster: 20 minicons that cover every type, trigger and effect."""
    content = resources.files("minicon_sim.files").joinpath("roster.json").read_bytes()
    return parse_roster(parse_json(content).data)
