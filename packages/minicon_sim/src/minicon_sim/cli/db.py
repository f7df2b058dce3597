"""`minicon db`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, TypeAlias

from cyclopts import App, Parameter

from gamerules.plumbing.atomic import write_file
from gamerules.plumbing.commands import print_json
from gamerules.plumbing.options import Whole, WholeOrNone
from minicon_sim import database, narrate
from minicon_sim.cli.options import Json, Page, RosterFile, roster_from
from minicon_sim.database.history import heading
from minicon_sim.database.players import STARTING_TROPHIES
from minicon_sim.database.transactions import writing
from minicon_sim.replay import replay_html

db = App(name="db", help="Keep players and matches in a database.")

_FILE = "minicon.db"
Url: TypeAlias = Annotated[
    str,
    Parameter(
        name="--db",
        env_var="MINICON_DB",
        help="An SQLite file, or a `postgresql://` or `mysql://` URL.",
    ),
]
Switch: TypeAlias = Annotated[bool, Parameter(negative="")]
Record: TypeAlias = database.StoredMatch | database.StoredPlayer


@db.command(sort_key=1)
def init(*, url: Url = _FILE) -> None:
    """Create the tables. What exists stays as it is."""
    database.create_schema(url)


@db.command(name="import", sort_key=2)
def import_(
    roster: RosterFile = None, *, replace: Switch = False, url: Url = _FILE, json: Json = False
) -> None:
    """Store the built-in roster, or a roster file.

    Args:
        replace: Overwrite minicons that are stored with other figures, and players' copies too.
    """
    minicons = roster_from(roster)
    written = database.import_roster(url, minicons, replace=replace)
    unchanged = len(minicons) - len(written)
    if json:
        print_json({"imported": list(written), "unchanged": unchanged})
    else:
        print(f"Minicons: {len(written)} imported, {unchanged} unchanged.")


@db.command(sort_key=3)
def add_player(
    name: str,
    lineup: str = "",
    *,
    trophies: Whole = STARTING_TROPHIES,
    url: Url = _FILE,
    json: Json = False,
) -> None:
    """Add a player.

    Args:
        name: The player's name.
        lineup: Stored minicons, front first, with commas between.
        trophies: The player with fewer begins a match with priority.
    """
    _print(database.add_player(url, name, lineup, trophies=trophies), json)


@db.command(sort_key=4)
def set_lineup(player: str, lineup: str, *, url: Url = _FILE, json: Json = False) -> None:
    """Replace a player's lineup.

    Args:
        player: The player's name.
        lineup: Stored minicons, front first, with commas between.
    """
    _print(database.set_lineup(url, player, lineup), json)


@db.command(sort_key=5)
def players(*, url: Url = _FILE, json: Json = False) -> None:
    """List the players and their lineups."""
    _print_all(database.list_players(url), "players", json)


@db.command(sort_key=6)
def start(
    attacker: str, defender: str, *, run: Switch = False, url: Url = _FILE, json: Json = False
) -> None:
    """Start a match between two players, and print its id.

    Args:
        attacker: The name of the player who asks for the match.
        defender: The name of the opponent.
        run: Also run it, in the same transaction.
    """
    with writing(url) as connection:
        match_id = database.start_match(connection, attacker, defender)
        if run:
            database.run_match(connection, match_id)
        record = database.find_match(connection, match_id)
    _print(record, json)


@db.command(sort_key=7)
def run(match_id: Whole, *, html: Page = None, url: Url = _FILE, json: Json = False) -> None:
    """Play a started match and store it. One that is already stored stays as it is.

    Args:
        match_id: The id that `start` printed.
    """
    database.run_match(url, match_id)
    record = database.find_match(url, match_id)
    _write_replay(url, record, html)
    _print(record, json)


@db.command(name="list", sort_key=8)
def list_(
    *, player: str | None = None, limit: WholeOrNone = None, url: Url = _FILE, json: Json = False
) -> None:
    """List matches, newest first.

    Args:
        player: Only this player's matches, in either role.
        limit: At most this many.
    """
    _print_all(database.list_matches(url, player=player, limit=limit), "matches", json)


@db.command(sort_key=9)
def show(match_id: Whole, *, html: Page = None, url: Url = _FILE, json: Json = False) -> None:
    """Narrate a stored match.

    Args:
        match_id: The id that `start` printed.
    """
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
        write_file(path, replay_html(database.read_result(url, record.id), title=heading(record)))


def _print(record: Record, json: bool) -> None:
    if json:
        print_json(record.to_json())
    else:
        print(record)


def _print_all(records: Sequence[Record], noun: str, json: bool) -> None:
    if json:
        print_json([record.to_json() for record in records])
    else:
        print("\n".join(map(str, records)) or f"No {noun}.")
