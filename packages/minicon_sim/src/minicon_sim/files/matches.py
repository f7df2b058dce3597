"""Match files."""

import functools

import attrs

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
from minicon_sim.files.documents import json_bytes, save
from minicon_sim.files.minicons import converter_for
from minicon_sim.files.rosters import builtin_roster
from minicon_sim.model.match import MATCH_VERSION, Match, Player, Settings
from minicon_sim.model.minicons import Minicon
from minicon_sim.model.roster import Roster

_PLAYERS = ("attacker", "defender")


def parse_match(data: JsonInput, *, roster: Roster | None = None) -> Match:
    """Return the match in JSON, as text or parsed. A lineup may name minicons of the roster."""
    return parse_document(data, functools.partial(read_match, roster=roster))


def load_match(path: FilePath, *, roster: Roster | None = None) -> Match:
    """Read a match file. A lineup may name the roster's minicons, and its game gives defaults."""
    return load_document(path, functools.partial(read_match, roster=roster))


def save_match(match: Match, path: FilePath) -> None:
    """Write a match file, whole or not at all. It needs no roster to be read again."""
    save(path, json_bytes(match.to_json(), indent=2))


def read_match(data: object, roster: Roster | None, settings: Settings | None = None) -> Match:
    """Return the match in parsed JSON. `settings` replace its own."""
    roster, faults = roster or builtin_roster(), Faults()
    keys = *_PLAYERS, "settings"
    entries = match_keys(split_version(data, MATCH_VERSION)[1], keys, faults, required=_PLAYERS)
    own, players = None, []
    with faults.at("settings"):
        own = read_settings(entries.get("settings", {}), roster)
    settings = settings or own
    converter = converter_for(tuple(settings.chart) if settings else (), roster)
    for key in filter(entries.__contains__, _PLAYERS):
        with faults.at(key):
            players.append(converter.structure(entries[key], Player))
            roster.within_budget(players[-1].lineup)
    faults.raise_any()
    return Match(*players, settings=settings or roster.settings)


def read_lineup(data: object, roster: Roster) -> tuple[Minicon, ...]:
    """Return a lineup in parsed JSON: a list as in a match, or names with commas between."""
    if isinstance(data, str):
        return roster.lineup(data)
    converter = converter_for(tuple(roster.settings.chart), roster)
    return structure(converter, data, tuple[Minicon, ...])


def read_settings(data: object, roster: Roster) -> Settings:
    """Return the settings in parsed JSON. Those that it leaves out are the roster's."""
    given = structure(converter_for(()), data, Settings)
    keys = match_keys(data, attrs.fields_dict(Settings), Faults())
    # A multiplier asks for Arcadia's types, and must not be dropped in favour of the roster's.
    states_types = "types" in keys or "type_multiplier" in keys
    return Settings(
        type_multiplier=given.type_multiplier,
        round_limit=(given if "round_limit" in keys else roster.settings).round_limit,
        types=(given if states_types else roster.game).types,
    )
