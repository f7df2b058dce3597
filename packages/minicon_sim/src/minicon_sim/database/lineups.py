"""Writing a player's lineup as the game server does: in the rows that are already there."""

from collections import Counter

import sqlalchemy as sa

from gamerules import GameRulesError
from gamerules.plumbing.names import Names
from gamerules.plumbing.text import printable, show
from gamerules.plumbing.validators import Bounded
from minicon_sim.database.constants import demanded_size, stored_constants
from minicon_sim.database.minicons import ids_by_name
from minicon_sim.database.owned import copies_of, work_out
from minicon_sim.database.rows import insert, live, put, remove
from minicon_sim.database.schema import lineups, minicons, owned_minicons
from minicon_sim.database.signing_up import open_lootboxes
from minicon_sim.model.match import LINEUP_LENGTH
from minicon_sim.model.roster import split_level


def field(
    connection: sa.Connection, player_id: int, names: tuple[str, ...], *, new: bool, force: bool
) -> None:
    """Put the named minicons in a player's slots. A `new` player has no slots or copies yet."""
    LINEUP_LENGTH.check("lineup", len(names))
    ids, progress = ids_by_name(connection, minicons), stored_constants(connection).progress
    if not ids:
        raise GameRulesError("the database has no minicons; `minicon db import` adds a roster")
    lineup, levels = _resolved(names, ids, progress.max_minicon_level)
    owned = copies_of(connection, player_id)
    had = {name: owned[ids[name]].level if ids[name] in owned else None for name in lineup}
    if not force and (size := demanded_size(connection)):
        _refuse_as_the_server(lineup, levels, {} if new else had, size)
    slots = {} if new else _free_slots(connection, player_id, len(lineup))
    copies = {key: row.id for key, row in owned.items()}
    for name, level in had.items():
        if (key := ids[name]) not in copies:
            blank = {"owner_id": player_id, "minicon_id": key, "health": 0, "attack": 0, "xp": 0}
            copies[key] = insert(connection, owned_minicons, **blank)
        if level is None or levels.get(name, level) != level:
            work_out(connection, key, [copies[key]], levels.get(name, 1), progress)
    open_lootboxes(connection, player_id)
    for slot, name in enumerate(lineup, start=1):
        row = {"creator_id": player_id, "position_no": slot, "owned_minicon_id": copies[ids[name]]}
        put(connection, lineups, slots.get(slot), **row)


def _free_slots(connection: sa.Connection, player_id: int, size: int) -> dict[int, int]:
    """Return the ids of a player's rows for slots 1 to `size`, and remove the player's others.

    The server's unique key counts deleted rows, so one that stayed would stop the server from
    putting that minicon in that slot again.
    """
    query = sa.select(lineups.c.id, lineups.c.position_no, live(lineups).label("live"))
    rows = connection.execute(
        query.where(lineups.c.creator_id == player_id).with_for_update()
    ).all()
    slots = {
        row.position_no: row.id for row in rows if row.live and 1 <= (row.position_no or 0) <= size
    }
    remove(connection, lineups.c.id, [row.id for row in rows if row.id not in slots.values()])
    return slots


def _resolved(
    names: tuple[str, ...], ids: dict[str, int], top_level: int
) -> tuple[list[str], dict[str, int]]:
    known = Names("minicon", {name: name for name in ids})
    lineup: list[str] = []
    levels: dict[str, int] = {}
    for typed in names:
        name, level = split_level(typed, known)
        lineup.append(name)
        if level is not None:
            Bounded(1, top_level).check("level", level)
            if levels.setdefault(name, level) != level:
                raise GameRulesError(f"a player has one copy of {show(name)}, so it has one level")
    return lineup, levels


def _refuse_as_the_server(
    lineup: list[str], levels: dict[str, int], had: dict[str, int | None], size: int
) -> None:
    faults = []
    if len(lineup) != size:
        faults.append(f"its length is {len(lineup)}, and minicons_in_lineup is {size}")
    kinds = {
        "it repeats": [name for name, times in Counter(lineup).items() if times > 1],
        "the player does not own": [name for name, level in had.items() if level is None],
        "it resets the level and XP of": [n for n in levels if had.get(n) not in (None, levels[n])],
    }
    faults += (f"{kind} {printable(', '.join(each))}" for kind, each in kinds.items() if each)
    if faults:
        raise GameRulesError(
            f"the game server would refuse this lineup: {'; '.join(faults)}. "
            "--force (force=True) stores it all the same"
        )
