"""The roster's tables."""

import itertools
import warnings

import sqlalchemy as sa

from gamerules import GameRulesError
from gamerules.plumbing.names import Names, fold
from gamerules.plumbing.text import printable, show
from minicon_sim.database.connections import Database
from minicon_sim.database.constants import stored_constants
from minicon_sim.database.minicons import Row, base_minicons, minicon_from
from minicon_sim.database.owned import rework_copies
from minicon_sim.database.rows import (
    STORED_FIGURE,
    about,
    delete,
    has_table,
    insert,
    live,
    lock,
    storable_name,
)
from minicon_sim.database.schema import lootboxes, minicon_types, minicons, perks, targets, users
from minicon_sim.database.transactions import writing
from minicon_sim.model.features import beyond_arcadia
from minicon_sim.model.log import EFFECT_WORDS, TRIGGER_WORDS
from minicon_sim.model.minicons import Minicon, Perk
from minicon_sim.model.roster import Roster


def import_roster(
    database: Database, roster: Roster, *, replace: bool = False, patch: bool = False
) -> tuple[str, ...]:
    """Store a roster's minicons, and return the names of those that were added or changed.

    A minicon that is stored with other values is refused, unless you choose what becomes of the
    players' copies. `patch` works each out again at its level, and `replace` puts it back to
    level 1. Descriptions, pictures and perk names are kept.
    """
    if features := beyond_arcadia(roster):
        raise GameRulesError(f"the database holds Arcadia's rules alone, but {features[0]}")
    if replace and patch:
        raise GameRulesError("choose one of --patch, which keeps levels, and --replace")
    with writing(database) as connection:
        # Two imports at once must not both find that a name is free.
        lock(connection, minicon_types, live(minicon_types))
        types = Names("stored type", _ids(connection, minicon_types))
        stored = {fold(rows[0].name or ""): rows for rows in base_minicons(connection)}
        old = {each: _readable(stored.get(fold(each.name))) for each in roster}
        written = [each for each in roster if _essence(old[each]) != _essence(each)]
        changed = [each for each in written if fold(each.name) in stored]
        if changed and not (replace or patch):
            raise GameRulesError(
                f"{show(changed[0].name)} is already stored with other stats; --patch "
                "(patch=True) changes it and keeps players' levels, and --replace resets them"
            )
        if changed:
            # A match that is being settled may raise a copy's level.
            connection.execute(sa.select(users.c.id).order_by(users.c.id).with_for_update()).all()
        for minicon in written:
            rows = stored.get(fold(minicon.name))
            type_id = types.find(minicon.type.upper())
            key = _write(connection, rows[0].id if rows else None, minicon, type_id)
            if rows:
                rework_copies(
                    connection, key, stored_constants(connection).progress, restart=replace
                )
        if has_table(connection, lootboxes):
            _warn_of_the_server(
                added=[each.name for each in written if each not in changed],
                reshaped=[each.name for each in written if _shape(old[each]) != _shape(each)],
            )
        return tuple(each.name for each in written)


def hold_roster(connection: sa.Connection) -> None:
    """Keep imports waiting until the transaction ends, so that no copy is made of old values."""
    connection.execute(sa.select(minicon_types.c.id).with_for_update(read=True)).all()


def minicon_ids(connection: sa.Connection) -> dict[str, int]:
    """Return the stored minicons' ids by name."""
    return _ids(connection, minicons)


def _ids(connection: sa.Connection, table: sa.Table) -> dict[str, int]:
    query = sa.select(table.c.name, table.c.id).where(live(table)).order_by(table.c.id)
    return {row.name: row.id for row in connection.execute(query) if row.name}


def _readable(rows: list[Row] | None) -> Minicon | None:
    try:
        return minicon_from(rows) if rows else None
    except GameRulesError:
        return None


def _essence(minicon: Minicon | None) -> object:
    return minicon and (minicon.type, minicon.health, minicon.attack, set(minicon.perks))


def _shape(minicon: Minicon | None) -> object:
    """Return what the game server reads only once, when it starts."""
    return minicon and (minicon.type, {(p.trigger, p.effect, p.targets) for p in minicon.perks})


def _warn_of_the_server(added: list[str], reshaped: list[str]) -> None:
    if added:
        warnings.warn(
            f"no lootbox unlocks {printable(', '.join(added))}, so the game server would refuse "
            "them in any lineup as not owned",
            stacklevel=3,
        )
    if reshaped:
        warnings.warn(
            "restart the game server: it reads types, triggers, effects and targets only when it "
            f"starts, and {len(reshaped)} of the minicons have new ones",
            stacklevel=3,
        )


def _write(connection: sa.Connection, key: int | None, minicon: Minicon, type_id: int) -> int:
    _check_stats(minicon)
    values = {
        "name": storable_name(minicon.name),
        "base_health": minicon.health,
        "base_attack": minicon.attack,
        "type_id": type_id,
    }
    key = _put(connection, minicons, key, values)
    for perk, perk_id in _paired(connection, key, minicon.perks):
        if perk is None:
            delete(connection, targets, targets.c.perk_id == perk_id)
            delete(connection, perks, perks.c.id == perk_id)
            continue
        values = {
            "perk_trigger": TRIGGER_WORDS[perk.trigger],
            "effect": EFFECT_WORDS[perk.effect],
            "base_value": perk.value,
            "minicon_id": key,
        }
        _write_targets(connection, _put(connection, perks, perk_id, values), perk.targets)
    return key


def _paired(
    connection: sa.Connection, minicon_id: int, new: tuple[Perk, ...]
) -> list[tuple[Perk | None, int | None]]:
    """Pair each perk with the row that has its trigger, and the rest in order.

    The rows are changed in place, since they hold names and descriptions, and copies refer to them.
    """
    query = sa.select(perks.c.id, sa.func.upper(sa.cast(perks.c.perk_trigger, sa.Text)))
    its_own = query.where(live(perks, perks.c.minicon_id == minicon_id)).order_by(perks.c.id)
    rows = connection.execute(its_own).all()
    by_trigger = {trigger: key for key, trigger in rows}
    same = {perk: by_trigger.get(TRIGGER_WORDS[perk.trigger]) for perk in new}
    spare = (key for key, _ in rows if key not in same.values())
    pairs = [(perk, next(spare, None) if key is None else key) for perk, key in same.items()]
    return [*pairs, *((None, key) for key in spare)]


def _write_targets(connection: sa.Connection, perk_id: int, indices: tuple[object, ...]) -> None:
    query = sa.select(targets.c.id, targets.c.target_val).order_by(targets.c.id)
    rows = connection.execute(query.where(live(targets, targets.c.perk_id == perk_id))).all()
    for index, row in itertools.zip_longest(indices, rows):
        if index is None:
            delete(connection, targets, targets.c.id == row.id)
        elif row is None or row.target_val != index:
            _put(connection, targets, row and row.id, {"target_val": index, "perk_id": perk_id})


def _put(
    connection: sa.Connection, table: sa.Table, key: int | None, values: dict[str, object]
) -> int:
    if key is None:
        return insert(connection, table, **values)
    connection.execute(table.update().where(table.c.id == key), values)
    return key


def _check_stats(minicon: Minicon) -> None:
    with about(f"minicon {show(minicon.name)}"):
        STORED_FIGURE.check("health", minicon.health)
        STORED_FIGURE.check("attack", minicon.attack)
        for perk in minicon.perks:
            STORED_FIGURE.check("value", perk.value)
            for index in perk.targets:
                STORED_FIGURE.check("a target", index)
