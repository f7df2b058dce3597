"""Reading the stored game back: its roster, and what a search of it needs."""

import statistics

import attrs
import sqlalchemy as sa

from gamerules import GameRulesError
from gamerules.plumbing.plain import Plain
from gamerules.plumbing.text import show
from minicon_sim.database.connections import Database
from minicon_sim.database.constants import demanded_size, read_settings, stored_constants
from minicon_sim.database.minicons import base_minicons, minicon_from, owned_by
from minicon_sim.database.naming import player_ids
from minicon_sim.database.origins import with_origin
from minicon_sim.database.owned import edited_stats
from minicon_sim.database.players import list_players
from minicon_sim.database.transactions import reading
from minicon_sim.model.match import Settings
from minicon_sim.model.roster import Roster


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
        size = demanded_size(connection) or _commonest_size(connection)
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
            [owner], edited = player_ids(connection, player), {}
            found, lack = owned_by(connection, owner), f"the player {show(player)} owns no minicons"
    if not found:
        raise GameRulesError(lack)
    return Roster(
        with_origin(minicon_from(rows), owner, edited.get(rows[0].id, ())) for rows in found
    )


def _commonest_size(connection: sa.Connection) -> int | None:
    sizes = [len(player.lineup) for player in list_players(connection) if player.lineup]
    return max(statistics.multimode(sizes), default=None)
