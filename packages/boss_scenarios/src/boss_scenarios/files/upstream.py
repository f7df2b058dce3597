"""The shapes of sm-json-data's records, read into the model."""

import re
from collections.abc import Callable
from typing import Any

import attrs

from boss_scenarios.limits import MAX_ENTRIES
from boss_scenarios.model.combatants import Attack, Drops, Enemy, Multiplier, Weapon
from boss_scenarios.model.dataset import Helper, Numeric, Tech
from boss_scenarios.model.fields import Requires
from boss_scenarios.model.resources import Ammo
from boss_scenarios.model.scenario import DamageWindow, IncomingDamage, Scenario
from gamerules import GameRulesError
from gamerules.plumbing.documents import (
    Faults,
    as_int,
    as_list,
    as_object,
    class_hook,
    make_converter,
    match_keys,
)

CONVERTER = make_converter(ignore_unknown_keys=True)

# Keys that the model has a default for, but that a file must give: since unknown keys are
# ignored, a misspelt or older name for one would otherwise be read as that default.
_REQUIRED: dict[type, tuple[str, ...]] = {
    Attack: (),
    Multiplier: (),
    Drops: ("noDrop", "smallEnergy", "bigEnergy", "missile", "super", "powerBomb"),
    Enemy: ("attacks", "invul", "damageMultipliers"),
    Weapon: ("useRequires", "situational", "hitsGroup", "categories"),
    DamageWindow: ("requires",),
    IncomingDamage: ("avoidingRequires",),
    Scenario: ("requires", "damageWindows"),
    Tech: ("techRequires", "otherRequires"),
    Helper: (),
    Numeric: (),
}
_LISTS_OF_RECORDS = ("attacks", "damageMultipliers", "damageWindows", "incomingDamage")
_MAY_BE_NULL = (
    *("damageWindows", "incomingDamage", "explicitWeapons", "excludedWeapons"),
    *("bossDodgeRate", "particleFrequencyFrames", "shotRequires"),
)


def entries(value: object, *keys: str, optional: tuple[str, ...] = ()) -> dict[str, Any]:
    """Return what an object has under some keys, whatever else it holds."""
    faults = Faults()
    found = match_keys(value, (*keys, *optional), faults, required=keys, ignore_unknown=True)
    faults.raise_any()
    return found


def _record_hook(cls: type, required: tuple[str, ...]) -> Callable[[Any, Any], Any]:
    keys = {
        field.name: re.sub("_(.)", lambda letter: letter[1].upper(), field.name)
        for field in attrs.fields(cls)
    }
    read: Callable[[Any, Any], object] = class_hook(
        CONVERTER, cls, rename=keys, ignore_unknown=True
    )
    known = [key for key in (*keys.values(), "shotRequires") if key not in ("ammo", "ammoPerShot")]

    def hook(value: object, _: object) -> Any:
        faults = Faults()
        found = match_keys(value, known, faults, required=required, ignore_unknown=True)
        found = {k: item for k, item in found.items() if item is not None or k not in _MAY_BE_NULL}
        for key in _LISTS_OF_RECORDS:
            # Refused before they are read, which for a huge list would take seconds.
            if isinstance(listed := found.get(key), list) and len(listed) > MAX_ENTRIES:
                faults.add(f"past the limit of {MAX_ENTRIES} entries", key)
                del found[key]
        if cls is Weapon and "shotRequires" in found:
            with faults.at("shotRequires"):
                found |= _shot_price(found["shotRequires"])
        with faults.at():
            record = read(found, cls)
        faults.raise_any()
        return record

    return hook


def _shot_price(elements: object) -> dict[str, object]:
    kinds, total = set(), 0
    for element in as_list(elements):
        if len(as_object(element)) != 1:
            raise GameRulesError(f"an element must have exactly one key, not {len(element)}")
        price = entries(entries(element, "ammo")["ammo"], "type", "count")
        kinds.add(Ammo(price["type"]))
        total += as_int(price["count"])
    if len(kinds) > 1:
        raise GameRulesError("a shot can spend only one type of ammo")
    return {"ammo": kinds.pop(), "ammoPerShot": total} if total else {}


# Elements are checked when the data is linked, which is also where their number is limited.
CONVERTER.register_structure_hook_func(lambda kind: kind == Requires, lambda raw, _: as_list(raw))
for _cls, _keys in _REQUIRED.items():
    CONVERTER.register_structure_hook(_cls, _record_hook(_cls, _keys))
