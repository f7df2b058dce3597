"""Settling a match: its result, trophies, XP and level-ups."""

from typing import Any

import attrs
import sqlalchemy as sa

from gamerules import GameRulesError
from gamerules.plumbing.names import fold
from gamerules.plumbing.text import printable, show
from gamerules.plumbing.validators import Bounded
from minicon_sim.database.connections import Database
from minicon_sim.database.constants import stored_constants
from minicon_sim.database.copies import COLUMNS, parse_copy
from minicon_sim.database.locks import LockedMatch, lock_match, touch
from minicon_sim.database.matches import run_match
from minicon_sim.database.minicons import Row
from minicon_sim.database.owned import gain_xp
from minicon_sim.database.rows import STORED_FIGURE, about, insert, live
from minicon_sim.database.schema import (
    battle_results,
    lineups,
    matchmaking_details,
    minicons,
    owned_minicons,
    simulation_details,
    users,
)
from minicon_sim.database.setup import migrate
from minicon_sim.database.transactions import writing
from minicon_sim.model.fields import tuple_of
from minicon_sim.model.minicons import Profile
from minicon_sim.model.results import Sides
from minicon_sim.rules.progress import Progress


@attrs.frozen
class Settlement:
    """What a match earned each side.

    `trophies` is the gain or, below 0, the loss that `battle_results` holds; a player who has fewer
    stops at 0. `level_ups` has names such as `Cinder@2`. If the match was `already_settled`,
    nothing was changed, and its level-ups are not known.
    """

    trophies: Sides[int]
    level_ups: Sides[tuple[str, ...]]
    already_settled: bool = False

    def to_json(self) -> dict[str, Any]:
        """Return plain JSON data."""
        return {
            "trophies": list(self.trophies),
            "level_ups": list(map(list, self.level_ups)),
            "already_settled": self.already_settled,
        }

    def __str__(self) -> str:
        sides = (
            f"{side} {trophies:+} trophies" + (f", now with {', '.join(risen)}" if risen else "")
            for side, trophies, risen in zip(
                Sides._fields, self.trophies, self.level_ups, strict=True
            )
        )
        state = "Already settled" if self.already_settled else "Settled"
        return printable(f"{state}: {'; '.join(sides)}")


def settle_match(
    database: Database, match_id: int, *, ranks: tuple[int, int] | None = None
) -> Settlement:
    """Run a match if it has not been run, and give out its trophies, XP and levels, once.

    `ranks` are the attacker's and the defender's, where 1 has the most trophies. By default they
    come from the stored trophies. The game server's Redis leaderboard is yours to refresh.
    """
    if ranks is not None:
        if len(given := tuple_of(int, ranks, "ranks")) != len(Sides._fields):
            raise GameRulesError("give two ranks: the attacker's, then the defender's")
        for rank in given:
            Bounded(1).check("a rank", rank)
        ranks = Sides(*given)
    migrate(database)
    with writing(database) as connection:
        survivors = run_match(connection, match_id)
        match = lock_match(connection, match_id)
        if (stored := match.first_in(connection, battle_results)) is not None:
            moved = _by_side(stored.result, stored.winner_trophies or 0, stored.loser_trophies or 0)
            return Settlement(moved, Sides((), ()), already_settled=True)
        if match.newer and (run := match.first_in(connection, simulation_details)):
            # The match's row is about to enter our snapshot, so its run must enter it too.
            touch(connection, simulation_details, run.id, run.updated_at)
        touch(connection, matchmaking_details, match_id, match.row.updated_at)
        with about(f"match {match_id}"):
            return _settle(connection, match, survivors, ranks)


def _settle(
    connection: sa.Connection,
    match: LockedMatch,
    survivors: Sides[int],
    ranks: tuple[int, int] | None,
) -> Settlement:
    progress = stored_constants(connection).progress
    players = [_player(connection, key) for key in match.players]
    lead = survivors.attacker - survivors.defender
    result, gain, loss = (lead > 0) - (lead < 0), 0, 0
    if result:
        attacker, defender = ranks or _ranks(connection, players)
        winner, loser = (attacker, defender) if result > 0 else (defender, attacker)
        gain, loss = progress.trophies(winner, loser, abs(lead))
    values = {"result": result, "winner_trophies": gain, "loser_trophies": -loss}
    insert(connection, battle_results, match_id=match.id, **values)
    moved, risen = _by_side(result, gain, -loss), []
    for player, trophies, column in zip(players, moved, COLUMNS, strict=True):
        with about(column):
            lineup = parse_copy(getattr(match.row, column))
        totals = {
            "trophies": max(0, int(player.trophies) + trophies),
            "xp": (player.xp or 0) + progress.player_xp(len(lineup)),
        }
        for name, total in totals.items():
            STORED_FIGURE.check(name, total)
        connection.execute(users.update().where(users.c.id == player.id), totals)
        risen.append(_reward(connection, player.id, lineup, progress))
    return Settlement(moved, Sides(*risen))


def _by_side(result: int | None, winner: int, loser: int) -> Sides[int]:
    return Sides(loser, winner) if result == -1 else Sides(winner, loser)


def _player(connection: sa.Connection, key: int) -> Row:
    # A locking read sees the newest trophies, whatever the age of the caller's snapshot.
    query = sa.select(
        users.c.id,
        sa.func.coalesce(users.c.trophies, 0).label("trophies"),
        users.c.xp,
        live(users).label("live"),
    )
    row = connection.execute(query.where(users.c.id == key).with_for_update()).first()
    if row is None or not row.live:
        raise GameRulesError(f"player {show(key)} is missing or deleted")
    return row


def _ranks(connection: sa.Connection, players: list[Row]) -> list[int]:
    """Return each one's place among the players who have a lineup. Equals share a place."""
    others = live(
        users,
        users.c.id.not_in([player.id for player in players]),
        sa.exists().where(live(lineups, lineups.c.creator_id == users.c.id)),
    )
    count = sa.select(sa.func.count()).select_from(users).where(others)
    return [
        1
        + sum(rival.trophies > player.trophies for rival in players)
        + connection.execute(count.where(users.c.trophies > player.trophies)).scalar_one()
        for player in players
    ]


def _reward(
    connection: sa.Connection, owner_id: int, lineup: tuple[Profile, ...], progress: Progress
) -> tuple[str, ...]:
    """Give XP to the minicons that fought, which may have left the lineup since."""
    owned = connection.execute(
        sa.select(minicons.c.name, owned_minicons.c.id)
        .join_from(owned_minicons, minicons, minicons.c.id == owned_minicons.c.minicon_id)
        .where(live(owned_minicons, owned_minicons.c.owner_id == owner_id), live(minicons))
    )
    copies = {fold(name or ""): key for name, key in owned}
    return tuple(
        f"{name}@{level}"
        for name in dict.fromkeys(profile.name for profile in lineup)
        if fold(name) in copies and (level := gain_xp(connection, copies[fold(name)], progress))
    )
