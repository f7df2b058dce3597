"""Work that is done whole or not at all, in our own transaction or in the caller's."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import sqlalchemy as sa

from gamerules.plumbing.text import printable
from minicon_sim.database.connections import (
    ISOLATION,
    OURS,
    Database,
    DatabaseError,
    describe,
    engine_for,
)

_NO_TABLE = re.compile(r"no such table|relation \S+ does not exist|Table \S+ doesn't exist")


@contextmanager
def writing(database: Database, *, create: bool = False) -> Iterator[sa.Connection]:
    """Yield a connection whose writes are all undone if the block fails.

    Our own transaction is committed. The caller's is left open, with its earlier work intact.
    """
    with reading(database, create=create) as connection:
        if connection is database:
            _begin(connection)
            with _savepoint(connection):
                yield connection
            return
        if connection.dialect.name != "sqlite" and not connection.get_execution_options().get(OURS):
            connection.execution_options(isolation_level=ISOLATION)
        _begin(connection)
        yield connection
        try:
            connection.commit()
        finally:
            # Without this, a failed commit goes back to the pool open, for its next user to finish.
            connection.rollback()


@contextmanager
def reading(database: Database, *, create: bool = False) -> Iterator[sa.Connection]:
    """Yield a connection to read from. Only `create` makes an SQLite file."""
    if isinstance(database, sa.Connection):
        with _explained(database.engine.url):
            yield database
        return
    with engine_for(database, create=create) as engine:
        try:
            connection = engine.connect()
        # Drivers answer an option that they do not know with Python's own errors.
        except (sa.exc.SQLAlchemyError, OSError, TypeError, ValueError) as error:
            message = f"{describe(engine.url)}: cannot connect: {_reason(error)}"
            raise DatabaseError(message) from error
        with _explained(engine.url), connection:
            yield connection


def _begin(connection: sa.Connection) -> None:
    if not connection.in_transaction():
        connection.begin()
    driver: Any = connection.connection.dbapi_connection
    sqlite = connection.dialect.name == "sqlite"
    if sqlite and driver.in_transaction:
        return
    if connection.dialect.detect_autocommit_setting(driver):
        raise DatabaseError("the connection is in autocommit mode, and writing needs a transaction")
    if sqlite:
        # Python's driver puts BEGIN off until a write. Releasing a savepoint would then commit,
        # and a transaction that has read first fails instead of waiting for another writer.
        connection.exec_driver_sql("BEGIN IMMEDIATE")


@contextmanager
def _savepoint(connection: sa.Connection) -> Iterator[None]:
    savepoint = connection.begin_nested()
    try:
        yield
    except BaseException:
        # After a deadlock MySQL has dropped the savepoint itself. The first error is the news.
        with suppress(sa.exc.SQLAlchemyError):
            savepoint.rollback()
        raise
    savepoint.commit()


@contextmanager
def _explained(url: sa.URL) -> Iterator[None]:
    try:
        yield
    except sa.exc.SQLAlchemyError as error:
        reason = _reason(error)
        hint = "; `minicon db init` creates the tables" if _NO_TABLE.search(reason) else ""
        raise DatabaseError(f"{describe(url)}: {reason}{hint}") from error


def _reason(error: Exception) -> str:
    """Return the driver's own words, without SQLAlchemy's copy of the statement and its values."""
    cause = getattr(error, "orig", None) or error
    words = next((each for each in cause.args if isinstance(each, str) and each), repr(cause))
    return printable(words.partition("\n")[0])
