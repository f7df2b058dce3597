"""Reading a file of helpers and numerics that replace the data's own."""

from collections.abc import Mapping
from typing import Any

import attrs

from boss_scenarios.fights.overrides import Overrides
from boss_scenarios.model.fields import as_requires
from gamerules.plumbing.documents import (
    FilePath,
    JsonInput,
    as_object,
    load_document,
    parse_document,
    read_keys,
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
    _, keys = split_version(data, _VERSION)
    tables = read_keys(keys, dict.fromkeys(("helpers", "numerics"), _read_table))
    helpers = {name: as_requires(each) for name, each in tables.get("helpers", {}).items()}
    return Overrides(helpers=helpers, numerics=tables.get("numerics", {}))


def _read_table(table: object) -> Mapping[str, Any]:
    return {} if table is None else as_object(table)
