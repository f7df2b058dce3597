"""Waiting one's turn at a match. Players are locked first, by rising id, and then the match."""

import datetime as dt
from collections.abc import Iterable

import attrs
import sqlalchemy as sa

from minicon_sim.database.copies import STORED_COPIES
from minicon_sim.database.history import is_match, match_row
from minicon_sim.database.minicons import Row
from minicon_sim.database.rows import live, lock
from minicon_sim.database.schema import matchmaking_details, now, users
from minicon_sim.model.results import Sides

_match = matchmaking_details.c
PLAYERS = (_match.attacker_id, _match.defender_id)


def lock_players(connection: sa.Connection, players: Iterable[int | None]) -> None:
    """Hold players until the transaction ends.

    Inserting a match takes a shared lock on its players. Two transactions that both had one and
    then both changed trophies would deadlock.
    """
    for key in sorted(key for key in players if key is not None):
        lock(connection, users, users.c.id == key)


@attrs.frozen
class LockedMatch:
    """A match's newest row. It is `newer` if the transaction's snapshot has an older one."""

    id: int
    row: Row
    newer: bool

    @property
    def players(self) -> Sides[int]:
        """The ids of its players."""
        return Sides(self.row.attacker_id, self.row.defender_id)

    def first_in(self, connection: sa.Connection, table: sa.Table) -> Row | None:
        """Return the match's row in another table, even one that is newer than the snapshot.

        Under MySQL's repeatable read only a locking read sees such a row. But one that finds
        nothing locks the gap, and two different matches then deadlock on their inserts. So it is
        used only when the match's row is newer too, and whoever adds such a row calls `touch`.
        """
        columns = (column for column in table.c if not isinstance(column.type, sa.JSON))
        query = sa.select(*columns).where(live(table, table.c.match_id == self.id))
        query = query.order_by(table.c.id)
        return connection.execute(query.with_for_update(read=True) if self.newer else query).first()


def lock_match(connection: sa.Connection, match_id: int) -> LockedMatch:
    """Hold a match and its players until the transaction ends."""
    if connection.dialect.name == "sqlite":
        # It has one lock for everything, and waits for it only if nothing has been read yet.
        lock(connection, matchmaking_details, is_match(match_id))
    in_snapshot = sa.select(*PLAYERS, _match.updated_at).where(is_match(match_id))
    seen = connection.execute(in_snapshot).first()
    if seen is not None:
        lock_players(connection, (seen.attacker_id, seen.defender_id))
    lock(connection, matchmaking_details, is_match(match_id))
    query = sa.select(*PLAYERS, *STORED_COPIES, _match.updated_at)
    row = match_row(connection, match_id, query.with_for_update())
    if seen is None:
        lock_players(connection, (row.attacker_id, row.defender_id))
    # Read again: without a lasting snapshot, the wait has brought the view up to date.
    seen = connection.execute(in_snapshot).first()
    return LockedMatch(match_id, row, seen is None or seen.updated_at != row.updated_at)


def touch(
    connection: sa.Connection,
    table: sa.Table,
    key: int,
    before: dt.datetime | None,
    **values: object,
) -> None:
    """Update a row, with an `updated_at` later than any that it has had."""
    time = now()
    if before is not None and before >= time:
        time = before.replace(microsecond=0) + dt.timedelta(seconds=1)
    connection.execute(table.update().where(table.c.id == key), {"updated_at": time, **values})
