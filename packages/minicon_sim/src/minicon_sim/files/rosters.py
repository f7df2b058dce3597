"""Roster files, and the built-in roster."""

import contextlib
import functools
from importlib import resources
from pathlib import Path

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
from gamerules.plumbing.outputs import Kind
from minicon_sim.files.documents import json_bytes, save
from minicon_sim.files.minicons import converter_for
from minicon_sim.files.sheets.files import SUFFIXES, load_sheet, sheet_bytes
from minicon_sim.model.game import Game
from minicon_sim.model.roster import ROSTER_VERSION, Roster
from minicon_sim.model.types import TypeName

ROSTER_FILE = Kind("a roster", (".json", ".csv", ".xlsx"))


def parse_roster(data: JsonInput) -> Roster:
    """Return the roster in JSON, as text or parsed: `{"minicons": [...]}`."""
    return parse_document(data, _read)


def load_roster(path: FilePath) -> Roster:
    """Read a roster file: a spreadsheet if it ends in `.csv` or `.xlsx`, and otherwise JSON."""
    return load_sheet(path) if _is_sheet(path) else load_document(path, _read)


def save_roster(roster: Roster, path: FilePath) -> None:
    """Write a roster file in the format of its suffix, whole or not at all.

    A spreadsheet that holds more than we write, such as notes or formulas, is never replaced.
    """
    save(path, roster_bytes(roster, path))


def roster_bytes(roster: Roster, path: FilePath) -> bytes:
    """Return what `save_roster` would write, or raise its refusal."""
    return sheet_bytes(roster, path) if _is_sheet(path) else json_bytes(roster.to_json(), indent=2)


def _is_sheet(path: FilePath) -> bool:
    return Path(path).suffix.lower() in SUFFIXES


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
