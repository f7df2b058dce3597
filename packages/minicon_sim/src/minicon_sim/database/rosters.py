"""Locking and writing the roster's tables."""

from collections.abc import Sequence

import sqlalchemy as sa

from minicon_sim.database.connections import DatabaseError
from minicon_sim.database.minicons import Row, grouped
from minicon_sim.database.rows import insert, live, lock, put, remove, touch
from minicon_sim.database.schema import minicon_types, minicons, owned_perks, perks, targets, users
from minicon_sim.model.log import EFFECT_WORDS, TRIGGER_WORDS
from minicon_sim.model.minicons import Minicon, Perk


def hold_roster(connection: sa.Connection) -> None:
    """Keep imports waiting until the transaction ends, so that no copy is made of old values."""
    connection.execute(sa.select(minicon_types.c.id).with_for_update(read=True)).all()


def lock_roster(connection: sa.Connection, *, to_change: bool) -> None:
    """Wait for other imports, so that two of them do not both find that a name is free.

    A change also waits for the players, since settling may raise a copy's level, and then for
    the roster's rows, so that no hotfix slips in between our check and our write.
    """
    lock(connection, minicon_types, live(minicon_types))
    if not to_change:
        return
    connection.execute(sa.select(users.c.id).order_by(users.c.id).with_for_update()).all()
    for table in (minicons, perks, targets):
        rows = sa.select(table).order_by(table.c.id)
        # Under MySQL's repeatable read, only the locking read would see a recent hotfix.
        if connection.execute(rows.with_for_update()).all() != connection.execute(rows).all():
            raise DatabaseError("the roster has changed since this transaction began; try again")


def write_minicon(connection: sa.Connection, rows: list[Row], new: Minicon, type_id: int) -> int:
    """Write a minicon in its rows from `base_minicons`, if it has any, and return its id."""
    stats = {"base_health": new.health, "base_attack": new.attack, "type_id": type_id}
    if rows:
        key: int = rows[0].id
        touch(connection, minicons, key, rows[0].updated_at, **stats)
    else:
        key = insert(connection, minicons, name=new.name, **stats)
    kept = [_write_perk(connection, key, *pair) for pair in _paired(new.perks, rows).items()]
    others = sa.select(perks.c.id).where(perks.c.minicon_id == key, perks.c.id.not_in(kept))
    remove_perks(connection, connection.scalars(others).all())
    return key


def remove_perks(connection: sa.Connection, keys: Sequence[int]) -> None:
    """Remove perks, with their targets and the players' copies of them."""
    for column in (targets.c.perk_id, owned_perks.c.perk_id, perks.c.id):
        remove(connection, column, keys)


def _paired(new: tuple[Perk, ...], rows: list[Row]) -> dict[Perk, list[Row]]:
    """Pair each perk with the rows that have its trigger, and the rest in order.

    The rows are changed in place, since they hold names and descriptions, and copies refer to them.
    """
    old = list(grouped(rows, "perk"))
    by_trigger = {str(each[0].perk_trigger).upper(): each for each in old}
    same = {perk: by_trigger.get(TRIGGER_WORDS[perk.trigger]) for perk in new}
    spare = (each for each in old if each not in same.values())
    return {perk: its_own or next(spare, []) for perk, its_own in same.items()}


def _write_perk(connection: sa.Connection, minicon_id: int, perk: Perk, rows: list[Row]) -> int:
    values = {
        "perk_trigger": TRIGGER_WORDS[perk.trigger],
        "effect": EFFECT_WORDS[perk.effect],
        "base_value": perk.value,
        "minicon_id": minicon_id,
    }
    key = put(connection, perks, rows[0].perk if rows else None, **values)
    aimed = [row.target for row in rows if row.target is not None]
    for index in perk.targets:
        put(connection, targets, aimed.pop(0) if aimed else None, target_val=index, perk_id=key)
    remove(connection, targets.c.id, aimed)
    return key
