"""Samus at the start of a question: the loadout and skill, matched with the data."""

import functools
from typing import NamedTuple, TypedDict

import attrs

from boss_scenarios.builtin.skills import builtin_skill
from boss_scenarios.fights.adapting import with_doubled_supers, with_progressive_suits
from boss_scenarios.fights.linking import NEEDS_DATA, link
from boss_scenarios.model.dataset import Dataset, by_name
from boss_scenarios.model.loadout import EXPANSIONS, Loadout, Settings, State, Suits
from boss_scenarios.model.skill import ALL, DEFAULT_SKILL, Skill
from boss_scenarios.requirements.samus import Context, Linked, Samus
from boss_scenarios.requirements.skills import match_skill
from gamerules import GameRulesError, UnknownNameError
from gamerules.plumbing.names import Names, fold

_DOUBLE_SUPERS = "h_SupersDoubleDamageMotherBrain"


class Keywords(TypedDict):
    """The keyword arguments that every question of the Python API takes."""

    settings: Settings
    skill: Skill | None
    data: Dataset


def enter(
    data: Dataset,
    loadout: Loadout,
    settings: Settings,
    state: State | None,
    skill: Skill | str | None = None,
) -> Samus:
    """Return Samus at the start, with names spelt as the data spells them and her skill applied."""
    if not (skill is None or isinstance(skill, Skill)):
        skill = builtin_skill(skill)
    linked, settings, techs, warnings, may_double_supers = _prepared(data, settings, skill)
    context = Context(linked, _spelt(loadout, linked, techs), settings, skill, warnings)
    if may_double_supers and context.meets(_DOUBLE_SUPERS):
        context = attrs.evolve(context, linked=link(with_doubled_supers(linked.data)))
    if state is None:
        return Samus(context.capacity, context)
    loadout.check(state)
    return Samus(context.capped(state.resources), context)


class _Prepared(NamedTuple):
    """All of a start that does not depend on the loadout."""

    linked: Linked
    settings: Settings
    skill_techs: frozenset[str]
    warnings: tuple[str, ...]
    may_double_supers: bool


@functools.lru_cache(maxsize=64)
def _prepared(data: Dataset, settings: Settings, skill: Skill | None) -> _Prepared:
    if settings.suits is Suits.PROGRESSIVE:
        data = with_progressive_suits(data)
    data, techs, warnings = match_skill(skill or DEFAULT_SKILL, data)
    if skill:
        settings = attrs.evolve(settings, leniency=settings.leniency * skill.leniency)
    doubling = by_name("helper", data.helpers).get(_DOUBLE_SUPERS)
    may_double = doubling is not None and doubling.requires != ("never",)
    return _Prepared(link(data), settings, techs, warnings, may_double)


def _spelt(loadout: Loadout, linked: Linked, skill_techs: frozenset[str]) -> Loadout:
    """Return the loadout in the data's spelling, with granted items and the skill's techs."""
    if not (linked.granted or skill_techs) and (
        loadout.items <= linked.items
        and loadout.techs <= linked.techs
        and loadout.flags <= linked.flags
    ):
        return loadout
    items = _found("item", loadout.items, linked)
    for item, capacity in EXPANSIONS.items():
        if item in items and not getattr(loadout, capacity):
            raise GameRulesError(f"{item} is held by its capacity: give a number of {capacity}")
    return attrs.evolve(
        loadout,
        items=items & linked.items | linked.granted,
        techs=_found("tech", loadout.techs, linked) | skill_techs,
        flags=_found("flag", loadout.flags, linked),
    )


def _found(kind: str, names: frozenset[str], linked: Linked) -> frozenset[str]:
    every = {"item": linked.items, "tech": linked.techs, "flag": linked.flags}[kind]
    found = set(names & every)
    for name in sorted(names - every, key=str):
        if isinstance(name, str) and fold(name) == ALL:
            found |= every
            continue
        try:
            found.add(_names(linked)[kind].find(name))
        except UnknownNameError as error:
            if linked.data.bosses_only and kind != "item":
                raise UnknownNameError(f"{error} ({NEEDS_DATA})") from None
            raise
    return frozenset(found)


@functools.lru_cache(maxsize=16)
def _names(linked: Linked) -> dict[str, Names[str]]:
    data = linked.data
    tables = {
        "item": (*data.items, *data.implicit_items, *EXPANSIONS),
        "tech": tuple(tech.name for tech in data.techs),
        "flag": data.flags,
    }
    return {kind: Names(kind, {name: name for name in names}) for kind, names in tables.items()}
