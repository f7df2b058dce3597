"""The options that several commands share."""

from pathlib import Path
from typing import Annotated, TypeAlias

from cyclopts import Parameter

from minicon_sim import Roster, builtin_roster, load_roster

Json: TypeAlias = Annotated[bool, Parameter(negative="", help="Print the result as JSON.")]
RosterFile: TypeAlias = Annotated[
    Path | None, Parameter(help="A roster file to use instead of the built-in roster.")
]


def roster_from(path: Path | None) -> Roster:
    """Return the roster that `--roster` names, or the built-in one."""
    return builtin_roster() if path is None else load_roster(path)
