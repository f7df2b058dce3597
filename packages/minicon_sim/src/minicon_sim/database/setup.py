"""Preparing a new database, or an older one."""

import sqlalchemy as sa

from minicon_sim.database.connections import Database, DatabaseError
from minicon_sim.database.rows import has_table, insert
from minicon_sim.database.schema import (
    DENOMINATOR,
    METADATA,
    NUMERATOR,
    battle_results,
    constants,
    matchmaking_details,
    minicon_types,
)
from minicon_sim.database.transactions import reading, writing
from minicon_sim.model.types import Type

_CONSTANTS = {NUMERATOR: 120, DENOMINATOR: 100}


def create_schema(database: Database) -> None:
    """Create the tables, the four types and the type multiplier. What exists stays as it is."""
    if _would_commit(database):
        raise DatabaseError("MySQL commits whenever it creates a table: pass an Engine or a URL")
    with writing(database, create=True) as connection:
        METADATA.create_all(connection)
        known = set(connection.scalars(sa.select(sa.func.upper(minicon_types.c.name))))
        for word in map(str.upper, Type):
            if word not in known:
                insert(connection, minicon_types, name=word)
        known = set(connection.scalars(sa.select(constants.c.name)))
        for name, value in _CONSTANTS.items():
            if name not in known:
                insert(connection, constants, name=name, value=value)


def migrate(database: Database) -> None:
    """Add `battle_results` to a database of release 0.1, which has all the other tables."""
    if not _lacks_results(database):
        return
    if _would_commit(database):
        raise DatabaseError("the table battle_results is missing; `minicon db init` adds it")
    try:
        with writing(database) as connection:
            battle_results.create(connection, checkfirst=True)
    except DatabaseError:
        # A rival may have been quicker.
        if _lacks_results(database):
            raise


def _lacks_results(database: Database) -> bool:
    with reading(database) as connection:
        return not has_table(connection, battle_results) and has_table(
            connection, matchmaking_details
        )


def _would_commit(database: Database) -> bool:
    return isinstance(database, sa.Connection) and database.dialect.name in ("mysql", "mariadb")
