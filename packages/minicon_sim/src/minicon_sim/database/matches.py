"""Starting a match, and running it: Preload, Update and End."""

import datetime as dt

import sqlalchemy as sa

from gamerules import GameRulesError
from minicon_sim.database.connections import Database
from minicon_sim.database.copies import STORED_COPIES, copies_to_write
from minicon_sim.database.history import is_match, match_row
from minicon_sim.database.minicons import Row
from minicon_sim.database.players import player_id
from minicon_sim.database.preload import preload
from minicon_sim.database.rows import about, insert, live, lock
from minicon_sim.database.schema import matchmaking_details, now, simulation_details
from minicon_sim.database.transactions import reading, writing
from minicon_sim.model.match import Match
from minicon_sim.model.results import Sides
from minicon_sim.rules.battle import play

_PLAYERS = (matchmaking_details.c.attacker_id, matchmaking_details.c.defender_id)
_SECOND = dt.timedelta(seconds=1)


def start_match(database: Database, attacker: str | int, defender: str | int) -> int:
    """Record a match between two players, given by name or id, and return its id."""
    with writing(database) as connection:
        players = Sides(player_id(connection, attacker), player_id(connection, defender))
        if players.attacker == players.defender:
            raise GameRulesError("a match needs two different players")
        return insert(
            connection,
            matchmaking_details,
            attacker_id=players.attacker,
            defender_id=players.defender,
            **copies_to_write(preload(connection, players)),
        )


def read_match(database: Database, match_id: int) -> Match:
    """Return what `run_match` would play: both players as they are now. Nothing is written."""
    with reading(database) as connection:
        row = match_row(connection, match_id, sa.select(*_PLAYERS))
        with about(f"match {match_id}"):
            return preload(connection, Sides(row.attacker_id, row.defender_id)).match


def run_match(database: Database, match_id: int) -> Sides[int]:
    """Play a match, store its log and survivors, and return each side's number of survivors.

    A match that is already stored is not played again: the stored survivors are returned.
    """
    with writing(database) as connection:
        lock(connection, matchmaking_details, is_match(match_id))
        query = sa.select(*_PLAYERS, *STORED_COPIES, matchmaking_details.c.updated_at)
        row = match_row(connection, match_id, query.with_for_update())
        if (survivors := _stored_survivors(connection, match_id, row)) is not None:
            return survivors
        with about(f"match {match_id}"):
            loaded = preload(connection, Sides(row.attacker_id, row.defender_id))
            result = play(loaded.match)
        connection.execute(
            matchmaking_details.update().where(is_match(match_id)),
            {
                "updated_at": _time_other_than(row.updated_at),
                **copies_to_write(loaded, (row.attacker_line_up, row.defender_line_up)),
            },
        )
        insert(
            connection,
            simulation_details,
            match_id=match_id,
            simulation_log=result.log,
            attacker_survivors=result.survivors.attacker,
            defender_survivors=result.survivors.defender,
        )
        return result.survivors


def _stored_survivors(connection: sa.Connection, match_id: int, locked: Row) -> Sides[int] | None:
    """Look for a stored result, even one that is newer than the caller's snapshot.

    Under MySQL's repeatable read only a locking read sees such a row. But one that finds nothing
    locks the gap, and two different matches then deadlock on their inserts. So it is used only
    when the snapshot's view of the match is out of date, and every run changes `updated_at`.
    """
    stored = simulation_details.c
    query = (
        sa.select(stored.attacker_survivors, stored.defender_survivors)
        .where(live(simulation_details, stored.match_id == match_id))
        .order_by(stored.id)
    )
    seen = sa.select(matchmaking_details.c.updated_at).where(is_match(match_id))
    if connection.scalars(seen).all() != [locked.updated_at]:
        query = query.with_for_update(read=True)
    row = connection.execute(query).first()
    return None if row is None else Sides(row[0] or 0, row[1] or 0)


def _time_other_than(before: dt.datetime | None) -> dt.datetime:
    time = now()
    return time + _SECOND if before and time <= before < time + _SECOND else time
