"""Roster files, and the built-in roster."""

import contextlib
import functools
from importlib import resources

from gamerules import DocumentError
from gamerules.plumbing.documents import (
    Faults,
    FilePath,
    JsonInput,
    load_document,
    match_keys,
    parse_document,
    split_version,
    structure,
)
from minicon_sim.files.documents import write_json
from minicon_sim.files.minicons import converter_for
from minicon_sim.model.game import Game
from minicon_sim.model.roster import ROSTER_VERSION, Roster
from minicon_sim.model.types import TypeName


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
    """Return the built-in roster: 20 minicons that cover all of Arcadia's rules."""
    content = resources.files("minicon_sim.files").joinpath("roster.json").read_bytes()
    return parse_roster(content)


def _read(data: object) -> Roster:
    rest, types = split_version(data, ROSTER_VERSION)[1], tuple[TypeName, ...]()
    # A faulty game is reported with the rest, and the minicons may then have any type.
    with contextlib.suppress(DocumentError):
        written = match_keys(rest, ["game"], Faults(), ignore_unknown=True).get("game", {})
        types = tuple(structure(converter_for(()), written, Game).settings.chart)
    return structure(converter_for(types), rest, Roster)
