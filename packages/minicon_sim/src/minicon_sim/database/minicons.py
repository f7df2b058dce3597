"""Turning joined rows into minicons, be they the roster's or a player's own."""

import itertools
from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

import sqlalchemy as sa

from gamerules import GameRulesError
from gamerules.plumbing.names import Names
from gamerules.plumbing.text import show
from minicon_sim.database.rows import Condition, about, live
from minicon_sim.database.schema import (
    minicon_types,
    minicons,
    owned_minicons,
    owned_perks,
    perks,
    targets,
)
from minicon_sim.model.features import beyond_arcadia
from minicon_sim.model.log import EFFECT_WORDS
from minicon_sim.model.minicons import Effect, Minicon, Perk
from minicon_sim.model.types import Type

Row: TypeAlias = Any

# A query adds `health`, `attack`, `value`, and `perk`, which tells one perk's rows from the next.
_COLUMNS = (
    minicons.c.name,
    minicon_types.c.name.label("type"),
    perks.c.perk_trigger,
    perks.c.effect,
    targets.c.target_val,
)
OWNED_COLUMNS = (
    *_COLUMNS,
    owned_minicons.c.health,
    owned_minicons.c.attack,
    sa.case((perks.c.id.is_not(None), owned_perks.c.id)).label("perk"),
    owned_perks.c.perk_value.label("value"),
)
PERK_ORDER = (perks.c.id, owned_perks.c.id, targets.c.id)
_EFFECTS = Names("effect", {word: effect for effect, word in EFFECT_WORDS.items()})


def _with_types_and_targets(joined: sa.FromClause) -> sa.Join:
    """Complete a join of minicons and perks. It is outer, so that what is lacking can be named."""
    return joined.outerjoin(
        minicon_types, live(minicon_types, minicon_types.c.id == minicons.c.type_id)
    ).outerjoin(targets, live(targets, targets.c.perk_id == perks.c.id))


def with_owned_perks(joined: sa.FromClause) -> sa.Join:
    """Complete a join of owned minicons and minicons, for `OWNED_COLUMNS`."""
    return _with_types_and_targets(
        joined.outerjoin(
            owned_perks, live(owned_perks, owned_perks.c.owned_minicon_id == owned_minicons.c.id)
        ).outerjoin(perks, live(perks, perks.c.id == owned_perks.c.perk_id))
    )


def base_minicons(connection: sa.Connection, name: str | None = None) -> list[list[Row]]:
    """Return the rows of each of the roster's minicons, or of those of one name."""
    joined = minicons.outerjoin(perks, live(perks, perks.c.minicon_id == minicons.c.id))
    query = (
        sa.select(
            *_COLUMNS,
            minicons.c.id,
            minicons.c.base_health.label("health"),
            minicons.c.base_attack.label("attack"),
            perks.c.id.label("perk"),
            perks.c.base_value.label("value"),
            targets.c.id.label("target"),
            minicons.c.updated_at,
            sa.or_(*map(_is_rewritten, (minicons, perks, targets))).label("rewritten"),
        )
        .select_from(_with_types_and_targets(joined))
        .where(_named(name))
        .order_by(minicons.c.id, perks.c.id, targets.c.id)
    )
    return list(grouped(connection.execute(query), "id"))


def owned_by(connection: sa.Connection, owner_id: int, name: str | None = None) -> list[list[Row]]:
    """Return the rows of each of a player's minicons, or of those of one name."""
    joined = owned_minicons.join(minicons, minicons.c.id == owned_minicons.c.minicon_id)
    query = (
        sa.select(*OWNED_COLUMNS, owned_minicons.c.id)
        .select_from(with_owned_perks(joined))
        .where(live(owned_minicons, owned_minicons.c.owner_id == owner_id), _named(name))
        .order_by(minicons.c.id, owned_minicons.c.id, *PERK_ORDER)
    )
    return list(grouped(connection.execute(query), "id"))


def ids_by_name(connection: sa.Connection, table: sa.Table) -> dict[str, int]:
    """Return the ids of the stored minicons, or of the types."""
    query = sa.select(table.c.name, table.c.id).where(live(table)).order_by(table.c.id)
    return {row.name: row.id for row in connection.execute(query) if row.name}


def _is_rewritten(table: sa.Table) -> Condition:
    return table.c.updated_at.is_not(None) & table.c.updated_at.is_distinct_from(table.c.created_at)


def _named(name: str | None) -> Condition:
    return live(minicons) if name is None else live(minicons, minicons.c.name == name)


def grouped(rows: Iterable[Row], column: str) -> Iterator[list[Row]]:
    """Yield each run of rows that agree in a column, passing over those where it is null."""
    for key, run in itertools.groupby(rows, lambda row: getattr(row, column)):
        if key is not None:
            yield list(run)


def minicon_from(rows: list[Row]) -> Minicon:
    """Return the minicon of these rows: one for each target of each perk."""
    first = rows[0]
    with about(f"minicon {show(first.name)}"):
        if first.type is None:
            raise GameRulesError("its type is missing or deleted")
        own = [_perk(each) for each in grouped(rows, "perk")]
        minicon = Minicon(first.name or "", Type(first.type), first.health, first.attack, own)
        if features := beyond_arcadia(minicon):
            raise GameRulesError(features[0])
        return minicon


def _perk(rows: list[Row]) -> Perk:
    first = rows[0]
    effect: Effect = _EFFECTS.find(first.effect)
    indices = [row.target_val for row in rows if row.target_val is not None]
    with about(f"its {show(first.perk_trigger)} perk"):
        return Perk(first.perk_trigger, effect, first.value, indices)
