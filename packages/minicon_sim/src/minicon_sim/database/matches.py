"""Starting a match, and running it: Preload, Update and End."""

import contextlib

import sqlalchemy as sa

from gamerules import GameRulesError
from minicon_sim.database.connections import Database
from minicon_sim.database.constants import read_settings
from minicon_sim.database.history import COPIES, copy_in, match_row
from minicon_sim.database.locks import PLAYERS, LockedMatch, lock_match, lock_players
from minicon_sim.database.naming import player_ids
from minicon_sim.database.preload import preload
from minicon_sim.database.rows import about, insert, touch
from minicon_sim.database.schema import matchmaking_details, simulation_details
from minicon_sim.database.transactions import reading, writing
from minicon_sim.files.logs import parse_profiles
from minicon_sim.model.match import DEFAULT_SETTINGS, Match, Settings
from minicon_sim.model.results import Result, Sides
from minicon_sim.rules.battle import play


def start_match(database: Database, attacker: str | int, defender: str | int) -> int:
    """Record a match between two players, given by name or id, and return its id.

    Both players stay locked until the transaction ends, so it may go on to change their rows.
    """
    with writing(database) as connection:
        return start_in(connection, Sides(attacker, defender))


def start_in(connection: sa.Connection, named: Sides[str | int]) -> int:
    """Do the work of `start_match`."""
    players = Sides(*player_ids(connection, *named))
    if players.attacker == players.defender:
        raise GameRulesError("a match needs two different players")
    lock_players(connection, players)
    _, copies = preload(connection, players, DEFAULT_SETTINGS)
    row = dict(zip(("attacker_id", "defender_id", *COPIES), (*players, *copies), strict=True))
    return insert(connection, matchmaking_details, **row)


def read_match(database: Database, match_id: int) -> Match:
    """Return what `run_match` would play: both players as they are now. Nothing is written."""
    with reading(database) as connection:
        row = match_row(connection, match_id, sa.select(*PLAYERS))
        with about(f"match {match_id}"):
            return preload(connection, Sides(*row), read_settings(connection))[0]


def run_match(database: Database, match_id: int) -> Sides[int]:
    """Play a match, store its log and survivors, and return each side's number of survivors.

    A match that is already stored is not played again: the stored survivors are returned.
    """
    with writing(database) as connection:
        return run_in(connection, match_id)


def run_in(connection: sa.Connection, match_id: int) -> Sides[int]:
    """Do the work of `run_match`."""
    match = lock_match(connection, match_id, simulation_details)
    if match.survivors is not None:
        return match.survivors
    with about(f"match {match_id}"):
        return play_and_store(connection, match, read_settings(connection)).survivors


def play_and_store(connection: sa.Connection, match: LockedMatch, settings: Settings) -> Result:
    """Take a match that has not been run through its three phases."""
    loaded, copies = preload(connection, match.players, settings)
    result, outdated = play(loaded), dict(zip(COPIES, copies, strict=True))
    for column in COPIES:
        with contextlib.suppress(GameRulesError):
            if copy_in(match.row, column) == parse_profiles(outdated[column]):
                del outdated[column]
    touch(connection, matchmaking_details, match.id, match.row.updated_at, **outdated)
    insert(
        connection,
        simulation_details,
        match_id=match.id,
        simulation_log=result.log,
        attacker_survivors=result.survivors.attacker,
        defender_survivors=result.survivors.defender,
    )
    return result
