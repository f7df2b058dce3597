"""Rules files: a JSON object of the figures that differ from the defaults."""

import os
from typing import Any

from dungeon.errors import reading
from dungeon.model.figures import RULES_VERSION, Rules
from gamerules import GameRulesError
from gamerules.plumbing.documents import (
    Faults,
    as_object,
    check_version,
    make_converter,
    read_json,
    structure,
)
from gamerules.plumbing.names import fold

_CONVERTER = make_converter()
_LATER_EDITIONS = {"enemy_goal", "treasure_goal", "spider_spawn_rate", "bribe_amount"}


def load_rules(path: str | os.PathLike[str]) -> Rules:
    """Read a rules file. Figures that it leaves out keep their defaults."""
    with reading(os.fspath(path)):
        return parse_rules(read_json(path).data)


def parse_rules(data: dict[str, Any]) -> Rules:
    """Read rules from parsed JSON, such as `{"bomb_radius": 3}`."""
    with reading(""):
        figures, faults = dict(as_object(data)), Faults()
        if len(foreign := sorted(_LATER_EDITIONS & figures.keys())) > 1:
            raise GameRulesError(
                f"this looks like a settings file of a later edition ({', '.join(foreign)}), "
                "whose figures belong to another game"
            )
        for key in [key for key in figures if fold(key) == "version"]:
            with faults.at(key):
                check_version(figures.pop(key), RULES_VERSION)
        faults.raise_any()
        return structure(_CONVERTER, figures, Rules)
