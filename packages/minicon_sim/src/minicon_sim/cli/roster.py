"""`minicon roster`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from gamerules.plumbing.commands import print_result
from gamerules.plumbing.outputs import check_outputs
from minicon_sim import save_roster
from minicon_sim.cli.options import Json, RosterFile, roster_from
from minicon_sim.files.rosters import ROSTER_FILE


def roster(
    *,
    roster: RosterFile = None,
    output: Annotated[Path | None, Parameter(alias="-o")] = None,
    json: Json = False,
) -> None:
    """List a roster's minicons.

    Args:
        output: Write the roster to this .json, .csv or .xlsx file instead, to edit.
    """
    check_outputs((output, ROSTER_FILE))
    minicons = roster_from(roster)
    if output is not None:
        save_roster(minicons, output)
    if json or output is None:
        print_result(minicons, json)
