"""Reading a file of helpers and numerics that replace the data's own."""

from collections.abc import Iterator
from typing import Any

import attrs

from boss_scenarios.fights.linking import examine
from boss_scenarios.model.dataset import Dataset, by_name
from boss_scenarios.model.fields import FrozenObject, as_requires, frozen_json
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
from gamerules.plumbing.names import fold

_VERSION = 1


@attrs.frozen(kw_only=True)
class Overrides:
    """Helpers and numerics to use in place of the data's, as a randomizer changes the game.

    >>> from boss_scenarios import Loadout, builtin_data, evaluate
    >>> data = parse_overrides({"helpers": {"h_heatProof": ["Varia"]}}).apply(builtin_data())
    >>> print(evaluate({"heatFrames": 200}, Loadout("Gravity", techs="canHeatRun"), data=data))
    met: costs 50 energy
    """

    helpers: dict[str, Any] = attrs.field(default=FrozenObject(), converter=frozen_json)
    """The new requirement of each helper."""
    numerics: dict[str, Any] = attrs.field(default=FrozenObject(), converter=frozen_json)
    """The new value of each numeric, which must keep within the numeric's bounds."""
    source: str = attrs.field(default="", eq=False, repr=False)
    """The file, for messages."""

    def apply(self, data: Dataset) -> Dataset:
        """Return a copy of the data with these in place.

        A name that the data lacks raises `DocumentError`, since a misspelt one would change
        nothing, unless it is a new helper that another of these helpers uses.
        """
        faults, used = Faults(self.source), set(_names_in(self.helpers))
        for field, kind in (("helpers", "helper"), ("numerics", "numeric")):
            known = by_name(kind, getattr(data, field))
            for name in getattr(self, field):
                if name not in used:
                    with faults.at(field, name):
                        known.find(name)
        faults.raise_any()
        changed = data.with_changes(helpers=self.helpers, numerics=self.numerics)
        linking, given = examine(changed), set(map(fold, (*self.helpers, *self.numerics)))
        for fault in (*linking.errors, *linking.warnings):
            table, index, _, *rest = fault.path
            name = getattr(changed, str(table))[index].name
            if fault in linking.errors or fold(name) in given:
                faults.add(fault.message, table, name, *rest)
        faults.raise_any()
        return changed


def load_overrides(path: FilePath) -> Overrides:
    """Read a file such as `{"helpers": {"h_heatProof": ["Varia"]}, "numerics": {"n_x": 3}}`."""
    return attrs.evolve(load_document(path, _read), source=str(path))


def parse_overrides(data: JsonInput) -> Overrides:
    """Read overrides from JSON text, or from JSON that is already parsed."""
    return parse_document(data, _read)


def _read(data: object) -> Overrides:
    faults, tables = Faults(), dict[str, Any]()
    _, keys = split_version(data, _VERSION)
    for field, table in match_keys(keys, ("helpers", "numerics"), faults).items():
        with faults.at(field):
            tables[field] = {} if table is None else as_object(table)
    faults.raise_any()
    helpers = {name: as_requires(each) for name, each in tables.get("helpers", {}).items()}
    return Overrides(helpers=helpers, numerics=tables.get("numerics", {}))


def _names_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _names_in(item)
