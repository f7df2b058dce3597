"""Reading and writing rows. One with `deleted_at` does not exist."""

import datetime as dt
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeAlias, TypeVar

import sqlalchemy as sa

from gamerules import GameRulesError
from gamerules.plumbing.text import show
from gamerules.plumbing.validators import Bounded
from minicon_sim.database.schema import MYSQL, now
from minicon_sim.limits import MAX_STORED_FIGURE

Condition: TypeAlias = sa.ColumnElement[bool]
_Statement = TypeVar("_Statement", sa.Select[Any], sa.Update)

STORED_FIGURE = Bounded(-MAX_STORED_FIGURE, limit=MAX_STORED_FIGURE)
_BATCH = 500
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


def put(connection: sa.Connection, table: sa.Table, key: int | None, **values: object) -> int:
    """Update a row, or insert one if `key` is None, and return its id."""
    if key is None:
        return insert(connection, table, **values)
    connection.execute(table.update().where(table.c.id == key), values)
    return key


def remove(connection: sa.Connection, column: sa.Column[int], keys: Sequence[int]) -> None:
    """Remove the rows that have those keys. A mark is not enough: the server's joins ignore it."""
    for some in batches(keys):
        connection.execute(column.table.delete().where(column.in_(some)))


def batches(keys: Sequence[int]) -> Iterator[Sequence[int]]:
    """Yield keys a few at a time, since databases limit the values in one statement."""
    return (keys[start : start + _BATCH] for start in range(0, len(keys), _BATCH))


def by_id(statement: _Statement, table: sa.Table, keys: Any) -> _Statement:
    """Return the statement for the rows with those ids, so that it locks no neighbour.

    Left to itself MySQL scans a small table, and under repeatable read locks all that it passes.
    """
    for dialect in MYSQL:
        statement = statement.with_hint(
            selectable=table, text="FORCE INDEX (PRIMARY)", dialect_name=dialect
        )
    return statement.where(table.c.id.in_(keys))


def newest(
    connection: sa.Connection, table: sa.Table, keys: Iterable[int], *columns: Any
) -> dict[int, Any]:
    """Lock rows and return them by id, as they are now whatever the age of the snapshot."""
    query = by_id(sa.select(table.c.id, *columns), table, list(keys)).with_for_update()
    return {row.id: row for row in connection.execute(query)}


def update_each(
    connection: sa.Connection, table: sa.Table, values: dict[int, dict[str, int]]
) -> None:
    """Give each row, by id, its own values, in one statement."""
    columns: dict[str, dict[int, int]] = {}
    for key, row in values.items():
        for name, value in row.items():
            STORED_FIGURE.check(name, value)
            columns.setdefault(name, {})[key] = value
    cases = {
        name: sa.case(by_key, value=table.c.id, else_=table.c[name])
        for name, by_key in columns.items()
    }
    if cases:
        connection.execute(by_id(table.update(), table, list(values)).values(cases))


def lock(connection: sa.Connection, table: sa.Table, condition: Condition) -> None:
    """Wait for rows, and hold them until the transaction ends.

    An update that changes nothing does more than FOR UPDATE: SQLite has no such clause, and
    PostgreSQL then fails a rival whose snapshot is too old instead of letting it go on.
    """
    connection.execute(table.update().where(condition).values(updated_at=table.c.updated_at))


def touch(
    connection: sa.Connection, table: sa.Table, key: int, before: dt.datetime | None, **values: Any
) -> None:
    """Update a row, with an `updated_at` later than any that it has had."""
    time = now()
    if before is not None and before >= time:
        time = before.replace(microsecond=0) + dt.timedelta(seconds=1)
    connection.execute(table.update().where(table.c.id == key), {"updated_at": time, **values})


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
