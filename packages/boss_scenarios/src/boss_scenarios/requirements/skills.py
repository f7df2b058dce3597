"""Matching a skill with a data set, whose names may have drifted from the skill's."""

import functools
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import attrs

from boss_scenarios.model.dataset import Dataset, by_name
from boss_scenarios.model.skill import ALL, Skill
from boss_scenarios.model.words import common_name
from gamerules.plumbing.names import fold, suggestion
from gamerules.plumbing.text import show

_MOST_NAMED = 12
_MOST_SECTIONS = 40


class Match(NamedTuple):
    """What a skill comes to in one data set."""

    data: Dataset
    """The data with the skill's retries in its numerics."""
    techs: frozenset[str]
    warnings: tuple[str, ...]


@functools.lru_cache(maxsize=64)
def match_skill(skill: Skill, data: Dataset) -> Match:
    """Return the skill's techs as the data spells them, and what the data lacks of the skill."""
    names = by_name("tech", data.techs)
    ids = {tech.id: tech for tech in data.techs if tech.id is not None}
    techs, unknown = set[str](), []
    for name in sorted(skill.techs):
        numbered = ids and name in skill.tech_ids
        if tech := ids.get(skill.tech_ids[name]) if numbered else names.get(name):
            techs.add(tech.name)
        elif fold(name) == ALL and not numbered:
            techs.update(tech.name for tech in data.techs)
        else:
            unknown.append(name)
    bosses = [name for boss in data.bosses for name in (boss.name, common_name(boss.name))]
    warnings = [*_lacks("bosses", _not_among(skill.proficiency, bosses), bosses)]
    if skill.unapplied:
        sections = ", ".join(map(show, skill.unapplied[:_MOST_SECTIONS]))
        warnings.append(f"these sections of the settings file are not applied: {sections}")
    # The built-in data is known to lack most techs and all rooms.
    if not data.bosses_only:
        warnings += _lacks("techs", unknown, [tech.name for tech in data.techs])
        warnings += _lacks_notables(skill, data)
    return Match(
        _with_retries(data, frozenset(skill.retries.items())), frozenset(techs), tuple(warnings)
    )


def with_notables(skill: Skill | None, names: Iterable[str]) -> Skill | None:
    """Return a skill with more notables. Without a skill, they are all that the new one holds."""
    if not (more := frozenset(names)):
        return skill
    return attrs.evolve(skill, notables=skill.notables | more) if skill else Skill(notables=more)


@functools.lru_cache(maxsize=16)
def _with_retries(data: Dataset, retries: frozenset[tuple[str, int]]) -> Dataset:
    """Set each numeric that is named for a trick: "bomb_into_cf" sets the Crystal Flash one."""
    tricks = {
        fold(re.sub(r"\bcf\b", "crystal flash", k.lower().replace("_", " "))): n
        for k, n in sorted(retries)
    }
    values = {}
    for numeric in data.numerics:
        named = re.fullmatch(r"n(.+)lenienc[ey]", fold(numeric.name))
        if named and not numeric.overridden:
            # Map Randomizer says "spike_speed_keep" for the data's "speedKeep".
            tries = tricks.get(named[1], tricks.get(f"spike{named[1]}"))
            if tries is not None and tries != numeric.value:
                values[numeric.name] = tries
    return data.with_changes(numerics=values) if values else data


def _lacks_notables(skill: Skill, data: Dataset) -> Iterator[str]:
    named = [each for each in skill.notables if isinstance(each, str) and fold(each) != ALL]
    numbered = sorted(each for each in skill.notables if not isinstance(each, str))
    if named or numbered:
        known, ids = [name for *_, name in data.notables], {each[:2] for each in data.notables}
        unknown = _not_among(named, known) + [
            "".join(map(str, name)) or f"{notable_id} of room {room_id}"
            for room_id, notable_id, *name in numbered
            if (room_id, notable_id) not in ids
        ]
        yield from _lacks("notables", unknown, known)


def _not_among(names: Iterable[str], known: list[str]) -> list[str]:
    folded = set(map(fold, known))
    return sorted(name for name in names if fold(name) not in folded)


def _lacks(kind: str, unknown: list[str], known: list[str]) -> Iterator[str]:
    if unknown:
        names = ", ".join(map(show, unknown[:_MOST_NAMED]))
        rest = len(unknown) - _MOST_NAMED
        more = f" and {rest:,} more" if rest > 0 else ""
        alone = len(unknown) == 1 and unknown[0] not in known
        hint = suggestion(unknown[0], known, or_list=False) if alone else ""
        yield f"the skill names {kind} that the data lacks: {names}{more}{hint}"
