"""`minicon db add-player`, `set-lineup` and `players`."""

from typing import Annotated, TypeAlias

from cyclopts import Parameter

from gamerules.plumbing.options import WholeOrNone
from minicon_sim import database
from minicon_sim.cli.db.common import FILE, Url, print_all, print_stored
from minicon_sim.cli.options import Json
from minicon_sim.database.naming import typed_player

Force: TypeAlias = Annotated[
    bool, Parameter(negative="", help="Store a lineup that the game server would refuse.")
]


def add_player(
    name: str,
    lineup: str = "",
    *,
    trophies: WholeOrNone = None,
    force: Force = False,
    url: Url = FILE,
    json: Json = False,
) -> None:
    """Add a player.

    Args:
        name: The player's name.
        lineup: Stored minicons, front first, with commas between. Cinder@3 sets a level.
        trophies: The player with fewer begins a match with priority. 1000 unless the game sets it.
    """
    print_stored(database.add_player(url, name, lineup, trophies=trophies, force=force), json)


def set_lineup(
    player: str, lineup: str, *, force: Force = False, url: Url = FILE, json: Json = False
) -> None:
    """Replace a player's lineup.

    Args:
        player: The player's name or id.
        lineup: Stored minicons, front first, with commas between. Cinder@3 sets a level.
    """
    print_stored(database.set_lineup(url, typed_player(url, player), lineup, force=force), json)


def players(*, url: Url = FILE, json: Json = False) -> None:
    """List the players and their lineups."""
    print_all(database.list_players(url), "players", json)
