"""The Preload phase: from two players' rows to a match."""

from typing import Any, TypeAlias

import sqlalchemy as sa

from gamerules import GameRulesError, LimitError
from gamerules.plumbing.text import show
from minicon_sim.database.minicons import (
    OWNED_COLUMNS,
    PERK_ORDER,
    Row,
    grouped,
    minicon_from,
    with_owned_perks,
)
from minicon_sim.database.rows import about, live
from minicon_sim.database.schema import lineups, minicons, owned_minicons, users
from minicon_sim.limits import MAX_LINEUP, MAX_TARGETS
from minicon_sim.model.match import Match, Player, Settings, Side
from minicon_sim.model.minicons import Minicon
from minicon_sim.model.results import Sides

# Each player with each slot. Where `minicons.id` is null, nobody stands in that slot any more.
FIELDED = (
    users.outerjoin(lineups, live(lineups, lineups.c.creator_id == users.c.id))
    .outerjoin(
        owned_minicons, live(owned_minicons, owned_minicons.c.id == lineups.c.owned_minicon_id)
    )
    .outerjoin(minicons, live(minicons, minicons.c.id == owned_minicons.c.minicon_id))
)
LINEUPS = (
    sa.select(
        *OWNED_COLUMNS,
        users.c.id.label("player"),
        users.c.username,
        users.c.trophies,
        lineups.c.position_no,
        sa.case((minicons.c.id.is_not(None), lineups.c.id)).label("slot"),
        minicons.c.image_link,
    )
    .select_from(with_owned_perks(FIELDED))
    .where(live(users))
    .order_by(users.c.id, lineups.c.position_no, lineups.c.id, *PERK_ORDER)
)
# Two full lineups, with two perks a minicon and a row for each target.
_MOST_ROWS = 2 * MAX_LINEUP * 2 * MAX_TARGETS
# One statement reads both players, so a lineup that is being changed is never seen half done.
_BOTH = LINEUPS.where(users.c.id.in_(sa.bindparam("players", expanding=True))).limit(_MOST_ROWS + 1)


Copy: TypeAlias = list[dict[str, Any]]
"""A lineup as a match's row keeps it for the game's front end: with pictures, and no perks."""


def preload(
    connection: sa.Connection, players: Sides[int], settings: Settings
) -> tuple[Match, Sides[Copy]]:
    """Read the lineups and trophies of two players."""
    rows = connection.execute(_BOTH, {"players": list(players)}).all()
    if len(rows) > _MOST_ROWS:
        raise LimitError(
            f"the lineups are past the limit of {MAX_LINEUP} minicons, or {MAX_TARGETS} targets"
        )
    (attacker, attacker_copy), (defender, defender_copy) = (
        _player(side, key, [row for row in rows if row.player == key])
        for side, key in zip(Side, players, strict=True)
    )
    return Match(attacker, defender, settings=settings), Sides(attacker_copy, defender_copy)


def _player(side: Side, key: int, rows: list[Row]) -> tuple[Player, Copy]:
    if not rows:
        raise GameRulesError(f"the {side}, player {show(key)}, is missing or deleted")
    slots = list(grouped(rows, "slot"))
    who = f"the {side} {show(rows[0].username)}"
    if not slots:
        raise GameRulesError(f"{who} has no lineup")
    with about(who):
        player = Player(lineup_from(slots), rows[0].trophies or 0)
    return player, [
        {
            "Name": minicon.name,
            "Health": minicon.health,
            "Attack": minicon.attack,
            "Type": minicon.type.upper(),
            "ImageURL": slot[0].image_link or "",
        }
        for minicon, slot in zip(player.lineup, slots, strict=True)
    ]


def lineup_from(slots: list[list[Row]]) -> tuple[Minicon, ...]:
    """Return the lineup in one player's rows of `LINEUPS`, grouped by slot."""
    positions = [each[0].position_no for each in slots]
    if None in positions or len(set(positions)) < len(positions):
        listed = ", ".join(map(show, positions[:MAX_LINEUP]))
        raise GameRulesError(f"the lineup has no clear order: its position_no are {listed}")
    return tuple(map(minicon_from, slots))
