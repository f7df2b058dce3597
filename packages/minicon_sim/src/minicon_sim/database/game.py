"""Reading the stored game back for a search: its roster, and the lineups that are fielded."""

import statistics
import warnings
from collections import defaultdict

import attrs
import sqlalchemy as sa

from gamerules import GameRulesError
from gamerules.plumbing.plain import Plain
from gamerules.plumbing.text import show
from minicon_sim.database.connections import Database
from minicon_sim.database.constants import demanded_size, read_settings, stored_constants
from minicon_sim.database.history import find_match, match_row, read_result
from minicon_sim.database.locks import PLAYERS
from minicon_sim.database.matches import read_match
from minicon_sim.database.minicons import base_minicons, grouped, minicon_from, owned_by
from minicon_sim.database.naming import player_ids
from minicon_sim.database.origins import with_origin
from minicon_sim.database.owned import edited_stats
from minicon_sim.database.players import list_players
from minicon_sim.database.preload import LINEUPS, lineup_from
from minicon_sim.database.rows import about
from minicon_sim.database.transactions import reading
from minicon_sim.model.match import Match, Player, Settings
from minicon_sim.model.minicons import Minicon, Profile, grown
from minicon_sim.model.results import Sides
from minicon_sim.model.roster import Roster
from minicon_sim.rules.battle import play


@attrs.frozen
class StoredGame(Plain):
    """A database's roster, the `size` of its lineups, and the settings of its matches.

    The size is the one that the game server demands, or else the commonest among the players.
    It is None until one of them has a lineup.
    """

    roster: Roster
    size: int | None
    settings: Settings


def read_game(database: Database) -> StoredGame:
    """Return what `balance`, `meta` and `tune` need in order to study the stored game."""
    with reading(database) as connection:
        if (size := demanded_size(connection)) is None:
            sizes = (len(player.lineup) for player in list_players(connection) if player.lineup)
            size = max(statistics.multimode(sizes), default=None)
        return StoredGame(read_roster(connection), size, read_settings(connection))


def read_roster(database: Database, player: str | int | None = None) -> Roster:
    """Return the stored roster, or all the minicons that one player owns, at their levels.

    Each has an `origin`, which lets `import_roster` see what has changed since.
    """
    with reading(database) as connection:
        if player is None:
            owner, found, lack = None, base_minicons(connection), "the database has no minicons"
            edited = edited_stats(connection, stored_constants(connection).progress)
        else:
            [owner], edited = player_ids(connection, player), defaultdict(set)
            found, lack = owned_by(connection, owner), f"the player {show(player)} owns no minicons"
    if not found:
        raise GameRulesError(lack)
    return Roster(with_origin(minicon_from(rows), owner, edited[rows[0].id]) for rows in found)


def read_players(database: Database) -> dict[str, Player]:
    """Return each player's trophies and lineup, at its levels, by name and oldest first.

    Players with no lineup are left out. So is one whose rows are faulty, with a warning.
    """
    found: dict[str, Player] = {}
    with reading(database) as connection:
        for rows in grouped(connection.execute(LINEUPS).all(), "player"):
            name = rows[0].username
            if not name or name in found:
                name = f"player {rows[0].player}"
            try:
                if slots := list(grouped(rows, "slot")):
                    found[name] = Player(lineup_from(slots), rows[0].trophies or 0)
            except GameRulesError as error:
                warnings.warn(f"{show(name)} is left out: {error}", stacklevel=2)
    return found


def read_lineups(database: Database) -> dict[str, tuple[Minicon, ...]]:
    """Return the lineups of `read_players`, by the player's name."""
    return {name: player.lineup for name, player in read_players(database).items()}


def read_match_lineups(database: Database, match_id: int) -> Sides[tuple[Minicon, ...]]:
    """Return the lineups that a match was played with, or would be if it has not been run.

    A match stores no perks, so each minicon gets today's, at the level that fits its stored health
    and attack. A warning says so if those perks do not give the stored log, as after a patch.
    """
    with reading(database) as connection:
        if find_match(connection, match_id).survivors is None:
            match = read_match(connection, match_id)
            return Sides(match.attacker.lineup, match.defender.lineup)
        result, settings = read_result(connection, match_id), read_settings(connection)
        owners = match_row(connection, match_id, sa.select(*PLAYERS))
        with about(f"match {match_id}"):
            attackers, defenders = (
                tuple(_with_perks(connection, owner, profile) for profile in profiles)
                for owner, profiles in zip(owners, result.lineups, strict=True)
            )
    # The trophies of the time are not stored, so either side may have had priority.
    replays = (Match(Player(attackers, lead), defenders, settings=settings) for lead in (0, 1))
    if not any(play(match).log == result.log for match in replays):
        warnings.warn(
            f"match {match_id} stores no perks, and today's perks and settings do not give its log",
            stacklevel=2,
        )
    return Sides(attackers, defenders)


def _with_perks(connection: sa.Connection, owner_id: int, profile: Profile) -> Minicon:
    progress = stored_constants(connection).progress
    choices = list(map(minicon_from, owned_by(connection, owner_id, profile.name)))
    for base in map(minicon_from, base_minicons(connection, profile.name)):
        levels = range(1, progress.max_minicon_level + 1)
        choices += (grown(base, level, progress.growth) for level in levels)
    if not choices:
        raise GameRulesError(f"its minicon {show(profile.name)} is missing or deleted")
    nearest = min(
        choices,
        key=lambda each: abs(each.health - profile.health) + abs(each.attack - profile.attack),
    )
    return attrs.evolve(nearest, type=profile.type, health=profile.health, attack=profile.attack)
