"""Preparing a new database, or an older one."""

import contextlib
import warnings
from collections.abc import Callable
from typing import TypeVar

import sqlalchemy as sa

from minicon_sim.database.connections import Database, DatabaseError
from minicon_sim.database.leftovers import purge_marked_perks
from minicon_sim.database.rows import insert
from minicon_sim.database.schema import (
    DENOMINATOR,
    METADATA,
    MYSQL,
    NUMERATOR,
    battle_results,
    constants,
    matchmaking_details,
    minicon_types,
)
from minicon_sim.database.signing_up import open_lootboxes
from minicon_sim.database.transactions import reading, writing
from minicon_sim.model.types import Type

T = TypeVar("T")

_CONSTANTS = {NUMERATOR: 120, DENOMINATOR: 100}


def create_schema(database: Database) -> None:
    """Create the tables, the four types and the type multiplier, where they are missing.

    Rows that an earlier release left in the game server's way are mended, with a warning.
    """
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
        purge_marked_perks(connection)
        if opened := open_lootboxes(connection):
            warnings.warn(f"opened {opened:,} lootboxes whose minicons were owned", stacklevel=2)


def with_results_table(database: Database, work: Callable[[sa.Connection], T]) -> T:
    """Do work in a transaction. If it misses `battle_results`, add that and do it again.

    A database of release 0.1 has all the other tables. Looking first would cost every match.
    """
    try:
        with writing(database) as connection:
            return work(connection)
    except DatabaseError as error:
        if battle_results.name not in str(error):
            raise
    if _lacks_results(database):
        if _would_commit(database):
            raise DatabaseError("the table battle_results is missing; `minicon db init` adds it")
        # A rival may be quicker. Any other failure shows in the work.
        with contextlib.suppress(DatabaseError), writing(database) as connection:
            battle_results.create(connection, checkfirst=True)
    with writing(database) as connection:
        return work(connection)


def _lacks_results(database: Database) -> bool:
    with reading(database) as connection:
        tables = sa.inspect(connection).get_table_names()
    return matchmaking_details.name in tables and battle_results.name not in tables


def _would_commit(database: Database) -> bool:
    return isinstance(database, sa.Connection) and database.dialect.name in MYSQL
