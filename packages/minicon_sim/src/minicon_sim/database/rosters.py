"""The roster's tables, and the copies of its minicons that players own."""

import sqlalchemy as sa

from gamerules import GameRulesError
from gamerules.plumbing.names import Names, fold
from gamerules.plumbing.text import show
from minicon_sim.database.connections import Database
from minicon_sim.database.minicons import Row, base_minicons, minicon_from
from minicon_sim.database.rows import (
    STORED_FIGURE,
    about,
    delete,
    insert,
    live,
    lock,
    storable_name,
)
from minicon_sim.database.schema import (
    minicon_types,
    minicons,
    owned_minicons,
    owned_perks,
    perks,
    targets,
)
from minicon_sim.database.transactions import writing
from minicon_sim.model.log import EFFECT_WORDS, TRIGGER_WORDS, TYPE_WORDS
from minicon_sim.model.minicons import Minicon
from minicon_sim.model.roster import Roster

# The game server's figures for a minicon that a player has just got.
_NEW = {"level": 1, "xp": 1000}


def import_roster(database: Database, roster: Roster, *, replace: bool = False) -> tuple[str, ...]:
    """Store a roster's minicons, and return the names of those that were added or replaced.

    A minicon that is stored with other figures is refused, unless `replace` is true: that puts
    every player's copy of it back to level 1 with the new figures.
    """
    with writing(database) as connection:
        # Two imports at once must not both find that a name is free.
        lock(connection, minicon_types, live(minicon_types))
        types = Names("stored type", _ids(connection, minicon_types))
        stored = {fold(name): key for name, key in _ids(connection, minicons).items()}
        rows = {each[0].id: each for each in base_minicons(connection)}
        written = []
        for minicon in roster:
            key = stored.get(fold(minicon.name))
            if key is not None and _is_stored(rows[key], minicon):
                continue
            if key is not None and not replace:
                raise GameRulesError(
                    f"{show(minicon.name)} is already stored with other figures; "
                    "--replace (replace=True) overwrites it and every player's copy"
                )
            _write(connection, key, minicon, types.find(TYPE_WORDS[minicon.type]))
            written.append(minicon.name)
        return tuple(written)


def minicon_ids(connection: sa.Connection) -> Names[int]:
    """Return the stored minicons' ids by name."""
    if ids := _ids(connection, minicons):
        return Names("minicon", ids)
    raise GameRulesError("the database has no minicons; `minicon db import` adds a roster")


def own(connection: sa.Connection, owner_id: int, minicon_id: int) -> int:
    """Return the id of a player's copy of a minicon, made at level 1 if there is none."""
    copy = connection.execute(
        sa.select(owned_minicons.c.id, live(owned_minicons).label("live")).where(
            owned_minicons.c.owner_id == owner_id, owned_minicons.c.minicon_id == minicon_id
        )
    ).first()
    if copy is None:
        figures = _new_figures(connection, minicon_id)
        key = insert(connection, owned_minicons, owner_id=owner_id, **figures)
        _give_perks(connection, key, minicon_id)
        return key
    if not copy.live:
        # The unique key on owner and minicon counts deleted rows too.
        _renew(connection, copy.id, minicon_id)
    return int(copy.id)


def _ids(connection: sa.Connection, table: sa.Table) -> dict[str, int]:
    query = sa.select(table.c.name, table.c.id).where(live(table)).order_by(table.c.id)
    return {row.name: row.id for row in connection.execute(query) if row.name}


def _is_stored(rows: list[Row], minicon: Minicon) -> bool:
    try:
        return _essence(minicon_from(rows)) == _essence(minicon)
    except GameRulesError:
        return False


def _essence(minicon: Minicon) -> object:
    return minicon.type, minicon.health, minicon.attack, set(minicon.perks)


def _write(connection: sa.Connection, key: int | None, minicon: Minicon, type_id: int) -> None:
    _check_figures(minicon)
    values = {
        "name": storable_name(minicon.name),
        "base_health": minicon.health,
        "base_attack": minicon.attack,
        "type_id": type_id,
    }
    if key is None:
        key = insert(connection, minicons, **values)
    else:
        connection.execute(minicons.update().where(minicons.c.id == key), values)
        old = perks.c.minicon_id == key
        delete(connection, targets, targets.c.perk_id.in_(sa.select(perks.c.id).where(old)))
        delete(connection, perks, old)
    for perk in minicon.perks:
        perk_id = insert(
            connection,
            perks,
            perk_trigger=TRIGGER_WORDS[perk.trigger],
            effect=EFFECT_WORDS[perk.effect],
            base_value=perk.value,
            minicon_id=key,
        )
        for index in perk.targets:
            insert(connection, targets, target_val=index, perk_id=perk_id)
    copies = live(owned_minicons, owned_minicons.c.minicon_id == key)
    for copy_id in connection.scalars(sa.select(owned_minicons.c.id).where(copies)).all():
        _renew(connection, copy_id, key)


def _check_figures(minicon: Minicon) -> None:
    with about(f"minicon {show(minicon.name)}"):
        STORED_FIGURE.check("health", minicon.health)
        STORED_FIGURE.check("attack", minicon.attack)
        for perk in minicon.perks:
            STORED_FIGURE.check("value", perk.value)
            for index in perk.targets:
                STORED_FIGURE.check("a target", index)


def _new_figures(connection: sa.Connection, minicon_id: int) -> dict[str, int]:
    base = sa.select(minicons.c.base_health, minicons.c.base_attack)
    health, attack = connection.execute(base.where(minicons.c.id == minicon_id)).one()
    return {"minicon_id": minicon_id, "health": health, "attack": attack, **_NEW}


def _renew(connection: sa.Connection, copy_id: int, minicon_id: int) -> None:
    connection.execute(
        owned_minicons.update().where(owned_minicons.c.id == copy_id),
        {"deleted_at": None, **_new_figures(connection, minicon_id)},
    )
    delete(connection, owned_perks, owned_perks.c.owned_minicon_id == copy_id)
    _give_perks(connection, copy_id, minicon_id)


def _give_perks(connection: sa.Connection, copy_id: int, minicon_id: int) -> None:
    base = sa.select(perks.c.id, perks.c.base_value).order_by(perks.c.id)
    for key, value in connection.execute(
        base.where(live(perks, perks.c.minicon_id == minicon_id))
    ).all():
        insert(connection, owned_perks, owned_minicon_id=copy_id, perk_id=key, perk_value=value)
