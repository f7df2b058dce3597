"""The copies of the roster's minicons that players own."""

from typing import Any

import sqlalchemy as sa

from gamerules.plumbing.text import show
from minicon_sim.database.rows import STORED_FIGURE, about, delete, insert, live
from minicon_sim.database.schema import minicons, owned_minicons, owned_perks, perks
from minicon_sim.model.minicons import raised
from minicon_sim.rules.progress import STORED_LEVEL, Progress

_copy, _perk = owned_minicons.c, owned_perks.c
LEVEL = sa.func.coalesce(_copy.level, 1)


def own(
    connection: sa.Connection, owner_id: int, minicon_id: int, level: int | None, progress: Progress
) -> tuple[int, int | None]:
    """Give a player a minicon, at `level` if there is one. A copy that already fits is kept.

    Return the copy's id, and the level that it had: None if the player did not own it.
    """
    query = sa.select(_copy.id, LEVEL.label("level"), live(owned_minicons).label("live"))
    mine = (_copy.owner_id == owner_id) & (_copy.minicon_id == minicon_id)
    copy = connection.execute(query.where(mine)).first()
    had = int(copy.level) if copy is not None and copy.live else None
    # The unique key on owner and minicon counts deleted rows too, so such a row is used again.
    if copy is None:
        blank = {"health": 0, "attack": 0, "xp": 0}
        key = insert(connection, owned_minicons, owner_id=owner_id, minicon_id=minicon_id, **blank)
    else:
        key = int(copy.id)
    if had is None or level not in (None, had):
        _work_out(connection, minicon_id, [key], level or 1, progress, restart=True)
    return key, had


def rework_copies(
    connection: sa.Connection, minicon_id: int, progress: Progress, *, restart: bool
) -> None:
    """Work out every copy of a minicon from its base values: at its level, or anew at level 1."""
    levels: dict[int, list[int]] = {}
    query = sa.select(_copy.id, LEVEL).where(live(owned_minicons, _copy.minicon_id == minicon_id))
    for key, level in connection.execute(query.with_for_update()).all():
        levels.setdefault(1 if restart else int(level), []).append(key)
    for level, keys in levels.items():
        with about(f"owned minicon {keys[0]}"):
            STORED_LEVEL.check("level", level)
        # Databases limit the values in one statement.
        for start in range(0, len(keys), 500):
            some = keys[start : start + 500]
            _work_out(connection, minicon_id, some, level, progress, restart=restart, newest=True)


def gain_xp(connection: sa.Connection, copy_id: int, progress: Progress) -> int | None:
    """Give a copy the XP of one match. Return its new level if it rose.

    Rows are locked by their id alone: that reads their newest values and locks no neighbour.
    """
    this = _copy.id == copy_id
    query = sa.select(_copy.health, _copy.attack, _copy.xp, LEVEL.label("level"))
    old = connection.execute(query.where(this).with_for_update()).one()
    level, xp = progress.after_match(int(old.level), old.xp or 0)
    values = {"xp": xp}
    if level > old.level:
        values |= {
            "level": level,
            "health": _raised("health", old.health, 2, progress),
            "attack": _raised("attack", old.attack, 2, progress),
        }
        its_perks = sa.select(_perk.id).where(live(owned_perks, _perk.owned_minicon_id == copy_id))
        for key in connection.scalars(its_perks).all():
            perk = _perk.id == key
            value = connection.scalar(sa.select(_perk.perk_value).where(perk).with_for_update())
            new = {"perk_value": _raised("value", value, 2, progress)}
            connection.execute(owned_perks.update().where(perk), new)
    connection.execute(owned_minicons.update().where(this), values)
    return level if level > old.level else None


def _work_out(
    connection: sa.Connection,
    minicon_id: int,
    keys: list[int],
    level: int,
    progress: Progress,
    *,
    restart: bool,
    newest: bool = False,
) -> None:
    base = connection.execute(
        sa.select(minicons.c.name, minicons.c.base_health, minicons.c.base_attack).where(
            minicons.c.id == minicon_id
        )
    ).one()
    its_perks = sa.select(perks.c.id, perks.c.base_value).order_by(perks.c.id)
    rows = connection.execute(its_perks.where(live(perks, perks.c.minicon_id == minicon_id))).all()
    with about(f"minicon {show(base.name)} at level {level}"):
        perk_values = {key: _raised("value", value, level, progress) for key, value in rows}
        values: dict[str, Any] = {
            "health": _raised("health", base.base_health, level, progress),
            "attack": _raised("attack", base.base_attack, level, progress),
        }
        if restart:
            values |= {"level": level, "xp": progress.xp_at(level), "deleted_at": None}
            STORED_FIGURE.check("xp", values["xp"])
    connection.execute(owned_minicons.update().where(_copy.id.in_(keys)), values)
    _set_perks(connection, keys, perk_values, newest)


def _set_perks(
    connection: sa.Connection, keys: list[int], values: dict[int, int], newest: bool
) -> None:
    query = sa.select(_perk.perk_id, _perk.owned_minicon_id, _perk.id)
    if newest:
        # A copy may be younger than the caller's snapshot, and must not get its perks twice.
        query = query.with_for_update()
    rows = connection.execute(
        query.where(live(owned_perks, _perk.owned_minicon_id.in_(keys)))
    ).all()
    held = {(perk, copy): key for perk, copy, key in rows if perk in values}
    if stale := {row.id for row in rows} - set(held.values()):
        delete(connection, owned_perks, _perk.id.in_(stale))
    for perk, value in values.items():
        if kept := [held[perk, copy] for copy in keys if (perk, copy) in held]:
            update = owned_perks.update().where(_perk.id.in_(kept))
            connection.execute(update, {"perk_value": value})
        if lacking := [copy for copy in keys if (perk, copy) not in held]:
            new = {"perk_id": perk, "perk_value": value}
            connection.execute(
                owned_perks.insert(), [new | {"owned_minicon_id": copy} for copy in lacking]
            )


def _raised(stat: str, base: Any, level: int, progress: Progress) -> int:
    STORED_FIGURE.check(stat, base)
    value = raised(base, level, progress.growth)
    STORED_FIGURE.check(stat, value)
    return value
