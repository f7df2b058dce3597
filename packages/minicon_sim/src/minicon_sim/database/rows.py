"""Reading and writing rows as the game server does: a row with `deleted_at` does not exist."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

import sqlalchemy as sa

from gamerules import GameRulesError
from gamerules.plumbing.text import show
from gamerules.plumbing.validators import Bounded
from minicon_sim.database.schema import now
from minicon_sim.limits import MAX_STORED_FIGURE

Condition: TypeAlias = sa.ColumnElement[bool]

STORED_FIGURE = Bounded(-MAX_STORED_FIGURE, limit=MAX_STORED_FIGURE)
_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")


def live(table: sa.FromClause, *conditions: Condition) -> Condition:
    """Return the condition for rows that are not deleted and meet the others."""
    return sa.and_(table.c.deleted_at.is_(None), *conditions)


def has_table(connection: sa.Connection, table: sa.Table) -> bool:
    """Return whether the database has a table."""
    return sa.inspect(connection).has_table(table.name)


def insert(connection: sa.Connection, table: sa.Table, **values: object) -> int:
    """Insert a row and return its id."""
    key: Any = connection.execute(table.insert(), values).inserted_primary_key
    return int(key[0])


def delete(connection: sa.Connection, table: sa.Table, condition: Condition) -> None:
    """Mark rows as deleted."""
    connection.execute(table.update().where(live(table, condition)).values(deleted_at=now()))


def lock(connection: sa.Connection, table: sa.Table, condition: Condition) -> None:
    """Wait for rows, and hold them until the transaction ends.

    An update that changes nothing does more than FOR UPDATE: SQLite has no such clause, and
    PostgreSQL then fails a rival whose snapshot is too old instead of letting it go on.
    """
    connection.execute(table.update().where(condition).values(updated_at=table.c.updated_at))


def storable_name(name: str) -> str:
    """Return the name, if every database can hold its characters."""
    if _UNSTORABLE.search(name):
        raise GameRulesError(f"the name {show(name)} has a character that no database can hold")
    return name


@contextmanager
def about(subject: str) -> Iterator[None]:
    """Begin the message of any error with what it concerns."""
    try:
        yield
    except GameRulesError as error:
        # Only errors that are a bare message can be built again; they keep their class.
        kind = type(error) if len(error.args) == 1 else GameRulesError
        raise kind(f"{subject}: {error}") from error
