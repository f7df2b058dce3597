"""The copies of the roster's minicons that players own."""

from collections import Counter, defaultdict
from collections.abc import Sequence, Set
from typing import Any

import sqlalchemy as sa

from gamerules.plumbing.text import show
from minicon_sim.database.minicons import Row
from minicon_sim.database.rows import (
    STORED_FIGURE,
    about,
    batches,
    live,
    newest,
    remove,
    update_each,
)
from minicon_sim.database.schema import minicons, owned_minicons, owned_perks, perks
from minicon_sim.model.minicons import raised
from minicon_sim.rules.progress import Progress

_copy, _perk = owned_minicons.c, owned_perks.c
LEVEL = sa.func.coalesce(_copy.level, 1)
_VALUE = sa.func.lower(sa.cast(perks.c.perk_trigger, sa.Text), type_=sa.Text) + " value"


def copies_of(connection: sa.Connection, owner_id: int) -> dict[int, Row]:
    """Return the `id` and `level` of each of a player's copies, by the id of its minicon.

    A deleted one has no level. The unique key on owner and minicon counts it, so it is used again.
    """
    level = sa.case((live(owned_minicons), LEVEL)).label("level")
    query = sa.select(_copy.minicon_id, _copy.id, level).where(_copy.owner_id == owner_id)
    return {row.minicon_id: row for row in connection.execute(query)}


def copies_by_level(connection: sa.Connection) -> defaultdict[int | None, Counter[int]]:
    """Return how many copies of each level there are, by the id of their minicon."""
    found: defaultdict[int | None, Counter[int]] = defaultdict(Counter)
    query = sa.select(_copy.minicon_id, _copy.level, sa.func.count()).where(live(owned_minicons))
    for key, level, count in connection.execute(query.group_by(_copy.minicon_id, _copy.level)):
        found[key][1 if level is None else level] += count
    return found


def edited_stats(connection: sa.Connection, progress: Progress) -> defaultdict[Any, set[str]]:
    """Return the stats in which some copy does not follow from its base, by its minicon's id.

    One of the two has been edited in the database. Battles read the copy.
    """
    its_own = live(owned_perks, _perk.owned_minicon_id == _copy.id)
    of_perks = owned_minicons.join(owned_perks, its_own).join(perks)
    levels = range(2, progress.max_minicon_level + 1)
    found: defaultdict[Any, set[str]] = defaultdict(set)
    for stat, base, held, source in (
        (sa.literal("health"), minicons.c.base_health, _copy.health, owned_minicons.join(minicons)),
        (sa.literal("attack"), minicons.c.base_attack, _copy.attack, owned_minicons.join(minicons)),
        (_VALUE, perks.c.base_value, _perk.perk_value, of_perks),
    ):
        query = sa.select(_copy.minicon_id, stat, base, held).select_from(source).distinct()
        query = query.where(live(owned_minicons), base != held)
        for key, name, first, now in connection.execute(query):
            if all(now != raised(first, level, progress.growth) for level in levels):
                found[key].add(name)
    return found


def rework_copies(
    connection: sa.Connection, minicon_id: int, progress: Progress, kept: Set[str] | None
) -> None:
    """Work out every copy of a minicon again: at its level, or at level 1 if `kept` is None."""
    levels: dict[int, list[int]] = {}
    query = sa.select(_copy.id, LEVEL).where(live(owned_minicons, _copy.minicon_id == minicon_id))
    for key, level in connection.execute(query.with_for_update()).all():
        levels.setdefault(1 if kept is None else int(level), []).append(key)
    for level, keys in levels.items():
        for some in batches(keys):
            work_out(connection, minicon_id, some, level, progress, kept=kept, locking=True)


def gain_xp(connection: sa.Connection, keys: list[int], progress: Progress) -> dict[int, int]:
    """Give copies the XP of one match. Return the new levels of those that rose, by id."""
    columns = (_copy.health, _copy.attack, _copy.xp, LEVEL.label("level"))
    values, risen = {}, {}
    for key, old in newest(connection, owned_minicons, keys, *columns).items():
        level, xp = progress.after_match(int(old.level), old.xp or 0)
        values[key] = {"xp": xp}
        if level > old.level:
            risen[key] = level
            values[key] |= {
                "level": level,
                "health": figure_at("health", old.health, 2, progress),
                "attack": figure_at("attack", old.attack, 2, progress),
            }
    update_each(connection, owned_minicons, values)
    if risen:
        _raise_perks(connection, list(risen), progress)
    return risen


def _raise_perks(connection: sa.Connection, copies: list[int], progress: Progress) -> None:
    theirs = sa.select(_perk.id).where(live(owned_perks, _perk.owned_minicon_id.in_(copies)))
    rows = newest(connection, owned_perks, connection.scalars(theirs), _perk.perk_value)
    values = {
        key: {"perk_value": figure_at("value", row.perk_value, 2, progress)}
        for key, row in rows.items()
    }
    update_each(connection, owned_perks, values)


def work_out(
    connection: sa.Connection,
    minicon_id: int,
    keys: Sequence[int],
    level: int,
    progress: Progress,
    *,
    kept: Set[str] | None = None,
    locking: bool = False,
) -> None:
    """Give copies their minicon's stats at a level, but for the `kept`. With None they start anew.

    Battles read the copies, so a hotfix may be in them alone.
    """
    base = connection.execute(sa.select(minicons).where(minicons.c.id == minicon_id)).one()
    its_perks = sa.select(perks.c.id, _VALUE, perks.c.base_value).order_by(perks.c.id)
    rows = connection.execute(its_perks.where(live(perks, perks.c.minicon_id == minicon_id))).all()
    with about(f"minicon {show(base.name)} at level {level}"):
        perk_values = {key: figure_at("value", value, level, progress) for key, _, value in rows}
        values: dict[str, Any] = {
            stat: figure_at(stat, value, level, progress)
            for stat, value in (("health", base.base_health), ("attack", base.base_attack))
            if stat not in (kept or ())
        }
        if kept is None:
            values |= {"level": level, "xp": progress.xp_at(level), "deleted_at": None}
            STORED_FIGURE.check("xp", values["xp"])
    if values:
        connection.execute(owned_minicons.update().where(_copy.id.in_(keys)), values)
    held = _held_perks(connection, keys, perk_values.keys(), locking)
    for perk, stat, _ in rows:
        new = {"perk_id": perk, "perk_value": perk_values[perk]}
        if held[perk] and stat not in (kept or ()):
            connection.execute(owned_perks.update().where(_perk.id.in_(held[perk].values())), new)
        if lacking := [new | {"owned_minicon_id": key} for key in keys if key not in held[perk]]:
            connection.execute(owned_perks.insert(), lacking)


def _held_perks(
    connection: sa.Connection, keys: Sequence[int], wanted: Set[int], locking: bool
) -> dict[int, dict[int, int]]:
    """Return the id of each copy's row, by wanted perk and by copy, and remove the other rows."""
    query = sa.select(_perk.perk_id, _perk.owned_minicon_id, _perk.id, live(owned_perks))
    if locking:
        # A copy may be younger than the caller's snapshot, and must not get its perks twice.
        query = query.with_for_update()
    rows = connection.execute(query.where(_perk.owned_minicon_id.in_(keys))).all()
    held = {
        perk: {copy: key for its_perk, copy, key, is_live in rows if is_live and its_perk == perk}
        for perk in wanted
    }
    used = {key for by_copy in held.values() for key in by_copy.values()}
    remove(connection, _perk.id, [row.id for row in rows if row.id not in used])
    return held


def figure_at(stat: str, base: Any, level: int, progress: Progress) -> int:
    """Return a health, attack or perk value at a level, if a column can hold it."""
    STORED_FIGURE.check(stat, base)
    value = raised(base, level, progress.growth)
    STORED_FIGURE.check(stat, value)
    return value
