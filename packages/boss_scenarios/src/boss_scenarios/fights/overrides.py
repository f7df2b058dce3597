"""Helpers and numerics that replace the data's own."""

import functools
from collections.abc import Iterator
from typing import Any

import attrs

from boss_scenarios.fights.linking import examine
from boss_scenarios.model.dataset import Dataset, by_name
from boss_scenarios.model.fields import FrozenObject, frozen_json
from gamerules.plumbing.documents import Faults
from gamerules.plumbing.names import fold
from gamerules.plumbing.plain import Plain
from gamerules.plumbing.text import show


@attrs.frozen(kw_only=True)
class Overrides(Plain):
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

    _json_without = ("source",)

    def __attrs_post_init__(self) -> None:
        faults = Faults(self.source)
        for field in ("helpers", "numerics"):
            spelt: dict[str, str] = {}
            for name in getattr(self, field):
                if (first := spelt.setdefault(fold(name), name)) != name:
                    faults.add(f"this overrides the same name as {show(first)}", field, name)
        faults.raise_any()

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


@functools.lru_cache(maxsize=8)
def overridden(data: Dataset, overrides: Overrides) -> Dataset:
    """Return the same data for the same overrides, so that what is worked out from it is kept."""
    return overrides.apply(data) if overrides.helpers or overrides.numerics else data


def _names_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _names_in(item)
