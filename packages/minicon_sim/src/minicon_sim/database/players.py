"""Players and their lineups."""

from collections.abc import Iterable
from typing import Any

import attrs
import sqlalchemy as sa

from gamerules import GameRulesError, LimitError, UnknownNameError
from gamerules.plumbing.documents import as_text
from gamerules.plumbing.names import Names, fold
from gamerules.plumbing.text import printable, show
from gamerules.plumbing.validators import Bounded
from minicon_sim.database.connections import Database
from minicon_sim.database.minicons import base_minicons, grouped, minicon_from, owned_by
from minicon_sim.database.preload import FIELDED
from minicon_sim.database.rosters import minicon_ids, own
from minicon_sim.database.rows import STORED_FIGURE, delete, insert, live, lock, storable_name
from minicon_sim.database.schema import lineups, minicons, users
from minicon_sim.database.transactions import reading, writing
from minicon_sim.limits import MAX_NAME, MAX_STORED_FIGURE
from minicon_sim.model.fields import tuple_of
from minicon_sim.model.match import LINEUP_LENGTH
from minicon_sim.model.roster import Roster

STARTING_TROPHIES = 1000
_TROPHIES = Bounded(0, limit=MAX_STORED_FIGURE)


@attrs.frozen
class StoredPlayer:
    """A row of `users`, with the names in its lineup, front first."""

    id: int
    name: str
    trophies: int
    lineup: tuple[str, ...]

    def to_json(self) -> dict[str, Any]:
        """Return plain JSON data."""
        return {**attrs.asdict(self), "lineup": list(self.lineup)}

    def __str__(self) -> str:
        lineup = ", ".join(self.lineup) or "no lineup"
        return printable(f"Player {self.id}, {self.name}, {self.trophies} trophies: {lineup}")


def add_player(
    database: Database,
    name: str,
    lineup: str | Iterable[str] = (),
    *,
    trophies: int = STARTING_TROPHIES,
) -> StoredPlayer:
    """Store a new player. The lineup, which may come later, is as for `set_lineup`."""
    name, names = storable_name(as_text(name)), _names(lineup)
    if not fold(name):
        raise GameRulesError("a player needs a name")
    if len(name) > MAX_NAME:
        raise LimitError(f"the name {show(name)} is past the limit of {MAX_NAME} characters")
    _TROPHIES.check("trophies", trophies)
    with writing(database) as connection:
        _check_free(connection, name)
        key = insert(connection, users, username=name, trophies=trophies)
        if names:
            _field(connection, key, names)
        return _players(connection, users.c.id == key)[0]


def set_lineup(database: Database, player: str | int, lineup: str | Iterable[str]) -> StoredPlayer:
    """Replace the lineup of a player, given by name or id.

    The lineup names stored minicons, in a list or in one text with commas between. The player
    keeps the copies already owned, with their figures, and gets the others at level 1.
    """
    names = _names(lineup)
    with writing(database) as connection:
        key = player_id(connection, player)
        lock(connection, users, users.c.id == key)
        delete(connection, lineups, lineups.c.creator_id == key)
        _field(connection, key, names)
        return _players(connection, users.c.id == key)[0]


def list_players(database: Database) -> tuple[StoredPlayer, ...]:
    """Return every player, oldest first."""
    with reading(database) as connection:
        return _players(connection)


def read_roster(database: Database, player: str | int | None = None) -> Roster:
    """Return the stored roster, or all the minicons that one player owns, at their levels."""
    with reading(database) as connection:
        if player is None:
            found, lack = base_minicons(connection), "the database has no minicons"
        else:
            found = owned_by(connection, player_id(connection, player))
            lack = f"the player {show(player)} owns no minicons"
    if not found:
        raise GameRulesError(lack)
    return Roster(map(minicon_from, found))


def player_id(connection: sa.Connection, player: str | int) -> int:
    """Return the id of a player, given that id or a name in any letter case."""
    everyone = sa.select(users.c.id, users.c.username).where(live(users))
    if not isinstance(player, str):
        STORED_FIGURE.check("a player's id", player)
        if connection.execute(everyone.where(users.c.id == player)).first() is None:
            raise UnknownNameError(f"there is no player {player}")
        return player
    # Databases fold case and accents in different ways, so theirs is only a first, indexed, try.
    name = storable_name(player)
    rows = connection.execute(everyone.where(users.c.username == name)).all()
    if not any(row.username == name for row in rows):
        rows = connection.execute(everyone).all()
        spellings = {row.username: row.username for row in rows if row.username}
        name = Names("player", spellings).find(name)
    key, *others = sorted(int(row.id) for row in rows if row.username == name)
    if others:
        raise UnknownNameError(f"players {key} and {others[0]} are both named {show(name)}")
    return key


def _names(lineup: str | Iterable[str]) -> tuple[str, ...]:
    if isinstance(lineup, str):
        return tuple(name for name in lineup.split(",") if name.strip())
    return tuple_of(str, lineup, "lineup")


def _check_free(connection: sa.Connection, name: str) -> None:
    folded = fold(name)
    for taken, is_live in connection.execute(sa.select(users.c.username, live(users))).all():
        if is_live and fold(taken or "") == folded:
            raise GameRulesError(f"there is already a player named {show(taken)}")
        if taken == name:
            raise GameRulesError(f"the name {show(name)} belongs to a deleted player")


def _field(connection: sa.Connection, key: int, names: tuple[str, ...]) -> None:
    LINEUP_LENGTH.check("lineup", len(names))
    ids = minicon_ids(connection)
    for slot, name in enumerate(names, start=1):
        copy_id = own(connection, key, ids.find(name))
        insert(connection, lineups, creator_id=key, position_no=slot, owned_minicon_id=copy_id)


def _players(connection: sa.Connection, *only: sa.ColumnElement[bool]) -> tuple[StoredPlayer, ...]:
    rows = connection.execute(
        sa.select(
            users.c.id,
            users.c.username,
            users.c.trophies,
            minicons.c.id.label("minicon"),
            minicons.c.name,
        )
        .select_from(FIELDED)
        .where(live(users, *only))
        .order_by(users.c.id, lineups.c.position_no, lineups.c.id)
    )
    return tuple(
        StoredPlayer(
            own_rows[0].id,
            own_rows[0].username or "",
            own_rows[0].trophies or 0,
            tuple(row.name or "" for row in own_rows if row.minicon is not None),
        )
        for own_rows in grouped(rows, "id")
    )
