"""From a player's name or id to the player's row."""

import re

import sqlalchemy as sa

from gamerules import UnknownNameError
from gamerules.plumbing.names import Names
from gamerules.plumbing.text import show
from minicon_sim.database.connections import Database
from minicon_sim.database.minicons import Row
from minicon_sim.database.rows import STORED_FIGURE, live, storable_name
from minicon_sim.database.schema import users
from minicon_sim.database.transactions import reading

_EVERYONE = sa.select(users.c.id, users.c.username).where(live(users)).order_by(users.c.id)
_TYPED_ID = re.compile(r"(?P<marked>id:)?(?P<id>[0-9]{1,18})", re.IGNORECASE)


def player_ids(connection: sa.Connection, *players: str | int) -> list[int]:
    """Return the ids of players, each given by that id or by a name in any letter case."""
    for player in players:
        if not isinstance(player, str):
            STORED_FIGURE.check("a player's id", player)
    rows = _candidates(connection, *players)
    return [_id_of(connection, player, rows) for player in players]


def typed_player(database: Database, text: str) -> str | int:
    """Return the name or the id that a command's argument stands for. `id:7` is always an id."""
    if not (typed := _TYPED_ID.fullmatch(text.strip())):
        return text
    key = int(typed["id"])
    if typed["marked"]:
        return key
    with reading(database) as connection:
        rows = _candidates(connection, key, typed["id"])
    named = next((row.id for row in rows if row.username == typed["id"]), key)
    if named != key and any(row.id == key for row in rows):
        raise UnknownNameError(
            f"{key} is one player's id and the name of another; write id:{key} or id:{named}"
        )
    return key if named == key else typed["id"]


def _candidates(connection: sa.Connection, *players: str | int) -> list[Row]:
    matches = (
        users.c.username == storable_name(each) if isinstance(each, str) else users.c.id == each
        for each in players
    )
    return list(connection.execute(_EVERYONE.where(sa.or_(*matches))))


def _id_of(connection: sa.Connection, player: str | int, rows: list[Row]) -> int:
    if not isinstance(player, str):
        if not any(row.id == player for row in rows):
            raise UnknownNameError(f"there is no player {player}")
        return player
    # Databases fold case and accents in different ways, so theirs is only a first, indexed, try.
    if not any(row.username == player for row in rows):
        rows = list(connection.execute(_EVERYONE))
        spellings = {row.username: row.username for row in rows if row.username}
        player = str(Names("player", spellings).find(player))
    key, *others = (int(row.id) for row in rows if row.username == player)
    if others:
        raise UnknownNameError(f"players {key} and {others[0]} are both named {show(player)}")
    return key
