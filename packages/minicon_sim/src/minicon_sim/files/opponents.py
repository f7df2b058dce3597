"""Field files: the lineups to play against, with their weights."""

import functools
from collections.abc import Callable
from typing import Any

from gamerules import GameRulesError
from gamerules.plumbing.documents import (
    FilePath,
    JsonInput,
    as_text,
    load_document,
    located,
    parse_document,
    read_keys,
    split_version,
)
from gamerules.plumbing.text import show
from minicon_sim.files.documents import limited
from minicon_sim.files.matches import read_lineup, read_settings
from minicon_sim.files.rosters import builtin_roster, parse_roster
from minicon_sim.limits import MAX_OPPONENTS
from minicon_sim.model.opponents import FIELD_VERSION, Field, Opponent, as_weight
from minicon_sim.model.roster import Roster


def parse_field(data: JsonInput, *, roster: Roster | None = None, force: bool = False) -> Field:
    """Return the field in JSON, as text or parsed: `{"mix": [{"lineup": ..., "weight": 2}]}`.

    The list may also stand alone, and a lineup may stand for an entry of weight 1. A field that
    records its roster is read with that one, and refuses another `roster` unless with `force`.
    """
    return parse_document(data, functools.partial(_read, roster, force))


def load_field(path: FilePath, *, roster: Roster | None = None, force: bool = False) -> Field:
    """Read a field file, as `parse_field` does. What `minicon meta --json` prints is one."""
    return load_document(path, functools.partial(_read, roster, force))


def _read(roster: Roster | None, force: bool, data: object) -> Field:
    if isinstance(data, list):
        return Field(_mix(data, roster or builtin_roster()))
    version, rest = split_version(data, FIELD_VERSION)

    def entry(key: str, read: Callable[[Any], Any]) -> Any:
        return read_keys(rest, {key: read}, required=[key], ignore_unknown=True)[key]

    if version == 1:
        return Field(entry("mix", lambda mix: _mix(mix, roster or builtin_roster())))
    recorded = entry("roster", parse_roster)
    if roster and not force:
        with located("roster"):
            _check_same(recorded, roster)
    settings = entry("settings", lambda given: read_settings(given, recorded))
    rules = read_keys(rest, {"rules": as_text}, ignore_unknown=True).get("rules", "")
    return Field(entry("mix", lambda mix: _mix(mix, roster or recorded)), recorded, settings, rules)


def _check_same(recorded: Roster, given: Roster) -> None:
    """Raise if a mix would be read with other minicons than those that it was found for."""
    differing = sorted({each.name for each in {*recorded} ^ {*given}})
    if differing or recorded.game != given.game:
        what = show(differing[0]) if differing else "the game"
        raise GameRulesError(
            f"this field was found for another roster, in which {what} differs; leave the roster"
            " out to use the field's own, or force its names onto yours (--force)"
        )


def _mix(entries: object, roster: Roster) -> tuple[Opponent, ...]:
    return limited(entries, MAX_OPPONENTS, functools.partial(_opponent, roster))


def _opponent(roster: Roster, value: object) -> Opponent:
    if not isinstance(value, dict):
        return Opponent(read_lineup(value, roster))
    readers = {
        "lineup": lambda each: Opponent(read_lineup(each, roster)).lineup,
        "weight": as_weight,
    }
    return Opponent(**read_keys(value, readers, required=["lineup"]))
