"""Reading a skill from a preset of Map Randomizer, whose keys change between its releases."""

import warnings
from collections.abc import Callable
from typing import Any, TypeVar

import attrs

from boss_scenarios.builtin.skills import EVERY_PLAYER
from boss_scenarios.model.skill import (
    COUNT,
    PROFICIENCY,
    RATED_BOSSES,
    TRICKS,
    Skill,
    refuse_near_miss,
)
from gamerules import GameRulesError
from gamerules.plumbing.documents import (
    Faults,
    FilePath,
    JsonInput,
    as_fraction,
    as_int,
    as_object,
    load_document,
    located,
    make_converter,
    parse_document,
    structure,
)
from gamerules.plumbing.names import fold
from gamerules.plumbing.text import show

_CONVERTER = make_converter(ignore_unknown_keys=True)

_FIELDS = {
    "shinespark_tiles": "shinespark_tiles",
    "heated_shinespark_tiles": "heated_shinespark_tiles",
    "speed_ball_tiles": "speed_ball_tiles",
    "shinecharge_leniency_frames": "shinecharge_leniency_frames",
    "resource_multiplier": "leniency",
    "farm_time_limit": "farm_time_limit",
    "preset": "name",
}
"""The keys that each give one field of `Skill`."""

_BOSSES = {f"{boss.lower().replace(' ', '_')}_proficiency": boss for boss in RATED_BOSSES}
_KEYS = {fold(key): key for key in (*_FIELDS, *_BOSSES, "tech_settings", "notable_settings")}
_SECTION = "skill_assumption_settings"
"""Where a file with all of that randomizer's settings keeps the preset."""

_LABELS = ("version", "name")
_READ = (*_KEYS.values(), _SECTION, *(f"{trick}_leniency" for trick in TRICKS))
_MOST_KEYS_NAMED = 20

K = TypeVar("K")
S = TypeVar("S", "_TechSetting", "_NotableSetting")


@attrs.frozen
class _TechSetting:
    id: int = attrs.field(validator=COUNT)
    enabled: bool
    name: str | None = None


@attrs.frozen
class _NotableSetting:
    room_id: int
    notable_id: int
    enabled: bool
    notable_name: str | None = None


def load_skill(path: FilePath) -> Skill:
    """Read a skill from a Map Randomizer preset, or from a whole settings file of it.

    A near miss of a key is an error. Other keys that have no meaning here are ignored, with one
    Python warning.
    """
    return load_document(path, read_skill)


def parse_skill(data: JsonInput) -> Skill:
    """Read a skill as `load_skill` does, from JSON text or parsed JSON."""
    return parse_document(data, read_skill)


def read_skill(data: object) -> Skill:
    """Read a skill from part of a document."""
    preset, faults, ignored, seen = as_object(data), Faults(), [], set()
    if section := next((key for key in preset if fold(key) == fold(_SECTION)), None):
        others = [key for key in preset if key != section and fold(key) not in _LABELS]
        with located(section):
            return attrs.evolve(read_skill(preset[section]), unapplied=others)
    fields: dict[str, Any] = {"proficiency": {}, "retries": {}, **_techs([])}
    for written, value in preset.items():
        with faults.at(written):
            if fold(written) in seen:
                raise GameRulesError(f"the key {show(written)} is given twice")
            seen.add(fold(written))
            if value is not None and not _read_key(fields, written, value):
                ignored.append(written)
    faults.raise_any()
    if ignored:
        warnings.warn(_ignoring(ignored), stacklevel=2)
    return Skill(**fields)


def _read_key(fields: dict[str, Any], written: str, value: Any) -> bool:
    """Put what a key says into the fields of a skill. Return False if it means nothing here."""
    key = _KEYS.get(fold(written), "")
    refuse_near_miss("key", written, _READ)
    if key in _FIELDS:
        field = attrs.fields_dict(Skill)[_FIELDS[key]]
        fields[field.name] = read = _CONVERTER.structure(value, field.type or object)
        if field.validator:
            field.validator(None, field.evolve(name=key), read)
    elif key in _BOSSES:
        fields["proficiency"][_BOSSES[key]] = as_fraction(value)
        PROFICIENCY.check(key, float(as_fraction(value)))
    elif key == "tech_settings":
        fields |= _techs(structure(_CONVERTER, value, list[_TechSetting]))
    elif key == "notable_settings":
        listed = structure(_CONVERTER, value, list[_NotableSetting])
        by_ids = _one_each(listed, lambda each: (each.room_id, each.notable_id), "notable")
        fields["notables"] = [
            (*ids, n.notable_name or "") for ids, n in by_ids.items() if n.enabled
        ]
    elif fold(written).endswith("leniency") and (trick := written[: -len("leniency")].strip(" _-")):
        COUNT.check(written, tries := as_int(value))
        fields["retries"][trick] = tries
    else:
        return False
    return True


def _techs(listed: list[_TechSetting]) -> dict[str, Any]:
    """Return the techs that are enabled, and those of every player that are not listed."""
    by_id = {id_: _TechSetting(id_, True, name) for name, id_ in EVERY_PLAYER.items()}
    by_id |= _one_each(listed, lambda tech: tech.id, "tech")
    _one_each([tech for tech in listed if tech.name], lambda tech: fold(tech.name or ""), "tech")
    ids: dict[str, int] = {}
    for tech in by_id.values():
        if tech.enabled:
            ids[tech.name if tech.name and tech.name not in ids else f"tech {tech.id}"] = tech.id
    return {"techs": list(ids), "tech_ids": ids}


def _one_each(listed: list[S], key: Callable[[S], K], kind: str) -> dict[K, S]:
    """Return settings by what they are for, unless one is listed as both on and off."""
    found, faults = dict[K, S](), Faults()
    for index, each in enumerate(listed):
        if found.setdefault(key(each), each).enabled != each.enabled:
            name = each.name if isinstance(each, _TechSetting) else each.notable_name
            faults.add(f"the {kind} {show(name or str(key(each)))} is both on and off", index)
    faults.raise_any()
    return found


def _ignoring(keys: list[str]) -> str:
    names = ", ".join(map(show, keys[:_MOST_KEYS_NAMED]))
    more = ", ..." if len(keys) > _MOST_KEYS_NAMED else ""
    return f"these keys of the skill are ignored: {names}{more}"
