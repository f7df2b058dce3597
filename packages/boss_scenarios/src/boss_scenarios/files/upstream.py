"""The shapes of sm-json-data's records, read into the model."""

import functools
import re
from collections.abc import Callable, Collection, Mapping
from typing import Any, Literal, get_args, get_origin

import attrs

from boss_scenarios.limits import MAX_ENTRIES, MAX_STRATS
from boss_scenarios.model.combatants import Attack, Drops, Enemy, Multiplier, Weapon
from boss_scenarios.model.dataset import Helper, Numeric, Tech
from boss_scenarios.model.fields import Requires
from boss_scenarios.model.resources import Ammo
from boss_scenarios.model.room import (
    CONDITION_KEYS,
    DoorCondition,
    DoorUnlock,
    Environment,
    FarmDrop,
    Lock,
    Node,
    Notable,
    Room,
    Strat,
)
from boss_scenarios.model.scenario import DamageWindow, IncomingDamage, Scenario
from gamerules import GameRulesError
from gamerules.plumbing.documents import (
    Faults,
    as_int,
    as_list,
    as_object,
    as_text,
    class_hook,
    make_converter,
    match_keys,
    note_unknown,
)
from gamerules.plumbing.names import Names, fold, nearest

CONVERTER = make_converter(ignore_unknown_keys=True)

TOO_OLD = "so this checkout is too old: use sm-json-data of June 2024 or later"

_REMARKS = ("$schema", "id", "name", "description", "note", "devNote", "detailNote", "comment")
_MOST_KEYS_COMPARED = 40


def entries(value: object, *keys: str, optional: tuple[str, ...] = ()) -> dict[str, Any]:
    """Return what an object has under some keys, whatever else it holds."""
    faults = Faults()
    found = match_keys(value, (*keys, *optional), faults, required=keys, ignore_unknown=True)
    faults.raise_any()
    return found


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


def _obstacle_ids(obstacles: object) -> dict[str, object]:
    return {"obstacles": [as_text(entries(each, "id")["id"]) for each in as_list(obstacles)]}


def _mobility(value: object) -> dict[str, object]:
    return {"gModeRegainMobility": isinstance(value, dict) or value}


@attrs.frozen
class _Shape:
    """How a record's keys differ from the fields of its class, written in camel case."""

    required: tuple[str, ...] = ()
    """Keys that a file must give, although the class has a default for them."""
    unused: tuple[str, ...] = ()
    """Keys of any version that no rule needs."""
    hidden: tuple[str, ...] = ()
    """Fields that are not keys."""
    converted: Mapping[str, Callable[[object], dict[str, object]]] = attrs.Factory(dict)
    """Keys whose value must be turned into those of fields."""
    renamed: Mapping[str, str] = attrs.Factory(dict)


_SHAPES: dict[type, _Shape] = {
    Attack: _Shape(),
    Multiplier: _Shape(),
    Drops: _Shape(("noDrop", "smallEnergy", "bigEnergy", "missile", "super", "powerBomb")),
    Enemy: _Shape(
        ("attacks", "invul", "damageMultipliers"),
        unused=("amountOfDrops", "dims", "freezable", "grapplable", "areas"),
    ),
    Weapon: _Shape(
        ("useRequires", "situational", "hitsGroup", "categories"),
        hidden=("ammo", "ammoPerShot"),
        converted={"shotRequires": _shot_price},
    ),
    DamageWindow: _Shape(("requires",)),
    IncomingDamage: _Shape(("avoidingRequires",)),
    Scenario: _Shape(("requires", "damageWindows")),
    Tech: _Shape(("techRequires", "otherRequires"), unused=("extensionTechs",)),
    Helper: _Shape(),
    Numeric: _Shape(hidden=("overridden",)),
    DoorUnlock: _Shape(),
    FarmDrop: _Shape(),
    Strat: _Shape(
        unused=("failures", "reusableRoomwideNotable"),
        converted={"gModeRegainMobility": _mobility},
    ),
    Lock: _Shape(),
    Environment: _Shape(),
    Node: _Shape(unused=("mapTileMask", "twinDoorAddresses", "viewableNodes")),
    Notable: _Shape(unused=("wallJumpAvoid",)),
    Room: _Shape(
        unused=(
            *("subsubarea", "roomAddress", "mapTileMask", "enemies", "links", "playable"),
            *("nextStratId", "nextNotableId", "reusableRoomwideNotable"),
        ),
        hidden=("source",),
        converted={"obstacles": _obstacle_ids},
        renamed={"environments": "roomEnvironments"},
    ),
}
_NEVER_NULL = ("requires", "useRequires", "avoidingRequires", "techRequires", "otherRequires")
_YES_OR_NO: Any = Literal["yes", "no", "any"]
_CHOICES: dict[str, Any] = {
    "speedBooster": _YES_OR_NO,
    "blue": _YES_OR_NO,
    "mode": Literal["direct", "indirect", "any"],
    "mobility": Literal["mobile", "immobile", "any"],
    "movementType": Literal["controlled", "uncontrolled", "any"],
    "direction": Literal["left", "right", "any"],
    "position": Literal["left", "right", "top", "bottom", "any"],
}
"""The properties of a condition that take one of a few words."""
_ENTRANCE_KEYS = ("comesThroughToilet", "comesInHeated")
_BESIDE_A_CONDITION = (*_ENTRANCE_KEYS, *_REMARKS)
_BESIDE_FOLDED = frozenset(map(fold, _BESIDE_A_CONDITION))


def note_misspelt(value: object, known: Collection[str], notes: Faults, *place: str | int) -> None:
    """Warn of each unknown key that is close to a known one. Others may be a later version's."""
    if isinstance(value, dict):
        unknown = [key for key in value if key not in known and key not in _REMARKS]
        if misspelt := [key for key in unknown[:_MOST_KEYS_COMPARED] if nearest(key, known)]:
            note_unknown(dict.fromkeys(misspelt), (*known, *_REMARKS), notes, *place)


def note_misspelt_within(value: object, kind: type, notes: Faults, *place: str | int) -> None:
    """Warn of the misspelt keys of a record, and of the records within it."""
    if not isinstance(value, dict):
        return
    if kind is DoorCondition:
        for key, argument in value.items():
            note_misspelt(argument, CONDITION_KEYS, notes, *place, key)
        return
    note_misspelt(value, _known_keys(kind), notes, *place)
    for key, inner in _inner_records(kind).items():
        if isinstance(held := value.get(key), list):
            for index, item in enumerate(held[:MAX_STRATS]):
                note_misspelt_within(item, inner, notes, *place, key, index)
        elif held:
            note_misspelt_within(held, inner, notes, *place, key)


@functools.cache
def _keys(cls: type) -> dict[str, "attrs.Attribute[Any]"]:
    """Return the field that each key of a record fills."""
    renamed = _SHAPES[cls].renamed
    return {
        renamed.get(field.name, re.sub("_(.)", lambda letter: letter[1].upper(), field.name)): field
        for field in attrs.fields(cls)
    }


@functools.cache
def _known_keys(cls: type) -> tuple[str, ...]:
    shape = _SHAPES[cls]
    keys = dict.fromkeys((*_keys(cls), *shape.converted, *shape.unused))
    return tuple(key for key in keys if key not in shape.hidden)


@functools.cache
def _inner_records(cls: type) -> dict[str, type]:
    return {
        key: inner
        for key, field in _keys(cls).items()
        for inner in get_args(field.type) or (field.type,)
        if inner in _SHAPES or inner is DoorCondition
    }


def _record_hook(cls: type, shape: _Shape) -> Callable[[Any, Any], Any]:
    fields, known = _keys(cls), dict.fromkeys(_known_keys(cls))
    read: Callable[[Any, Any], object] = class_hook(
        CONVERTER, cls, rename={f.name: key for key, f in fields.items()}, ignore_unknown=True
    )
    most = MAX_STRATS if cls is Room else MAX_ENTRIES
    kept_null = {*_NEVER_NULL, *shape.required} - {"damageWindows"}
    kept_null |= {key for key, field in fields.items() if field.default is attrs.NOTHING}

    def hook(value: object, _: object) -> Any:
        faults = Faults()
        found = match_keys(value, known, faults, required=shape.required, ignore_unknown=True)
        found = {key: item for key, item in found.items() if item is not None or key in kept_null}
        for key in _inner_records(cls):
            # Refused before they are read, which for a huge list would take seconds.
            if isinstance(listed := found.get(key), list) and len(listed) > most:
                faults.add(f"past the limit of {most:,} {key if cls is Room else 'entries'}", key)
                found[key] = []
        for key, convert in shape.converted.items():
            if key in found:
                with faults.at(key):
                    found |= convert(found.pop(key))
        with faults.at():
            record = read(found, cls)
        faults.raise_any()
        return record

    return hook


def _door_condition(value: object, _: object) -> DoorCondition:
    table = as_object(value)
    extras = entries(table, optional=_BESIDE_A_CONDITION) if len(table) > 1 else {}
    kinds = [key for key in table if fold(key) not in _BESIDE_FOLDED]
    if len(kinds) != 1:
        raise GameRulesError(f"expected exactly one kind of condition, got {len(kinds)}")
    faults, fields = Faults(), {}
    with faults.at(kind := kinds[0]):
        argument = dict(as_object(table[kind]))
        for key in _CHOICES.keys() & argument.keys():
            with faults.at(kind, key):
                if isinstance(argument[key], str):
                    argument[key] = _word(argument[key], _CHOICES[key])
    for key, field in zip(_ENTRANCE_KEYS, ("comes_through_toilet", "comes_in_heated"), strict=True):
        if extras.get(key) is not None:
            with faults.at(key):
                fields[field] = _word(extras[key], _YES_OR_NO)
    faults.raise_any()
    return DoorCondition(kind, argument, **fields)


def _word(value: object, kind: Any) -> Any:
    # Older versions write true and false where newer ones write "yes" and "no".
    spelt = ("yes" if value else "no") if isinstance(value, bool) else value
    words = get_args(kind)
    return spelt if spelt in words else Names("choice", {w: w for w in words}).find(spelt)


# Elements are checked when they are read into trees, which is also where their number is limited.
CONVERTER.register_structure_hook_func(lambda kind: kind == Requires, lambda raw, _: as_list(raw))
CONVERTER.register_structure_hook_func(
    lambda kind: get_origin(kind) == get_origin(_YES_OR_NO), _word
)
CONVERTER.register_structure_hook(DoorCondition, _door_condition)
for _cls, _shape in _SHAPES.items():
    CONVERTER.register_structure_hook(_cls, _record_hook(_cls, _shape))
