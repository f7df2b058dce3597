"""The options that several commands share."""

from pathlib import Path
from typing import Annotated, TypeAlias

import attrs
from cyclopts import Parameter

from gamerules import GameRulesError
from gamerules.plumbing.options import WholeOrNone
from minicon_sim import Roster, Settings, builtin_roster, load_roster

DB_VARIABLE = "MINICON_DB"

Json: TypeAlias = Annotated[bool, Parameter(negative="", help="Print the result as JSON.")]
Page: TypeAlias = Annotated[Path | None, Parameter(help="Write a replay page to this file.")]
RosterFile: TypeAlias = Annotated[
    Path | None, Parameter(help="A roster file to use instead of the built-in roster.")
]
Multiplier: TypeAlias = Annotated[
    str | None, Parameter(help="What a strong strike multiplies by: 1.2 or 6/5 unless set.")
]
RoundLimit: TypeAlias = Annotated[
    WholeOrNone, Parameter(help="The most rounds in a match: the game's, or 100.")
]


def roster_from(path: Path | None) -> Roster:
    """Return the roster that `--roster` names, or the built-in one."""
    return builtin_roster() if path is None else load_roster(path)


def settings_from(base: Settings, type_multiplier: str | None, round_limit: int | None) -> Settings:
    """Return the settings with whatever the options change."""
    if type_multiplier is not None:
        if base.types is not None:
            raise GameRulesError(
                "a type multiplier is for Arcadia's types, and this game has its own"
            )
        base = attrs.evolve(base, type_multiplier=type_multiplier)
    return base if round_limit is None else attrs.evolve(base, round_limit=round_limit)
