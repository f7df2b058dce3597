"""`minicon db init`, `import` and `export`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from gamerules import GameRulesError
from gamerules.plumbing.commands import print_json
from gamerules.plumbing.outputs import check_outputs
from minicon_sim import database, save_roster
from minicon_sim.cli.db.common import FILE, Switch, Url, print_result, print_stored
from minicon_sim.cli.options import Json, RosterFile, roster_from
from minicon_sim.database.connections import sqlite_file
from minicon_sim.database.importing import store_roster
from minicon_sim.database.naming import typed_player
from minicon_sim.database.planning import Allowed
from minicon_sim.files.rosters import ROSTER_FILE


def init(*, url: Url = FILE) -> None:
    """Create the tables that are missing, and mend the rows that earlier releases left."""
    database.create_schema(url)


def import_(
    roster: RosterFile = None,
    *,
    patch: Switch = False,
    replace: Switch = False,
    force: Switch = False,
    dry_run: Switch = False,
    url: Url = FILE,
    json: Json = False,
) -> None:
    """Store a roster file, or put the built-in roster in an empty database.

    Args:
        patch: Change stored minicons, and every player's copy at its level.
        replace: Change stored minicons, and put every player's copy back to level 1.
        force: Go ahead even if that undoes a later change, or the file looks like the wrong one.
        dry_run: Print what would change, and store nothing.
    """
    if roster is None and (patch or replace or force):
        raise GameRulesError("name the roster file: the built-in roster is for an empty database")
    allowed = Allowed(patch=patch, replace=replace, force=force, dry_run=dry_run)
    report = store_roster(url, roster_from(roster), allowed)
    (print_result if dry_run else print_stored)(report, json)


def export(
    *,
    output: Annotated[Path | None, Parameter(alias="-o")] = None,
    player: str | None = None,
    url: Url = FILE,
    json: Json = False,
) -> None:
    """Write the stored roster, or a player's minicons, as a roster file.

    Args:
        output: A .json, .csv or .xlsx file. Without it, the roster is printed as JSON.
        player: A name or id: all the minicons that this player owns, at their levels.
    """
    check_outputs((output, ROSTER_FILE), inputs=[sqlite_file(url)])
    minicons = database.read_roster(url, None if player is None else typed_player(url, player))
    if output is not None:
        save_roster(minicons, output)
    if json or output is None:
        print_json(minicons.to_json())
    else:
        print(f"Minicons: {len(minicons)} exported.")
