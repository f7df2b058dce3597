"""Match files."""

import functools

import cattrs

from gamerules.plumbing.documents import (
    FilePath,
    JsonInput,
    load_document,
    parse_document,
    split_version,
    structure,
)
from minicon_sim.files.documents import converter_with, write_json
from minicon_sim.files.rosters import builtin_roster
from minicon_sim.limits import MAX_LINEUP
from minicon_sim.model.match import MATCH_VERSION, Match, Settings
from minicon_sim.model.minicons import Minicon
from minicon_sim.model.roster import Roster


def parse_match(data: JsonInput, *, roster: Roster | None = None) -> Match:
    """Return the match in JSON, as text or parsed. A lineup may name minicons of the roster."""
    return parse_document(data, functools.partial(read_match, roster=roster))


def load_match(path: FilePath, *, roster: Roster | None = None) -> Match:
    """Read a match file. A lineup may name minicons of the roster."""
    return load_document(path, functools.partial(read_match, roster=roster))


def save_match(match: Match, path: FilePath) -> None:
    """Write a match file, whole or not at all. It needs no roster to be read again."""
    write_json(path, match.to_json(), indent=2)


def read_match(data: object, roster: Roster | None) -> Match:
    """Return the match in parsed JSON."""
    return structure(_converter(roster), split_version(data, MATCH_VERSION)[1], Match)


def read_lineup(data: object, roster: Roster) -> tuple[Minicon, ...]:
    """Return a lineup in parsed JSON: a list as in a match, or names with commas between."""
    if isinstance(data, str):
        return roster.lineup(data)
    return structure(_converter(roster), data, tuple[Minicon, ...])


def read_settings(data: object) -> Settings:
    """Return the settings in parsed JSON."""
    return structure(_converter(None), data, Settings)


@functools.lru_cache(maxsize=4)
def _converter(roster: Roster | None) -> cattrs.Converter:
    return converter_with(MAX_LINEUP, roster or builtin_roster())
