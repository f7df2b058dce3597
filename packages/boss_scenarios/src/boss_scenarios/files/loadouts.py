"""Reading loadouts, states and settings: our own formats, in which a misspelt key is an error."""

import attrs

from boss_scenarios.model.loadout import Loadout, Settings, State
from gamerules.plumbing.documents import (
    Faults,
    FilePath,
    JsonInput,
    as_int,
    load_document,
    make_converter,
    match_keys,
    parse_document,
    split_version,
    structure,
)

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
    return structure(_CONVERTER, split_version(data, FORMAT_VERSION)[1], Loadout)


def read_settings(data: object) -> Settings:
    """Read settings from part of a document."""
    return structure(_CONVERTER, data, Settings)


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
