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
    lineups,
    matchmaking_details,
    minicon_types,
    minicons,
    owned_minicons,
    owned_perks,
    perks,
    targets,
    users,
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
        purge_marked_rows(connection)
        if opened := open_lootboxes(connection):
            warnings.warn(f"opened {opened:,} lootboxes whose minicons were owned", stacklevel=2)


def purge_marked_rows(connection: sa.Connection) -> None:
    """Remove the rows that earlier releases only marked as deleted, which the server's joins read.

    A deleted minicon, copy or player keeps its rows, as do a deleted perk that still has targets
    and a slot that nothing replaced: we left none so, and whoever marked them may want them back.
    """
    of_roster = sa.select(perks.c.id).join(minicons).where(live(minicons))
    aimed = sa.exists().where(live(targets, targets.c.perk_id == perks.c.id))
    of_copies = sa.select(owned_perks.c.id).join(owned_minicons).where(live(owned_minicons))
    of_players = sa.select(lineups.c.id).join(users).where(live(users))
    later = lineups.alias()
    replaced = live(later, later.c.creator_id == lineups.c.creator_id, later.c.id > lineups.c.id)
    marked = {
        targets: sa.select(targets.c.id).where(targets.c.perk_id.in_(of_roster)),
        owned_perks: of_copies,
        lineups: of_players.where(sa.exists().where(replaced, later.c.position_no == 1)),
        perks: of_roster.where(~aimed),
    }
    count = 0
    for table, query in marked.items():
        keys = connection.scalars(query.where(~live(table))).all()
        count += len(keys)
        if table is perks:
            remove_perks(connection, keys)
        else:
            remove(connection, table.c.id, keys)
    if count:
        warnings.warn(
            f"removed {count:,} rows of perks, targets and lineups that were only marked as "
            "deleted; restart the game server, which has been reading them",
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
    with reading(database) as connection:
        tables = sa.inspect(connection).get_table_names()
    if matchmaking_details.name in tables and battle_results.name not in tables:
        if _would_commit(database):
            raise DatabaseError("the table battle_results is missing; `minicon db init` adds it")
        # A rival may be quicker. Any other failure shows in the work.
        with contextlib.suppress(DatabaseError), writing(database) as connection:
            battle_results.create(connection, checkfirst=True)
    with writing(database) as connection:
        return work(connection)


def _would_commit(database: Database) -> bool:
    return isinstance(database, sa.Connection) and database.dialect.name in MYSQL
