"""Preparing a new database."""

import sqlalchemy as sa

from minicon_sim.database.connections import Database, DatabaseError
from minicon_sim.database.rows import insert
from minicon_sim.database.schema import (
    DENOMINATOR,
    METADATA,
    NUMERATOR,
    constants,
    minicon_types,
)
from minicon_sim.database.transactions import writing
from minicon_sim.model.log import TYPE_WORDS

_CONSTANTS = {NUMERATOR: 120, DENOMINATOR: 100}


def create_schema(database: Database) -> None:
    """Create the tables, the four types and the type multiplier. What exists stays as it is."""
    if isinstance(database, sa.Connection) and database.dialect.name in ("mysql", "mariadb"):
        raise DatabaseError("MySQL commits whenever it creates a table: pass an Engine or a URL")
    with writing(database, create=True) as connection:
        METADATA.create_all(connection)
        known = set(connection.scalars(sa.select(sa.func.upper(minicon_types.c.name))))
        for word in TYPE_WORDS.values():
            if word not in known:
                insert(connection, minicon_types, name=word)
        known = set(connection.scalars(sa.select(constants.c.name)))
        for name, value in _CONSTANTS.items():
            if name not in known:
                insert(connection, constants, name=name, value=value)
