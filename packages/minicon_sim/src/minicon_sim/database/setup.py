"""Preparing a new database, or an older one."""

import contextlib
import warnings
from collections.abc import Callable
from typing import TypeVar

import sqlalchemy as sa

from minicon_sim.database.connections import Database, DatabaseError
from minicon_sim.database.rosters import remove_perks
from minicon_sim.database.rows import insert, live, remove
from minicon_sim.database.schema import (
    DENOMINATOR,
    METADATA,
    MYSQL,
    NUMERATOR,
    battle_results,
    constants,
    matchmaking_details,
    minicon_types,
    minicons,
    owned_minicons,
    owned_perks,
    perks,
    targets,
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


def purge_marked_perks(connection: sa.Connection) -> None:
    """Remove the rows that a patch only marked as deleted, which the server's joins still read.

    A deleted minicon or copy keeps its rows, as does a deleted perk that still has targets: no
    patch left those, and whoever marked them may want them back.
    """
    of_roster = sa.select(perks.c.id).join(minicons).where(live(minicons))
    aimed = sa.exists().where(live(targets, targets.c.perk_id == perks.c.id))
    of_copies = sa.select(owned_perks.c.id).join(owned_minicons).where(live(owned_minicons))
    marked_targets, marked_owned, marked_perks = (
        connection.scalars(query).all()
        for query in (
            sa.select(targets.c.id).where(~live(targets), targets.c.perk_id.in_(of_roster)),
            of_copies.where(~live(owned_perks)),
            of_roster.where(~live(perks), ~aimed),
        )
    )
    remove(connection, targets.c.id, marked_targets)
    remove(connection, owned_perks.c.id, marked_owned)
    remove_perks(connection, marked_perks)
    if count := len(marked_targets) + len(marked_owned) + len(marked_perks):
        warnings.warn(
            f"removed {count:,} rows of perks and targets that were only marked as deleted; "
            "restart the game server, which has been reading them",
            stacklevel=4,
        )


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
