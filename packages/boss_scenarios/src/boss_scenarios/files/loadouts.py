"""Reading loadouts, states and settings: our own formats, in which a misspelt key is an error."""

import os
import warnings

import attrs

from boss_scenarios.model.loadout import Loadout, Settings, State
from gamerules.plumbing.documents import (
    Faults,
    as_int,
    as_object,
    check_version,
    make_converter,
    match_keys,
    read_json,
    structure,
)
from gamerules.plumbing.names import fold

FORMAT_VERSION = 1

_CONVERTER = make_converter()
_STATE_KEYS = {name: name for name in attrs.fields_dict(State)} | {"regular_energy": "energy"}


def load_loadout(path: str | os.PathLike[str]) -> Loadout:
    """Read a loadout from a JSON file."""
    document = read_json(path)
    for fault in document.warnings:
        warnings.warn(f"{document.source}: {fault}", stacklevel=2)
    return _read_loadout(document.data, document.source)


def parse_loadout(data: object) -> Loadout:
    """Read a loadout from parsed JSON, such as `{"items": ["Varia"], "supers": 30}`."""
    return _read_loadout(data, "")


def parse_settings(data: object) -> Settings:
    """Read settings from parsed JSON."""
    return structure(_CONVERTER, data, Settings)


def parse_state(data: object, loadout: Loadout) -> State:
    """Read a state from parsed JSON. What it leaves out is full."""
    faults, counts = Faults(), {}
    for key, value in match_keys(data, _STATE_KEYS, faults).items():
        if _STATE_KEYS[key] in counts:
            faults.add("the energy is given twice", key)
        with faults.at(key):
            counts[_STATE_KEYS[key]] = as_int(value)
    faults.raise_any()
    return loadout.state(**counts)


def _read_loadout(data: object, source: str) -> Loadout:
    faults, fields = Faults(source), {}
    with faults.at():
        for key, value in as_object(data).items():
            if fold(key) == "version":
                with faults.at(key):
                    check_version(value, FORMAT_VERSION)
            else:
                fields[key] = value
    faults.raise_any()
    return structure(_CONVERTER, fields, Loadout, source)
