"""The Preload phase: from two players' rows to a match."""

from fractions import Fraction

import attrs
import sqlalchemy as sa

from gamerules import GameRulesError, LimitError
from gamerules.plumbing.text import show
from gamerules.plumbing.validators import Bounded
from minicon_sim.database.minicons import (
    COLUMNS,
    Row,
    grouped,
    minicon_from,
    with_types_and_targets,
)
from minicon_sim.database.rows import about, live
from minicon_sim.database.schema import (
    DENOMINATOR,
    NUMERATOR,
    constants,
    lineups,
    minicons,
    owned_minicons,
    owned_perks,
    perks,
    targets,
    users,
)
from minicon_sim.limits import MAX_LINEUP, MAX_TARGETS
from minicon_sim.model.match import Match, Player, Settings, Side
from minicon_sim.model.results import Sides

# Each player with each slot. Where `minicons.id` is null, nobody stands in that slot any more.
FIELDED = (
    users.outerjoin(lineups, live(lineups, lineups.c.creator_id == users.c.id))
    .outerjoin(
        owned_minicons, live(owned_minicons, owned_minicons.c.id == lineups.c.owned_minicon_id)
    )
    .outerjoin(minicons, live(minicons, minicons.c.id == owned_minicons.c.minicon_id))
)
_WITH_PERKS = FIELDED.outerjoin(
    owned_perks, live(owned_perks, owned_perks.c.owned_minicon_id == owned_minicons.c.id)
).outerjoin(perks, live(perks, perks.c.id == owned_perks.c.perk_id))
# Two full lineups, with two perks a minicon and a row for each target.
_MOST_ROWS = 2 * MAX_LINEUP * 2 * MAX_TARGETS
# One statement reads both players, so a lineup that is being changed is never seen half done.
_LINEUPS = (
    sa.select(
        *COLUMNS,
        users.c.id.label("player"),
        users.c.username,
        users.c.trophies,
        lineups.c.position_no,
        sa.case((minicons.c.id.is_not(None), lineups.c.id)).label("slot"),
        minicons.c.image_link,
        owned_minicons.c.health,
        owned_minicons.c.attack,
        sa.case((perks.c.id.is_not(None), owned_perks.c.id)).label("perk"),
        owned_perks.c.perk_value.label("value"),
    )
    .select_from(with_types_and_targets(_WITH_PERKS))
    .where(live(users, users.c.id.in_(sa.bindparam("players", expanding=True))))
    .order_by(lineups.c.position_no, lineups.c.id, perks.c.id, owned_perks.c.id, targets.c.id)
    .limit(_MOST_ROWS + 1)
)


@attrs.frozen
class Preloaded:
    """A match, and the picture of each minicon, which the game's front end shows."""

    match: Match
    images: Sides[tuple[str, ...]]


def preload(connection: sa.Connection, players: Sides[int]) -> Preloaded:
    """Read the lineups and trophies of two players, and the type multiplier."""
    rows = connection.execute(_LINEUPS, {"players": list(players)}).all()
    if len(rows) > _MOST_ROWS:
        raise LimitError(
            f"the lineups are past the limit of {MAX_LINEUP} minicons, or {MAX_TARGETS} targets"
        )
    (attacker, attacker_images), (defender, defender_images) = (
        _player(side, key, [row for row in rows if row.player == key])
        for side, key in zip(Side, players, strict=True)
    )
    match = Match(attacker, defender, settings=_settings(connection))
    return Preloaded(match, Sides(attacker_images, defender_images))


def _player(side: Side, key: int, rows: list[Row]) -> tuple[Player, tuple[str, ...]]:
    if not rows:
        raise GameRulesError(f"the {side}, player {show(key)}, is missing or deleted")
    slots = list(grouped(rows, "slot"))
    who = f"the {side} {show(rows[0].username)}"
    if not slots:
        raise GameRulesError(f"{who} has no lineup")
    with about(who):
        positions = [each[0].position_no for each in slots]
        if None in positions or len(set(positions)) < len(positions):
            listed = ", ".join(map(show, positions[:MAX_LINEUP]))
            raise GameRulesError(f"the lineup has no clear order: its position_no are {listed}")
        player = Player(map(minicon_from, slots), rows[0].trophies or 0)
    return player, tuple(each[0].image_link or "" for each in slots)


def _settings(connection: sa.Connection) -> Settings:
    terms = (NUMERATOR, DENOMINATOR)
    query = sa.select(constants.c.name, constants.c.value)
    rows = connection.execute(query.where(live(constants, constants.c.name.in_(terms))))
    values = {row.name: row.value for row in rows}
    for name in terms:
        if name not in values:
            raise GameRulesError(f"the constant {name} is missing or deleted")
        Bounded(1).check(f"the constant {name}", values[name])
    return Settings(type_multiplier=Fraction(values[NUMERATOR], values[DENOMINATOR]))
