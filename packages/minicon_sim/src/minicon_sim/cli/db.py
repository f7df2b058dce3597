"""`minicon db`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, TypeAlias

from cyclopts import App, Parameter

from gamerules import GameRulesError
from gamerules.plumbing.atomic import write_file
from gamerules.plumbing.commands import print_json, warn
from gamerules.plumbing.documents import as_int
from gamerules.plumbing.options import Whole, WholeOrNone
from gamerules.plumbing.outputs import HTML, JSON, Kind, check_outputs
from minicon_sim import database, narrate, save_roster
from minicon_sim.cli.options import DB_VARIABLE, Json, Page, RosterFile, roster_from
from minicon_sim.database.connections import sqlite_file
from minicon_sim.database.history import heading
from minicon_sim.database.rosters import minicon_ids
from minicon_sim.database.setup import migrate
from minicon_sim.database.transactions import writing
from minicon_sim.replay import replay_html

db = App(name="db", help="Keep players and matches in a database.")

_FILE = "minicon.db"
Url: TypeAlias = Annotated[
    str,
    Parameter(
        name="--db",
        env_var=DB_VARIABLE,
        help="An SQLite file, or a `postgresql://` or `mysql://` URL.",
    ),
]
Switch: TypeAlias = Annotated[bool, Parameter(negative="")]
Settle: TypeAlias = Annotated[
    bool,
    Parameter(
        negative="",
        help="Also store the result and give out trophies, XP and levels, once. "
        "The game server's Redis leaderboard is yours to refresh.",
    ),
]
Ranks: TypeAlias = Annotated[
    str | None,
    Parameter(help="The attacker's and the defender's rank, as in 3,7. Otherwise trophies decide."),
]
Record: TypeAlias = database.StoredMatch | database.StoredPlayer


@db.command(sort_key=1)
def init(*, url: Url = _FILE) -> None:
    """Create the tables. What exists stays as it is."""
    database.create_schema(url)


@db.command(name="import", sort_key=2)
def import_(
    roster: RosterFile = None,
    *,
    patch: Switch = False,
    replace: Switch = False,
    url: Url = _FILE,
    json: Json = False,
) -> None:
    """Store the built-in roster, or a roster file.

    Args:
        patch: Change stored minicons, and work out every player's copy again at its level.
        replace: Change stored minicons, and put every player's copy back to level 1.
    """
    minicons = roster_from(roster)
    with writing(url) as connection:
        written = database.import_roster(connection, minicons, replace=replace, patch=patch)
        others = [name for name in minicon_ids(connection) if name not in minicons]
    if roster is None and written and others:
        warn(
            f"no file was named, so {len(written)} built-in minicons were stored beside the "
            f"database's own {len(others)}"
        )
    unchanged = len(minicons) - len(written)
    if json:
        print_json({"imported": list(written), "unchanged": unchanged})
    else:
        print(f"Minicons: {len(written)} imported, {unchanged} unchanged.")


@db.command(sort_key=3)
def export(
    *,
    output: Annotated[Path | None, Parameter(alias="-o")] = None,
    player: str | None = None,
    url: Url = _FILE,
    json: Json = False,
) -> None:
    """Write the stored roster, or a player's minicons, as a roster file.

    Args:
        output: The file to write. Without it, the roster is printed as JSON.
        player: All the minicons that this player owns, at their levels.
    """
    _check_output(output, JSON, url)
    minicons = database.read_roster(url, player)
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
    url: Url = _FILE,
    json: Json = False,
) -> None:
    """Add a player.

    Args:
        name: The player's name.
        lineup: Stored minicons, front first, with commas between. Cinder@3 sets a level.
        trophies: The player with fewer begins a match with priority. 1000 unless the game sets it.
    """
    _print(database.add_player(url, name, lineup, trophies=trophies), json)


@db.command(sort_key=5)
def set_lineup(player: str, lineup: str, *, url: Url = _FILE, json: Json = False) -> None:
    """Replace a player's lineup.

    Args:
        player: The player's name.
        lineup: Stored minicons, front first, with commas between. Cinder@3 sets a level.
    """
    _print(database.set_lineup(url, player, lineup), json)


@db.command(sort_key=6)
def players(*, url: Url = _FILE, json: Json = False) -> None:
    """List the players and their lineups."""
    _print_all(database.list_players(url), "players", json)


@db.command(sort_key=7)
def start(
    attacker: str,
    defender: str,
    *,
    run: Switch = False,
    settle: Settle = False,
    ranks: Ranks = None,
    url: Url = _FILE,
    json: Json = False,
) -> None:
    """Start a match between two players, and print its id.

    Args:
        attacker: The name of the player who asks for the match.
        defender: The name of the opponent.
        run: Also run it, in the same transaction.
    """
    given, settlement = _ranks(ranks, settle), None
    if settle:
        if not run:
            raise GameRulesError("--settle needs --run")
        migrate(url)
    with writing(url) as connection:
        match_id = database.start_match(connection, attacker, defender)
        if settle:
            settlement = database.settle_match(connection, match_id, ranks=given)
        elif run:
            database.run_match(connection, match_id)
        record = database.find_match(connection, match_id)
    _print(record, json, settlement)


@db.command(sort_key=8)
def run(
    match_id: Whole,
    *,
    settle: Settle = False,
    ranks: Ranks = None,
    html: Page = None,
    url: Url = _FILE,
    json: Json = False,
) -> None:
    """Play a started match and store it. One that is already stored is not played again.

    Args:
        match_id: The id that `start` printed.
    """
    given, settlement = _ranks(ranks, settle), None
    _check_output(html, HTML, url)
    if settle:
        settlement = database.settle_match(url, match_id, ranks=given)
    else:
        database.run_match(url, match_id)
    record = database.find_match(url, match_id)
    _write_replay(url, record, html)
    _print(record, json, settlement)


@db.command(name="list", sort_key=9)
def list_(
    *, player: str | None = None, limit: WholeOrNone = None, url: Url = _FILE, json: Json = False
) -> None:
    """List matches, newest first.

    Args:
        player: Only this player's matches, in either role.
        limit: At most this many.
    """
    _print_all(database.list_matches(url, player=player, limit=limit), "matches", json)


@db.command(sort_key=10)
def show(match_id: Whole, *, html: Page = None, url: Url = _FILE, json: Json = False) -> None:
    """Narrate a stored match.

    Args:
        match_id: The id that `start` printed.
    """
    _check_output(html, HTML, url)
    record = database.find_match(url, match_id)
    _write_replay(url, record, html)
    if record.survivors is None:
        _print(record, json)
    elif json:
        print_json(record.to_json() | database.read_result(url, match_id).to_json())
    else:
        print(record, narrate(database.read_result(url, match_id)), sep="\n\n")


def _write_replay(url: str, record: database.StoredMatch, path: Path | None) -> None:
    if path is not None:
        result, names = database.read_result(url, record.id), (record.attacker, record.defender)
        write_file(path, replay_html(result, title=heading(record), players=names))


def _check_output(path: Path | None, kind: Kind, url: str) -> None:
    check_outputs((path, kind), inputs=[sqlite_file(url)])


def _ranks(text: str | None, settle: bool) -> tuple[int, int] | None:
    if text is None:
        return None
    if not settle:
        raise GameRulesError("--ranks needs --settle")
    if text.count(",") != 1:
        raise GameRulesError("--ranks takes the attacker's and the defender's, as in 3,7")
    attacker, defender = map(as_int, text.split(","))
    return attacker, defender


def _print(record: Record, json: bool, settlement: database.Settlement | None = None) -> None:
    if json:
        print_json(record.to_json() | ({"settlement": settlement.to_json()} if settlement else {}))
    else:
        print(f"{record}\n{settlement}" if settlement else record)


def _print_all(records: Sequence[Record], noun: str, json: bool) -> None:
    if json:
        print_json([record.to_json() for record in records])
    else:
        print("\n".join(map(str, records)) or f"No {noun}.")
