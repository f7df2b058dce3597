"""Locking and writing the roster's tables."""

import itertools
from collections.abc import Sequence

import sqlalchemy as sa

from minicon_sim.database.connections import DatabaseError
from minicon_sim.database.rows import insert, live, lock, remove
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


def write_minicon(
    connection: sa.Connection, key: int | None, minicon: Minicon, type_id: int
) -> int:
    """Write a minicon in its rows, or in new ones if `key` is None, and return its id."""
    name = {"name": minicon.name} if key is None else {}
    stats = {"base_health": minicon.health, "base_attack": minicon.attack, "type_id": type_id}
    key = _put(connection, minicons, key, {**name, **stats})
    kept = []
    for perk, perk_id in _paired(connection, key, minicon.perks).items():
        values = {
            "perk_trigger": TRIGGER_WORDS[perk.trigger],
            "effect": EFFECT_WORDS[perk.effect],
            "base_value": perk.value,
            "minicon_id": key,
        }
        kept.append(_put(connection, perks, perk_id, values))
        _write_targets(connection, kept[-1], perk)
    others = sa.select(perks.c.id).where(perks.c.minicon_id == key, perks.c.id.not_in(kept))
    remove_perks(connection, connection.scalars(others).all())
    return key


def remove_perks(connection: sa.Connection, keys: Sequence[int]) -> None:
    """Remove perks, with their targets and the players' copies of them."""
    for column in (targets.c.perk_id, owned_perks.c.perk_id, perks.c.id):
        remove(connection, column, keys)


def _paired(
    connection: sa.Connection, minicon_id: int, new: tuple[Perk, ...]
) -> dict[Perk, int | None]:
    """Pair each perk with the row that has its trigger, and the rest in order.

    The rows are changed in place, since they hold names and descriptions, and copies refer to them.
    """
    query = sa.select(perks.c.id, sa.func.upper(sa.cast(perks.c.perk_trigger, sa.Text)))
    its_own = query.where(live(perks, perks.c.minicon_id == minicon_id)).order_by(perks.c.id)
    rows = connection.execute(its_own).all()
    by_trigger = {trigger: key for key, trigger in rows}
    same = {perk: by_trigger.get(TRIGGER_WORDS[perk.trigger]) for perk in new}
    spare = (key for key, _ in rows if key not in same.values())
    return {perk: next(spare, None) if key is None else key for perk, key in same.items()}


def _write_targets(connection: sa.Connection, perk_id: int, perk: Perk) -> None:
    query = sa.select(targets.c.id, targets.c.target_val).order_by(targets.c.id)
    rows = connection.execute(query.where(live(targets, targets.c.perk_id == perk_id))).all()
    for index, row in itertools.zip_longest(perk.targets, rows):
        if index is None:
            remove(connection, targets.c.id, [row.id])
        elif row is None or row.target_val != index:
            _put(connection, targets, row and row.id, {"target_val": index, "perk_id": perk_id})


def _put(
    connection: sa.Connection, table: sa.Table, key: int | None, values: dict[str, object]
) -> int:
    if key is None:
        return insert(connection, table, **values)
    connection.execute(table.update().where(table.c.id == key), values)
    return key
