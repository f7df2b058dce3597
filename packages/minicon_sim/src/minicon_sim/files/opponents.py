"""Field files: the lineups to play against, with their weights."""

import functools

from gamerules import GameRulesError
from gamerules.plumbing.documents import (
    Faults,
    FilePath,
    JsonInput,
    as_text,
    load_document,
    match_keys,
    parse_document,
    split_version,
)
from gamerules.plumbing.text import show
from minicon_sim.files.documents import limited
from minicon_sim.files.matches import read_lineup, read_settings
from minicon_sim.files.rosters import builtin_roster, parse_roster
from minicon_sim.limits import MAX_OPPONENTS
from minicon_sim.model.opponents import FIELD_VERSION, Field, Opponent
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
    faults, (version, rest) = Faults(), split_version(data, FIELD_VERSION)
    needed = ["mix", "roster", "settings"] if version > 1 else ["mix"]
    entries = match_keys(rest, [*needed, "rules"], faults, required=needed, ignore_unknown=True)
    faults.raise_any()
    with faults.at("roster"):
        recorded = parse_roster(entries["roster"]) if version > 1 else None
        if recorded and roster and not force:
            _check_same(recorded, roster)
    faults.raise_any()
    with faults.at("settings"):
        settings = read_settings(entries["settings"], recorded) if recorded else None
    with faults.at("rules"):
        rules = as_text(entries.get("rules", "")) if recorded else ""
    with faults.at("mix"):
        mix = _mix(entries["mix"], roster or recorded or builtin_roster())
    faults.raise_any()
    return Field(mix, recorded, settings, rules)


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
