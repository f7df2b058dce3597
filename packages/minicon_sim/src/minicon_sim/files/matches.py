"""Match files."""

import functools

import cattrs

from gamerules.atomic import write_file
from gamerules.documents import dumps, make_converter, structure
from minicon_sim.files.reading import CONVERTER, FilePath, read_file, without_version
from minicon_sim.files.rosters import builtin_roster
from minicon_sim.model.match import MATCH_VERSION, Match
from minicon_sim.model.minicons import Minicon
from minicon_sim.model.roster import Roster


def parse_match(data: object, *, roster: Roster | None = None) -> Match:
    """Return the match in parsed JSON. A lineup may name minicons of the roster."""
    converter = _converter(roster or builtin_roster())
    return structure(converter, without_version(data, MATCH_VERSION), Match)


def load_match(path: FilePath, *, roster: Roster | None = None) -> Match:
    """Read a match file. A lineup may name minicons of the roster."""
    return read_file(path, functools.partial(parse_match, roster=roster))


def save_match(match: Match, path: FilePath) -> None:
    """Write a match file, whole or not at all. It needs no roster to be read again."""
    write_file(path, dumps(match.to_json(), indent=2) + "\n")


@functools.lru_cache(maxsize=4)
def _converter(roster: Roster) -> cattrs.Converter:
    def minicon(value: object, _: object) -> Minicon:
        return roster[value] if isinstance(value, str) else CONVERTER.structure(value, Minicon)

    converter = make_converter()
    converter.register_structure_hook(Minicon, minicon)
    return converter
