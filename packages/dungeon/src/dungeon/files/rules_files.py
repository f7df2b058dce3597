"""Rules files: a JSON object of the fields that differ from the defaults."""

import os

from dungeon.errors import reading
from dungeon.model.figures import RULES_VERSION, Rules
from gamerules import GameRulesError
from gamerules.plumbing.documents import (
    FilePath,
    JsonInput,
    load_document,
    make_converter,
    parse_document,
    split_version,
    structure,
)

_CONVERTER = make_converter()
_LATER_EDITIONS = {"enemy_goal", "treasure_goal", "spider_spawn_rate", "bribe_amount"}


def load_rules(path: FilePath) -> Rules:
    """Read a rules file. Fields that it leaves out keep their defaults."""
    with reading(os.fspath(path)):
        return load_document(path, _read)


def parse_rules(data: JsonInput) -> Rules:
    """Read rules from JSON text or parsed JSON, such as `{"bomb_radius": 3}`."""
    with reading(""):
        return parse_document(data, _read)


def _read(data: object) -> Rules:
    _, fields = split_version(data, RULES_VERSION)
    if len(foreign := sorted(_LATER_EDITIONS & fields.keys())) > 1:
        raise GameRulesError(
            f"this looks like a settings file of a later edition ({', '.join(foreign)}), "
            "whose numbers belong to another game"
        )
    return structure(_CONVERTER, fields, Rules)
