"""The copies of both lineups that a match's row keeps, so that its log can be followed later."""

from collections.abc import Iterable
from typing import Any

import sqlalchemy as sa

from gamerules import GameRulesError
from gamerules.plumbing.documents import parse_json
from minicon_sim.database.preload import Preloaded
from minicon_sim.database.schema import matchmaking_details
from minicon_sim.files.logs import parse_profiles
from minicon_sim.model.minicons import Profile
from minicon_sim.model.results import Sides

COLUMNS = Sides("attacker_line_up", "defender_line_up")


def json_text(column: sa.ColumnElement[Any]) -> sa.Label[str]:
    """Select JSON as text, for our own parser, whichever type the column really has."""
    return sa.cast(column, sa.Text).label(str(column.key))


STORED_COPIES = tuple(json_text(matchmaking_details.c[name]) for name in COLUMNS)


def parse_copy(text: str | None) -> tuple[Profile, ...]:
    """Return the minicons in a stored copy."""
    return parse_profiles(parse_json(text or "null").data)


def copies_to_write(
    loaded: Preloaded, stored: Iterable[str | None] = (None, None)
) -> dict[str, object]:
    """Return new values for those columns that do not hold the lineups about to be played."""
    lineups = (loaded.match.attacker.lineup, loaded.match.defender.lineup)
    return {
        column: [_entry(*each) for each in zip(lineup, images, strict=True)]
        for column, lineup, images, text in zip(
            COLUMNS, lineups, loaded.images, stored, strict=True
        )
        if not _holds(text, lineup)
    }


def _holds(text: str | None, lineup: tuple[Profile, ...]) -> bool:
    try:
        return list(map(_entry, parse_copy(text))) == list(map(_entry, lineup))
    except GameRulesError:
        return False


def _entry(profile: Profile, image: str = "") -> dict[str, object]:
    return {
        "Name": profile.name,
        "Health": profile.health,
        "Attack": profile.attack,
        "Type": profile.type.upper(),
        "ImageURL": image,
    }
