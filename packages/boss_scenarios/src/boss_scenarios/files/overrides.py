"""Reading a file of helpers and numerics that replace the data's own."""

from typing import Any

import attrs

from boss_scenarios.fights.overrides import Overrides
from boss_scenarios.model.fields import as_requires
from gamerules.plumbing.documents import (
    Faults,
    FilePath,
    JsonInput,
    as_object,
    load_document,
    match_keys,
    parse_document,
    split_version,
)

_VERSION = 1


def load_overrides(path: FilePath) -> Overrides:
    """Read a file such as `{"helpers": {"h_heatProof": ["Varia"]}, "numerics": {"n_x": 3}}`."""
    return attrs.evolve(load_document(path, read_overrides), source=str(path))


def parse_overrides(data: JsonInput) -> Overrides:
    """Read overrides from JSON text, or from JSON that is already parsed."""
    return parse_document(data, read_overrides)


def read_overrides(data: object) -> Overrides:
    """Read overrides from part of a document."""
    faults, tables = Faults(), dict[str, Any]()
    _, keys = split_version(data, _VERSION)
    for field, table in match_keys(keys, ("helpers", "numerics"), faults).items():
        with faults.at(field):
            tables[field] = {} if table is None else as_object(table)
    faults.raise_any()
    helpers = {name: as_requires(each) for name, each in tables.get("helpers", {}).items()}
    return Overrides(helpers=helpers, numerics=tables.get("numerics", {}))
