"""Field files: the lineups to play against, with their weights."""

import functools

from gamerules.plumbing.documents import (
    Faults,
    FilePath,
    JsonInput,
    load_document,
    match_keys,
    parse_document,
    split_version,
)
from minicon_sim.files.documents import limited
from minicon_sim.files.matches import read_lineup
from minicon_sim.files.rosters import builtin_roster
from minicon_sim.limits import MAX_OPPONENTS
from minicon_sim.model.opponents import Opponent
from minicon_sim.model.roster import Roster

_VERSION = 1


def parse_field(data: JsonInput, *, roster: Roster | None = None) -> tuple[Opponent, ...]:
    """Return the field in JSON, as text or parsed: `{"mix": [{"lineup": ..., "weight": 2}]}`.

    The list may also stand alone, and a lineup may stand for an entry of weight 1.
    """
    return parse_document(data, functools.partial(_read, roster or builtin_roster()))


def load_field(path: FilePath, *, roster: Roster | None = None) -> tuple[Opponent, ...]:
    """Read a field file. What `minicon meta --json` prints is one."""
    return load_document(path, functools.partial(_read, roster or builtin_roster()))


def _read(roster: Roster, data: object) -> tuple[Opponent, ...]:
    faults, place = Faults(), []
    if not isinstance(data, list):
        rest = split_version(data, _VERSION)[1]
        data = match_keys(rest, ["mix"], faults, required=["mix"], ignore_unknown=True).get("mix")
        faults.raise_any()
        place.append("mix")
    with faults.at(*place):
        field = limited(data, MAX_OPPONENTS, functools.partial(_opponent, roster))
    faults.raise_any()
    return field


def _opponent(roster: Roster, value: object) -> Opponent:
    if not isinstance(value, dict):
        return Opponent(read_lineup(value, roster))
    faults = Faults()
    entries = match_keys(value, ("lineup", "weight"), faults, required=["lineup"])
    faults.raise_any()
    with faults.at("lineup"):
        lineup = Opponent(read_lineup(entries["lineup"], roster)).lineup
    faults.raise_any()
    with faults.at("weight"):
        opponent = Opponent(lineup, entries.get("weight", 1))
    faults.raise_any()
    return opponent
