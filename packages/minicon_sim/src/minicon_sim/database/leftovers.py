"""Rows that earlier releases only marked as deleted."""

import warnings

import sqlalchemy as sa

from minicon_sim.database.rosters import remove_perks
from minicon_sim.database.rows import live, remove
from minicon_sim.database.schema import minicons, owned_minicons, owned_perks, perks, targets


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
