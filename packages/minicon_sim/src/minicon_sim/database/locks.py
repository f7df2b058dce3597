"""Waiting one's turn at a match. Players are locked first, by rising id, and then the match."""

from collections.abc import Iterable
from typing import Any

import attrs
import sqlalchemy as sa

from minicon_sim.database.history import STORED_COPIES, is_match, match_row
from minicon_sim.database.minicons import Row
from minicon_sim.database.rows import by_id, live, lock
from minicon_sim.database.schema import matchmaking_details, simulation_details, users
from minicon_sim.model.results import Sides

_match = matchmaking_details.c
PLAYERS = (_match.attacker_id, _match.defender_id)


def lock_players(connection: sa.Connection, players: Iterable[int | None]) -> None:
    """Hold players until the transaction ends.

    Inserting a match takes a shared lock on its players. Two transactions that both had one and
    then both changed trophies would deadlock.
    """
    keys: Any = sorted(key for key in players if key is not None)
    if connection.dialect.name == "postgresql":
        # Its updates meet rows in any order. MySQL's follow the primary key.
        rising = sa.select(users.c.id).where(users.c.id.in_(keys)).order_by(users.c.id)
        keys = rising.with_for_update(key_share=True).correlate(None)
    connection.execute(by_id(users.update(), users, keys).values(updated_at=users.c.updated_at))


@attrs.frozen
class LockedMatch:
    """A match's newest row, and by table its first row in others, where it has one.

    It is `newer` if the transaction's snapshot has an older row.
    """

    id: int
    row: Row
    newer: bool
    stored: dict[sa.Table, dict[str, Any]]

    @property
    def players(self) -> Sides[int]:
        """The ids of its players."""
        return Sides(self.row.attacker_id, self.row.defender_id)

    @property
    def survivors(self) -> Sides[int] | None:
        """Each side's survivors, if it has been run."""
        if (run := self.stored.get(simulation_details)) is None:
            return None
        return Sides(run["attacker_survivors"] or 0, run["defender_survivors"] or 0)


def lock_match(connection: sa.Connection, match_id: int, *tables: sa.Table) -> LockedMatch:
    """Hold a match and its players until the transaction ends, and read its rows in `tables`."""
    row = _locked_row(connection, match_id)
    # Read again: without a lasting snapshot, the wait has brought the view up to date.
    query = sa.select(_match.updated_at).select_from(matchmaking_details).where(is_match(match_id))
    for table in tables:
        query = query.outerjoin(table, live(table, table.c.match_id == _match.id))
        query = query.add_columns(*_columns(table)).order_by(table.c.id)
    seen = connection.execute(query).first()
    newer = seen is None or seen[0] != row.updated_at
    stored = {}
    for table in tables:
        found = _past_the_snapshot(connection, table, match_id) if newer else seen
        if found is not None and found._mapping[table.c.id] is not None:
            stored[table] = {column.name: found._mapping[column] for column in _columns(table)}
    return LockedMatch(match_id, row, newer, stored)


def _locked_row(connection: sa.Connection, match_id: int) -> Row:
    newest = sa.select(*PLAYERS, *STORED_COPIES, _match.updated_at).with_for_update()
    if connection.dialect.name == "sqlite":
        # It has one lock for everything, and waits for it only if nothing has been read yet.
        lock(connection, matchmaking_details, is_match(match_id))
        return match_row(connection, match_id, newest)
    seen = connection.execute(sa.select(*PLAYERS).where(is_match(match_id))).first()
    if seen is not None:
        lock_players(connection, seen)
    row = match_row(connection, match_id, newest)
    if seen is None:
        lock_players(connection, (row.attacker_id, row.defender_id))
    return row


def _past_the_snapshot(connection: sa.Connection, table: sa.Table, match_id: int) -> Row | None:
    """Return the match's row in another table, even one that is newer than the snapshot.

    Under MySQL's repeatable read only a locking read sees such a row. But one that finds nothing
    locks the gap, and two different matches then deadlock on their inserts. So it is used only
    when the match's row is newer too, and whoever adds such a row calls `touch`.
    """
    query = sa.select(*_columns(table)).where(live(table, table.c.match_id == match_id))
    return connection.execute(query.order_by(table.c.id).with_for_update(read=True)).first()


def _columns(table: sa.Table) -> list[sa.Column[Any]]:
    return [column for column in table.c if not isinstance(column.type, sa.JSON)]
