"""`minicon db`."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, TypeAlias

from cyclopts import App, Parameter

from gamerules import GameRulesError
from gamerules.plumbing.atomic import write_file
from gamerules.plumbing.commands import drop_output, print_json, print_result, warn
from gamerules.plumbing.documents import as_int
from gamerules.plumbing.options import Whole, WholeOrNone
from gamerules.plumbing.outputs import HTML, check_outputs
from minicon_sim import database, narrate, save_roster
from minicon_sim.cli.options import DB_VARIABLE, Json, Page, RosterFile, roster_from
from minicon_sim.database.connections import sqlite_file
from minicon_sim.database.history import heading
from minicon_sim.database.importing import store_roster
from minicon_sim.database.naming import typed_player
from minicon_sim.database.requests import carry_out
from minicon_sim.files.rosters import ROSTER_FILE
from minicon_sim.model.results import Sides
from minicon_sim.replay import replay_html

db = App(
    name="db",
    help="Keep players and matches in a database.",
    default_parameter=Parameter(negative=""),
)

FILE = "minicon.db"
Url: TypeAlias = Annotated[
    str,
    Parameter(
        name="--db",
        env_var=DB_VARIABLE,
        help="An SQLite file, or a `postgresql://` or `mysql://` URL.",
    ),
]
Force: TypeAlias = Annotated[
    bool, Parameter(help="Store a lineup that the game server would refuse.")
]
Settle: TypeAlias = Annotated[
    bool,
    Parameter(
        help="Also store the result and give out trophies, XP and levels, once. "
        "The game server's Redis leaderboard is yours to refresh."
    ),
]
Ranks: TypeAlias = Annotated[
    str | None,
    Parameter(help="The attacker's and the defender's rank, as in 3,7. Otherwise trophies decide."),
]


@db.command(sort_key=1)
def init(*, url: Url = FILE) -> None:
    """Create the tables that are missing, and mend the rows that earlier releases left."""
    database.create_schema(url)


@db.command(sort_key=2)
def import_(
    roster: RosterFile = None,
    *,
    patch: bool = False,
    replace: bool = False,
    force: bool = False,
    dry_run: bool = False,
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
    report = store_roster(url, roster_from(roster), replace, patch, force, dry_run=dry_run)
    (print_result if dry_run else _print_stored)(report, json)


@db.command(sort_key=3)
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


@db.command(sort_key=4)
def add_player(
    name: str,
    lineup: str = "",
    *,
    trophies: WholeOrNone = None,
    force: Force = False,
    url: Url = FILE,
    json: Json = False,
) -> None:
    """Add a player.

    Args:
        name: The player's name.
        lineup: Stored minicons, front first, with commas between. Cinder@3 sets a level.
        trophies: The player with fewer begins a match with priority. 1000 unless the game sets it.
    """
    _print_stored(database.add_player(url, name, lineup, trophies=trophies, force=force), json)


@db.command(sort_key=5)
def set_lineup(
    player: str, lineup: str, *, force: Force = False, url: Url = FILE, json: Json = False
) -> None:
    """Replace a player's lineup.

    Args:
        player: The player's name or id.
        lineup: Stored minicons, front first, with commas between. Cinder@3 sets a level.
    """
    _print_stored(database.set_lineup(url, typed_player(url, player), lineup, force=force), json)


@db.command(sort_key=6)
def players(*, url: Url = FILE, json: Json = False) -> None:
    """List the players and their lineups."""
    _print_all(database.list_players(url), "players", json)


@db.command(sort_key=7)
def start(
    attacker: str,
    defender: str,
    *,
    run: bool = False,
    settle: Settle = False,
    ranks: Ranks = None,
    url: Url = FILE,
    json: Json = False,
) -> None:
    """Start a match between two players, and print its id.

    Args:
        attacker: The name or id of the player who asks for the match.
        defender: The name or id of the opponent.
        run: Also run it, in the same transaction.
    """
    given = _ranks(ranks, settle)
    if settle and not run:
        raise GameRulesError("--settle needs --run")
    players = Sides(typed_player(url, attacker), typed_player(url, defender))
    _print_stored(carry_out(url, players, run, settle, given), json)


@db.command(sort_key=8)
def run(
    match_id: Whole,
    *,
    settle: Settle = False,
    ranks: Ranks = None,
    html: Page = None,
    url: Url = FILE,
    json: Json = False,
) -> None:
    """Play a started match and store it. One that is already stored is not played again.

    Args:
        match_id: The id that `start` printed.
    """
    check_outputs((html, HTML), inputs=[sqlite_file(url)])
    receipt = carry_out(url, match_id, run=True, settle=settle, ranks=_ranks(ranks, settle))
    try:
        _write_replay(url, receipt.record, html)
    except BaseException:
        # A match is run and settled once, so it is safe to fail and be asked again.
        tell_stored(receipt, "its page was not written")
        raise
    _print_stored(receipt, json)


@db.command(sort_key=9)
def list_(
    *, player: str | None = None, limit: WholeOrNone = None, url: Url = FILE, json: Json = False
) -> None:
    """List matches, newest first.

    Args:
        player: A name or id: only this player's matches, in either role.
        limit: At most this many.
    """
    only = None if player is None else typed_player(url, player)
    _print_all(database.list_matches(url, player=only, limit=limit), "matches", json)


@db.command(sort_key=10)
def show(match_id: Whole, *, html: Page = None, url: Url = FILE, json: Json = False) -> None:
    """Narrate a stored match.

    Args:
        match_id: The id that `start` printed.
    """
    check_outputs((html, HTML), inputs=[sqlite_file(url)])
    record = database.find_match(url, match_id)
    _write_replay(url, record, html)
    if record.survivors is None:
        print_result(record, json)
    elif json:
        print_json(record.to_json() | database.read_result(url, match_id).to_json())
    else:
        print(record, narrate(database.read_result(url, match_id)), sep="\n\n")


def _write_replay(url: str, record: database.StoredMatch, path: Path | None) -> None:
    if path is not None:
        result, names = database.read_result(url, record.id), (record.attacker, record.defender)
        write_file(path, replay_html(result, title=heading(record), players=names))


def _ranks(text: str | None, settle: bool) -> list[int] | None:
    if text is None:
        return None
    if not settle:
        raise GameRulesError("--ranks needs --settle")
    if text.count(",") != 1:
        raise GameRulesError("--ranks takes the attacker's and the defender's, as in 3,7")
    return list(map(as_int, text.split(",")))


def _print_stored(change: object, json: bool) -> None:
    """Print a committed change. If that fails the command still succeeds, lest it be run again."""
    try:
        print_result(change, json)
    except OSError as error:
        drop_output(sys.stdout)
        tell_stored(change, f"it cannot be printed ({error.strerror})")
    except KeyboardInterrupt:
        tell_stored(change, "the command was interrupted")
        raise


def tell_stored(change: object, but: str) -> None:
    """Say on standard error what has been committed, and what then went wrong."""
    warn(f"the change was stored, but {but}:\n{change}")


def _print_all(results: Sequence[object], noun: str, json: bool) -> None:
    """Print results, a line each."""
    print_result(results if json else "\n".join(map(str, results)) or f"No {noun}.", json)
