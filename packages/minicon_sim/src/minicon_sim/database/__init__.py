"""Matches played from, and stored in, the tables of the Arcadia game server.

Every function takes the database first: an SQLite file's path, a URL, an SQLAlchemy `Engine`, or
a `Connection`. Given a connection, it joins that transaction and leaves the commit to the caller.
"""

from minicon_sim.database.connections import Database, DatabaseError
from minicon_sim.database.constants import read_settings
from minicon_sim.database.game import (
    StoredGame,
    read_game,
    read_lineups,
    read_match_lineups,
    read_players,
    read_roster,
)
from minicon_sim.database.history import StoredMatch, find_match, list_matches, read_result
from minicon_sim.database.importing import import_roster, preview_import
from minicon_sim.database.matches import read_match, run_match, start_match
from minicon_sim.database.planning import ImportReport, StatChange
from minicon_sim.database.players import (
    StoredPlayer,
    add_player,
    find_player,
    list_players,
    set_lineup,
)
from minicon_sim.database.settling import Settlement, settle_match
from minicon_sim.database.setup import create_schema

__all__ = [
    "Database",
    "DatabaseError",
    "ImportReport",
    "Settlement",
    "StatChange",
    "StoredGame",
    "StoredMatch",
    "StoredPlayer",
    "add_player",
    "create_schema",
    "find_match",
    "find_player",
    "import_roster",
    "list_matches",
    "list_players",
    "preview_import",
    "read_game",
    "read_lineups",
    "read_match",
    "read_match_lineups",
    "read_players",
    "read_result",
    "read_roster",
    "read_settings",
    "run_match",
    "set_lineup",
    "settle_match",
    "start_match",
]
