"""Turning joined rows into minicons, be they the roster's or a player's own."""

import itertools
from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

import sqlalchemy as sa

from gamerules import GameRulesError
from gamerules.plumbing.names import Names
from gamerules.plumbing.text import show
from minicon_sim.database.rows import about, live
from minicon_sim.database.schema import minicon_types, minicons, perks, targets
from minicon_sim.model.log import EFFECT_WORDS
from minicon_sim.model.minicons import Effect, Minicon, Perk

Row: TypeAlias = Any

# A query adds `health`, `attack`, `value`, and `perk`, which tells one perk's rows from the next.
COLUMNS = (
    minicons.c.name,
    minicon_types.c.name.label("type"),
    perks.c.perk_trigger,
    perks.c.effect,
    targets.c.target_val,
)
_EFFECTS = Names("effect", {word: effect for effect, word in EFFECT_WORDS.items()})


def with_types_and_targets(joined: sa.FromClause) -> sa.Join:
    """Complete a join of minicons and perks. It is outer, so that what is lacking can be named."""
    return joined.outerjoin(
        minicon_types, live(minicon_types, minicon_types.c.id == minicons.c.type_id)
    ).outerjoin(targets, live(targets, targets.c.perk_id == perks.c.id))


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
        return Minicon(first.name or "", first.type, first.health, first.attack, own)


def _perk(rows: list[Row]) -> Perk:
    first = rows[0]
    effect: Effect = _EFFECTS.find(first.effect)
    indices = [row.target_val for row in rows if row.target_val is not None]
    with about(f"its {show(first.perk_trigger)} perk"):
        return Perk(first.perk_trigger, effect, first.value, indices)
