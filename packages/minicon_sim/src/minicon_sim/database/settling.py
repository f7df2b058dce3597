"""Settling a match: its result, trophies, XP and level-ups."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

import attrs
import sqlalchemy as sa

from gamerules import GameRulesError
from gamerules.plumbing.names import fold
from gamerules.plumbing.plain import Plain
from gamerules.plumbing.text import printable, show
from gamerules.plumbing.validators import Bounded
from minicon_sim.database.connections import Database
from minicon_sim.database.constants import stored_constants
from minicon_sim.database.history import COPIES, copy_in
from minicon_sim.database.locks import LockedMatch, lock_match
from minicon_sim.database.matches import play_and_store
from minicon_sim.database.minicons import Row
from minicon_sim.database.owned import gain_xp
from minicon_sim.database.rows import about, insert, live, newest, touch, update_each
from minicon_sim.database.schema import (
    battle_results,
    lineups,
    matchmaking_details,
    minicons,
    owned_minicons,
    simulation_details,
    users,
)
from minicon_sim.database.setup import with_results_table
from minicon_sim.model.fields import tuple_of
from minicon_sim.model.minicons import Profile
from minicon_sim.model.results import Sides
from minicon_sim.rules.progress import Progress

_Lineup: TypeAlias = tuple[Profile, ...]


@attrs.frozen
class Settlement(Plain):
    """What a match earned each side.

    `trophies` is the gain or, below 0, the loss that `battle_results` holds; a player who has fewer
    stops at 0. `level_ups` has names such as `Cinder@2`. If the match was `already_settled`,
    nothing was changed, and its level-ups are not known.
    """

    trophies: Sides[int]
    level_ups: Sides[tuple[str, ...]]
    already_settled: bool = False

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
    return with_results_table(database, lambda connection: settle_in(connection, match_id, ranks))


def checked_ranks(ranks: Iterable[int]) -> Sides[int]:
    """Return the attacker's and the defender's rank."""
    if len(given := tuple_of(int, ranks, "ranks")) != len(Sides._fields):
        raise GameRulesError("give two ranks: the attacker's, then the defender's")
    for rank in given:
        Bounded(1).check("a rank", rank)
    return Sides(*given)


def settle_in(connection: sa.Connection, match_id: int, ranks: Iterable[int] | None) -> Settlement:
    """Do the work of `settle_match`."""
    given = None if ranks is None else checked_ranks(ranks)
    match = lock_match(connection, match_id, simulation_details, battle_results)
    survivors, constants = match.survivors, stored_constants(connection)
    with about(f"match {match_id}"):
        played = None
        if survivors is None:
            result = play_and_store(connection, match, constants.settings)
            survivors, played = result.survivors, result.lineups
        if settled := match.stored.get(battle_results):
            return Settlement(_by_side(settled), Sides((), ()), already_settled=True)
        fought = played or _take_up(connection, match)
        players, progress = _players(connection, match), constants.progress
        row = _result_row(survivors, given or _ranks(connection, players), progress)
        insert(connection, battle_results, match_id=match_id, **row)
        moved = _by_side(row)
        totals = {
            player.id: {
                "trophies": max(0, int(player.trophies) + trophies),
                "xp": (player.xp or 0) + progress.player_xp(len(lineup)),
            }
            for player, trophies, lineup in zip(players, moved, fought, strict=True)
        }
        update_each(connection, users, totals)
        return Settlement(moved, _reward(connection, match.players, fought, progress))


def _take_up(connection: sa.Connection, match: LockedMatch) -> Sides[_Lineup]:
    """Return the lineups of a match that was run earlier, and mark it as changed."""
    if match.newer:
        # The match's row is about to enter our snapshot, so its run must enter it too.
        run = match.stored[simulation_details]
        touch(connection, simulation_details, run["id"], run["updated_at"])
    touch(connection, matchmaking_details, match.id, match.row.updated_at)
    return Sides(*(copy_in(match.row, column) for column in COPIES))


def _players(connection: sa.Connection, match: LockedMatch) -> list[Row]:
    trophies = sa.func.coalesce(users.c.trophies, 0).label("trophies")
    rows = newest(connection, users, match.players, trophies, users.c.xp, live(users).label("live"))
    for key in match.players:
        if key not in rows or not rows[key].live:
            raise GameRulesError(f"player {show(key)} is missing or deleted")
    return [rows[key] for key in match.players]


def _result_row(survivors: Sides[int], ranks: Sequence[int], progress: Progress) -> dict[str, int]:
    """Return the values of `battle_results`."""
    lead = survivors.attacker - survivors.defender
    winner, loser = ranks if lead > 0 else reversed(ranks)
    gain, loss = progress.trophies(winner, loser, abs(lead)) if lead else (0, 0)
    return {"result": (lead > 0) - (lead < 0), "winner_trophies": gain, "loser_trophies": -loss}


def _by_side(result_row: dict[str, int]) -> Sides[int]:
    winner, loser = result_row["winner_trophies"] or 0, result_row["loser_trophies"] or 0
    return Sides(loser, winner) if result_row["result"] == -1 else Sides(winner, loser)


def _ranks(connection: sa.Connection, players: list[Row]) -> list[int]:
    """Return each one's place among the players who have a lineup. Equals share a place."""
    others = live(
        users,
        users.c.id.not_in([player.id for player in players]),
        users.c.trophies > min(player.trophies for player in players),
        sa.exists().where(live(lineups, lineups.c.creator_id == users.c.id)),
    )
    counts = (sa.func.count(sa.case((users.c.trophies > each.trophies, 1))) for each in players)
    ahead = connection.execute(sa.select(*counts).where(others)).one()
    return [
        1 + count + sum(rival.trophies > player.trophies for rival in players)
        for player, count in zip(players, ahead, strict=True)
    ]


def _reward(
    connection: sa.Connection, owners: Sides[int], fought: Sides[_Lineup], progress: Progress
) -> Sides[tuple[str, ...]]:
    """Give XP to the minicons that fought, which may have left the lineup since."""
    owned = connection.execute(
        sa.select(owned_minicons.c.owner_id, minicons.c.name, owned_minicons.c.id)
        .join_from(owned_minicons, minicons, minicons.c.id == owned_minicons.c.minicon_id)
        .where(live(owned_minicons, owned_minicons.c.owner_id.in_(owners)), live(minicons))
    )
    copies = {(owner, fold(name or "")): key for owner, name, key in owned}
    sides = [
        {key: each.name for each in lineup if (key := copies.get((owner, fold(each.name))))}
        for owner, lineup in zip(owners, fought, strict=True)
    ]
    risen = gain_xp(connection, [key for side in sides for key in side], progress)
    return Sides(
        *(tuple(f"{side[key]}@{risen[key]}" for key in side if key in risen) for side in sides)
    )
