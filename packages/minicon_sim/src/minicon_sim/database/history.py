"""Looking up stored matches."""

import contextlib
import datetime as dt
from typing import Any

import attrs
import sqlalchemy as sa

from gamerules import GameRulesError, UnknownNameError
from gamerules.plumbing.documents import parse_json
from gamerules.plumbing.plain import Plain
from gamerules.plumbing.text import printable
from gamerules.plumbing.validators import Bounded
from minicon_sim.database.connections import Database
from minicon_sim.database.minicons import Row
from minicon_sim.database.naming import player_ids
from minicon_sim.database.rows import STORED_FIGURE, Condition, about, live
from minicon_sim.database.schema import matchmaking_details, simulation_details, users
from minicon_sim.database.transactions import reading
from minicon_sim.files.logs import parse_log, parse_profiles
from minicon_sim.limits import MAX_STORED_FIGURE
from minicon_sim.model.events import Winner
from minicon_sim.model.minicons import Profile
from minicon_sim.model.results import Result, Sides, ending_with
from minicon_sim.rules.rebuilding import rebuild

_SAMPLED_MATCHES = 500
_match, _stored = matchmaking_details.c, simulation_details.c
COPIES = Sides("attacker_line_up", "defender_line_up")
# JSON is selected as text, for our own parser, whichever type its column really has.
*STORED_COPIES, _LOG = (
    sa.cast(column, sa.Text).label(column.key)
    for column in (*(_match[name] for name in COPIES), _stored.simulation_log)
)
_attacker, _defender = users.alias("attacker"), users.alias("defender")
_other = simulation_details.alias("other")
# No key stops another program from storing a match twice. The first counts.
_FIRST_STORED = (
    sa.select(sa.func.min(_other.c.id))
    .where(live(_other, _other.c.match_id == _match.id))
    .correlate(matchmaking_details)
    .scalar_subquery()
)
_MATCHES = sa.select(
    _match.id,
    _match.created_at,
    _attacker.c.username.label("attacker"),
    _defender.c.username.label("defender"),
    _stored.id.label("stored"),
    _stored.attacker_survivors,
    _stored.defender_survivors,
).select_from(
    matchmaking_details.outerjoin(_attacker, live(_attacker, _attacker.c.id == _match.attacker_id))
    .outerjoin(_defender, live(_defender, _defender.c.id == _match.defender_id))
    .outerjoin(simulation_details, (_stored.match_id == _match.id) & (_stored.id == _FIRST_STORED))
)


@attrs.frozen
class StoredMatch(Plain):
    """A match's record. A deleted player's name is None, and so is `survivors` until it is run."""

    id: int
    attacker: str | None
    defender: str | None
    started: dt.datetime | None
    survivors: Sides[int] | None

    _json_with = ("winner",)

    @property
    def winner(self) -> Winner | None:
        """The side with more survivors, or a draw; None until the match is run."""
        return None if self.survivors is None else ending_with(*self.survivors).winner

    def __str__(self) -> str:
        if self.survivors is None or self.winner is None:
            return f"{heading(self)}: not run yet"
        draw = self.winner is Winner.DRAW
        verdict = "a draw," if draw else f"{_names(self).of(self.winner)} wins"
        return f"{heading(self)}: {verdict} {max(self.survivors)}-{min(self.survivors)}"


def heading(record: StoredMatch) -> str:
    """Name a match without giving its result away."""
    attacker, defender = _names(record)
    return f"Match {record.id}, {attacker} attacks {defender}"


def _names(record: StoredMatch) -> Sides[str]:
    names = (record.attacker, record.defender)
    return Sides(*("(deleted)" if name is None else printable(name) for name in names))


def list_matches(
    database: Database, *, player: str | int | None = None, limit: int | None = None
) -> tuple[StoredMatch, ...]:
    """Return matches, newest first: everyone's, or one player's in either role."""
    if limit is not None:
        Bounded(1, limit=MAX_STORED_FIGURE).check("limit", limit)
    query = _MATCHES.where(live(matchmaking_details)).order_by(_match.id.desc())
    with reading(database) as connection:
        if player is not None:
            [key] = player_ids(connection, player)
            query = query.where((_match.attacker_id == key) | (_match.defender_id == key))
        most = None if limit is None else sa.literal(limit, sa.BigInteger)
        return tuple(map(_record, connection.execute(query.limit(most))))


def find_match(database: Database, match_id: int) -> StoredMatch:
    """Return one match's record."""
    with reading(database) as connection:
        return _record(match_row(connection, match_id, _MATCHES))


def read_result(database: Database, match_id: int) -> Result:
    """Return a match as it was played, from its stored log and the copies of its lineups."""
    with reading(database) as connection:
        row = match_row(connection, match_id, _MATCHES.add_columns(*STORED_COPIES, _LOG))
    survivors = _record(row).survivors
    if survivors is None:
        raise GameRulesError(f"match {match_id} has not been run yet")
    with about(f"match {match_id}"):
        lineups = [copy_in(row, column) for column in COPIES]
        with about("simulation_log"):
            rounds = parse_log(row.simulation_log or "null")
        result = rebuild(rounds, *lineups)
        if result.survivors != survivors:
            raise GameRulesError(
                f"the log does not fit the lineups: it leaves {list(result.survivors)} survivors, "
                f"and {list(survivors)} are stored"
            )
    return result


def fielded_in_the_past(connection: sa.Connection) -> set[Profile]:
    """Return the minicons of some matches, which are spread over the game's whole life."""
    last = connection.scalar(sa.select(sa.func.max(_match.id))) or 0
    keys = range(1, last + 1, 1 + last // _SAMPLED_MATCHES)
    found: set[Profile] = set()
    for row in connection.execute(sa.select(*STORED_COPIES).where(_match.id.in_(keys))):
        with contextlib.suppress(GameRulesError):
            found.update(*(copy_in(row, column) for column in COPIES))
    return found


def copy_in(row: Row, column: str) -> tuple[Profile, ...]:
    """Return the lineup in one of a match's `COPIES`."""
    with about(column):
        return parse_profiles(parse_json(getattr(row, column) or "null").data)


def is_match(match_id: int) -> Condition:
    """Return the condition for a match's row."""
    STORED_FIGURE.check("a match's id", match_id)
    return live(matchmaking_details, _match.id == match_id)


def match_row(connection: sa.Connection, match_id: int, query: Any) -> Row:
    """Return a query's row for one match, which must exist."""
    row = connection.execute(query.where(is_match(match_id))).first()
    if row is None:
        raise UnknownNameError(f"there is no match {match_id}")
    return row


def _record(row: Row) -> StoredMatch:
    survivors = Sides(row.attacker_survivors or 0, row.defender_survivors or 0)
    return StoredMatch(
        row.id, row.attacker, row.defender, row.created_at, survivors if row.stored else None
    )
