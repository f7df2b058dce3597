"""Players and their lineups."""

from collections.abc import Iterable

import attrs
import sqlalchemy as sa

from gamerules import GameRulesError, LimitError
from gamerules.plumbing.documents import as_text
from gamerules.plumbing.names import fold
from gamerules.plumbing.plain import Plain
from gamerules.plumbing.text import printable, show
from gamerules.plumbing.validators import Bounded
from minicon_sim.database.connections import Database
from minicon_sim.database.constants import stored_constants
from minicon_sim.database.lineups import field
from minicon_sim.database.minicons import grouped
from minicon_sim.database.naming import player_ids
from minicon_sim.database.owned import LEVEL
from minicon_sim.database.preload import FIELDED
from minicon_sim.database.rosters import hold_roster
from minicon_sim.database.rows import live, lock, storable_name
from minicon_sim.database.schema import lineups, minicons, users
from minicon_sim.database.signing_up import sign_up
from minicon_sim.database.transactions import reading, writing
from minicon_sim.limits import MAX_NAME, MAX_STORED_FIGURE
from minicon_sim.model.fields import tuple_of

_TROPHIES = Bounded(0, limit=MAX_STORED_FIGURE)


@attrs.frozen
class StoredPlayer(Plain):
    """A row of `users`, with the names and levels of its lineup, front first."""

    id: int
    name: str
    trophies: int
    lineup: tuple[str, ...]
    levels: tuple[int, ...]

    def __str__(self) -> str:
        slots = zip(self.lineup, self.levels, strict=True)
        names = (name if level == 1 else f"{name}@{level}" for name, level in slots)
        lineup = ", ".join(names) or "no lineup"
        return printable(f"Player {self.id}, {self.name}, {self.trophies} trophies: {lineup}")


def add_player(
    database: Database,
    name: str,
    lineup: str | Iterable[str] = (),
    *,
    trophies: int | None = None,
    force: bool = False,
) -> StoredPlayer:
    """Store a new player. The lineup, which may come later, is as for `set_lineup`.

    The default trophies are the constant `default_trophy_count`, or else 1000. On the game server's
    tables the player also gets a registration, character 1 and the lootboxes, of which those that
    hold the lineup are open.
    """
    name, names = storable_name(as_text(name)), _names(lineup)
    if not fold(name):
        raise GameRulesError("a player needs a name")
    if len(name) > MAX_NAME:
        raise LimitError(f"the name {show(name)} is past the limit of {MAX_NAME} characters")
    if trophies is not None:
        _TROPHIES.check("trophies", trophies)
    with writing(database) as connection:
        hold_roster(connection)
        if trophies is None:
            trophies = stored_constants(connection).progress.default_trophy_count
        key = sign_up(connection, name, trophies)
        if names:
            field(connection, key, names, new=True, force=force)
        return _players(connection, users.c.id == key)[0]


def set_lineup(
    database: Database, player: str | int, lineup: str | Iterable[str], *, force: bool = False
) -> StoredPlayer:
    """Replace the lineup of a player, given by name or id.

    The lineup names stored minicons, in a list or in one text with commas between. The player
    keeps the copies already owned, and gets the others at level 1. `"Cinder@3"` puts the player's
    copy at that level. On the game server's database, what the server would refuse is refused,
    unless `force` is given: another length, a repeat, an unowned minicon or a changed level.
    """
    names = _names(lineup)
    with writing(database) as connection:
        hold_roster(connection)
        [key] = player_ids(connection, player)
        lock(connection, users, users.c.id == key)
        field(connection, key, names, new=False, force=force)
        return _players(connection, users.c.id == key)[0]


def list_players(database: Database) -> tuple[StoredPlayer, ...]:
    """Return every player, oldest first."""
    with reading(database) as connection:
        return _players(connection)


def find_player(database: Database, player: str | int) -> StoredPlayer:
    """Return one player, given by name or id."""
    with reading(database) as connection:
        return _players(connection, users.c.id.in_(player_ids(connection, player)))[0]


def _names(lineup: str | Iterable[str]) -> tuple[str, ...]:
    if isinstance(lineup, str):
        return tuple(name for name in lineup.split(",") if name.strip())
    return tuple_of(str, lineup, "lineup")


def _players(connection: sa.Connection, *only: sa.ColumnElement[bool]) -> tuple[StoredPlayer, ...]:
    rows = connection.execute(
        sa.select(
            users.c.id,
            users.c.username,
            users.c.trophies,
            minicons.c.id.label("minicon"),
            minicons.c.name,
            LEVEL.label("level"),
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
            tuple(int(row.level) for row in own_rows if row.minicon is not None),
        )
        for own_rows in grouped(rows, "id")
    )
