"""Reading rules: a JSON object of the fields to change, or the `rules:` section of a text map."""

import os
import re
from collections.abc import Mapping
from typing import Any, TypeAlias

import attrs

from dungeon.errors import reading
from dungeon.model.figures import DEFAULT_RULES, RULES_VERSION, Rules
from dungeon.model.maps import Map
from gamerules import GameRulesError
from gamerules.plumbing.documents import (
    Faults,
    FilePath,
    JsonInput,
    load_document,
    make_converter,
    match_keys,
    parse_document,
    parse_json,
    split_version,
    structure,
)
from gamerules.plumbing.names import Names
from gamerules.plumbing.text import show

Changes: TypeAlias = Mapping[str, Any]

_CONVERTER = make_converter()
_FIELDS: Names[Any] = Names("rule", attrs.fields_dict(Rules))
_RULE = re.compile(r"([^=:]++)[=:](.+)")
_LATER_EDITIONS = {"enemy_goal", "treasure_goal", "spider_spawn_rate", "bribe_amount"}


def load_rules(path: FilePath) -> Rules:
    """Read a rules file. Fields that it leaves out keep their defaults."""
    with reading(os.fspath(path)):
        return load_document(path, _read)


def parse_rules(data: JsonInput) -> Rules:
    """Read rules from JSON text or parsed JSON, such as `{"bomb_radius": 3}`."""
    with reading(""):
        return parse_document(data, _read)


def load_changes(path: FilePath) -> Changes:
    """Return just the fields that a rules file names, to lay over a map's own rules."""
    with reading(os.fspath(path)):
        return load_document(path, read_changes)


def read_changes(data: object) -> Changes:
    _, written = split_version(data, RULES_VERSION)
    if len(foreign := sorted(_LATER_EDITIONS & written.keys())) > 1:
        raise GameRulesError(
            f"this looks like a settings file of a later edition ({', '.join(foreign)}), "
            "whose numbers belong to another game"
        )
    rules = structure(_CONVERTER, written, Rules)
    named = match_keys(written, attrs.fields_dict(Rules), Faults())
    return {name: getattr(rules, name) for name in named}


def rules_for(level: Map | None, given: Rules | Changes | None) -> Rules:
    """Return the rules to play by: whole ones if given, or else the map's with any changes."""
    if isinstance(given, Rules):
        return given
    own = (level and level.rules) or DEFAULT_RULES
    return attrs.evolve(own, **read_changes(dict(given))) if given else own


def read_section(lines: list[tuple[str, str]], faults: Faults) -> Rules | None:
    """Read a text map's rules from the place and text of each line.

    They are `name = value` pairs with commas or line ends between them, or one JSON object.
    """
    if not lines:
        return None
    changes: dict[str, Any] = {}
    start, first = lines[0]
    if first.startswith("{"):
        with faults.at(start):
            changes |= read_changes(parse_json(" ".join(text for _, text in lines)).data)
    else:
        for place, text in lines:
            for pair in filter(None, map(str.strip, text.split(","))):
                with faults.at(place):
                    _add_rule(pair, changes)
    with faults.at(start):
        return Rules(**changes)
    return None


def _add_rule(pair: str, changes: dict[str, Any]) -> None:
    found = _RULE.fullmatch(pair)
    if found is None:
        raise GameRulesError(f'expected a rule like "bomb_radius = 3", got {show(pair)}')
    field = _FIELDS.find(found[1].strip())
    if field.name in changes:
        raise GameRulesError(f"the rule {field.name} is given twice")
    value = _CONVERTER.structure(found[2].strip(), field.type)
    if field.validator:
        field.validator(None, field, value)
    changes[field.name] = value


def _read(data: object) -> Rules:
    return Rules(**read_changes(data))
