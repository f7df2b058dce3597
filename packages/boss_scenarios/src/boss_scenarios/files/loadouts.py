"""Reading loadouts, states and settings: our own formats, in which a misspelt key is an error."""

import attrs

from boss_scenarios.model.loadout import DEFAULT_SETTINGS, Loadout, Settings, State
from boss_scenarios.model.skill import ALL
from gamerules.plumbing.documents import (
    Faults,
    FilePath,
    JsonInput,
    as_int,
    as_object,
    load_document,
    make_converter,
    match_keys,
    parse_document,
    split_version,
    structure,
)
from gamerules.plumbing.names import fold

FORMAT_VERSION = 1

_CONVERTER = make_converter()
_STATE_KEYS = {name: name for name in attrs.fields_dict(State)} | {"regular_energy": "energy"}


def load_loadout(path: FilePath) -> Loadout:
    """Read a loadout from a JSON file. Its keys are the fields of `Loadout`."""
    return load_document(path, read_loadout)


def parse_loadout(data: JsonInput) -> Loadout:
    """Read a loadout from JSON text or parsed JSON, such as `{"supers": 30}`."""
    return parse_document(data, read_loadout)


def read_loadout(data: object) -> Loadout:
    """Read a loadout from part of a document."""
    _, fields = split_version(data, FORMAT_VERSION)
    for key, value in fields.items():
        if fold(key) in ("items", "techs", "flags") and value == ALL:
            fields[key] = [ALL]
    return structure(_CONVERTER, fields, Loadout)


def read_settings(data: object, base: Settings = DEFAULT_SETTINGS) -> Settings:
    """Read settings from part of a document. What it leaves out is as in `base`."""
    read, keys = structure(_CONVERTER, data, Settings), set(map(fold, as_object(data)))
    given = {
        name: getattr(read, name) for name in attrs.fields_dict(Settings) if fold(name) in keys
    }
    return attrs.evolve(base, **given)


def read_state(data: object, loadout: Loadout) -> State:
    """Read a state from part of a document. What it leaves out is full."""
    faults, counts = Faults(), {}
    for key, value in match_keys(data, _STATE_KEYS, faults).items():
        if _STATE_KEYS[key] in counts:
            faults.add("the energy is given twice", key)
        with faults.at(key):
            counts[_STATE_KEYS[key]] = as_int(value)
    faults.raise_any()
    return loadout.state(**counts)
