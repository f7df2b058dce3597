"""A new player's rows, and the lootboxes through which the game server grants minicons."""

import warnings

import sqlalchemy as sa

from gamerules import GameRulesError
from gamerules.plumbing.names import fold
from gamerules.plumbing.text import show
from minicon_sim.database.rows import batches, has_table, insert, live
from minicon_sim.database.schema import (
    characters,
    generated_lootboxes,
    lootboxes,
    owned_minicons,
    user_registrations,
    users,
)

_FIRST_CHARACTER = 1


def sign_up(connection: sa.Connection, name: str, trophies: int) -> int:
    """Add a player and return the id. The game server's tables get all that its sign-up writes."""
    _check_free(connection, name)
    if not has_table(connection, user_registrations):
        return insert(connection, users, username=name, trophies=trophies)
    registered = sa.select(user_registrations.c.username)
    if taken := connection.scalar(registered.where(user_registrations.c.username == name)):
        raise GameRulesError(f"somebody has already registered as {show(taken)}")
    key = insert(connection, user_registrations, name=name, username=name, form_filled=True)
    first = sa.select(characters.c.id).where(characters.c.id == _FIRST_CHARACTER)
    if (character := connection.scalar(first)) is None:
        warnings.warn(
            f"the game server gives a new player character {_FIRST_CHARACTER}, which this database "
            f"lacks, so {show(name)} has none",
            stacklevel=3,
        )
    links = {"id": key, "user_registration_id": key, "character_id": character}
    insert(connection, users, username=name, trophies=trophies, **links)
    boxes = sa.select(lootboxes.c.id).where(live(lootboxes)).order_by(lootboxes.c.id)
    for box in connection.scalars(boxes).all():
        insert(connection, generated_lootboxes, user_id=key, lootbox_id=box, is_open=False)
    return key


def open_lootboxes(connection: sa.Connection, player_id: int | None = None) -> int:
    """Open the lootboxes whose minicons a player, or any player, owns. Return how many.

    The game server fails when it opens one and finds the minicon already there.
    """
    if not has_table(connection, generated_lootboxes):
        return 0
    box, copy = generated_lootboxes.c, owned_minicons.c
    inside = (copy.owner_id == box.user_id) & (copy.minicon_id == lootboxes.c.unlocks_id)
    query = (
        sa.select(box.id)
        .join_from(generated_lootboxes, lootboxes, lootboxes.c.id == box.lootbox_id)
        .join(owned_minicons, live(owned_minicons, inside))
        .where(box.is_open.is_not(True))
    )
    keys = connection.scalars(
        query if player_id is None else query.where(box.user_id == player_id)
    ).all()
    for some in batches(keys):
        connection.execute(generated_lootboxes.update().where(box.id.in_(some)), {"is_open": True})
    return len(keys)


def _check_free(connection: sa.Connection, name: str) -> None:
    folded = fold(name)
    for taken, is_live in connection.execute(sa.select(users.c.username, live(users))).all():
        if is_live and fold(taken or "") == folded:
            raise GameRulesError(f"there is already a player named {show(taken)}")
        if taken == name:
            raise GameRulesError(f"the name {show(name)} belongs to a deleted player")
