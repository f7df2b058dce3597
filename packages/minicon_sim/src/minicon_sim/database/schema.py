"""The game server's tables, under its own names."""

import datetime as dt
from typing import Any

import sqlalchemy as sa

from minicon_sim.limits import MAX_NAME

METADATA = sa.MetaData()
# Tables that only the game server has: `db init` does not make them.
_SERVER_ONLY = sa.MetaData()
MYSQL = ("mysql", "mariadb")
NUMERATOR = "type_multiplier_numerator"
DENOMINATOR = "type_multiplier_denominator"

# SQLite numbers rows by itself only for the type spelt INTEGER.
_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
_NAME = sa.String(MAX_NAME)
_WORD = sa.String(20)
_MYSQL_OPTIONS = {"engine": "InnoDB", "charset": "utf8mb4", "collate": "utf8mb4_bin"}


class _Time(sa.TypeDecorator[dt.datetime]):
    """A time in UTC, whether or not the database keeps zones."""

    impl = sa.DateTime(timezone=True)
    cache_ok = True

    def result_processor(self, dialect: sa.Dialect, coltype: object) -> Any:
        return _as_time


def _as_time(value: object) -> dt.datetime | None:
    try:
        time = dt.datetime.fromisoformat(str(value))
    except ValueError:
        # Null, MySQL's date of all zeros, or whatever else SQLite let in. No match depends on it.
        return None
    return time.astimezone(dt.UTC) if time.tzinfo else time.replace(tzinfo=dt.UTC)


def now() -> dt.datetime:
    """Return the time in whole seconds, which a column of any precision holds exactly."""
    return dt.datetime.now(dt.UTC).replace(microsecond=0)


def _table(
    name: str, *parts: sa.Column[Any] | sa.UniqueConstraint, among: sa.MetaData = METADATA
) -> sa.Table:
    options: dict[str, Any] = {
        f"{dialect}_{key}": value for dialect in MYSQL for key, value in _MYSQL_OPTIONS.items()
    }
    return sa.Table(
        name,
        among,
        sa.Column("id", _ID, primary_key=True),
        sa.Column("created_at", _Time, default=now),
        sa.Column("updated_at", _Time, default=now, onupdate=now),
        sa.Column("deleted_at", _Time),
        *parts,
        **options,
    )


def _link(name: str, table: sa.Table) -> sa.Column[int]:
    return sa.Column(name, _ID, sa.ForeignKey(table.c.id), nullable=False, index=True)


def _number(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger, nullable=False)


def _note(name: str) -> sa.Column[str]:
    return sa.Column(name, sa.Text, default="")


minicon_types = _table(
    "minicon_types", sa.Column("name", _WORD, nullable=False), _note("description")
)
minicons = _table(
    "minicons",
    sa.Column("name", _NAME, nullable=False),
    _number("base_health"),
    _number("base_attack"),
    _note("description"),
    _note("image_link"),
    _link("type_id", minicon_types),
)
perks = _table(
    "perks",
    sa.Column("perk_trigger", _WORD, nullable=False),
    _note("perk_name"),
    sa.Column("effect", _WORD, nullable=False),
    _note("description"),
    _number("base_value"),
    _link("minicon_id", minicons),
)
targets = _table("targets", _number("target_val"), _link("perk_id", perks))
constants = _table(
    "constants", sa.Column("name", _NAME, nullable=False, unique=True), _number("value")
)
users = _table(
    "users",
    sa.Column("username", _NAME, nullable=False, unique=True),
    _number("trophies"),
    sa.Column("xp", sa.BigInteger, default=0),
    sa.Column("user_registration_id", sa.BigInteger),
    sa.Column("character_id", sa.BigInteger),
)
owned_minicons = _table(
    "owned_minicons",
    _number("health"),
    _number("attack"),
    sa.Column("xp", sa.BigInteger),
    sa.Column("level", sa.BigInteger),
    _link("owner_id", users),
    _link("minicon_id", minicons),
    sa.UniqueConstraint("owner_id", "minicon_id"),
)
owned_perks = _table(
    "owned_perks",
    _number("perk_value"),
    _link("owned_minicon_id", owned_minicons),
    _link("perk_id", perks),
)
lineups = _table(
    "lineups",
    _number("position_no"),
    _link("creator_id", users),
    _link("owned_minicon_id", owned_minicons),
)
matchmaking_details = _table(
    "matchmaking_details",
    _link("attacker_id", users),
    _link("defender_id", users),
    sa.Column("attacker_line_up", sa.JSON),
    sa.Column("defender_line_up", sa.JSON),
)
simulation_details = _table(
    "simulation_details",
    _link("match_id", matchmaking_details),
    sa.Column("simulation_log", sa.JSON, nullable=False),
    _number("attacker_survivors"),
    _number("defender_survivors"),
)
battle_results = _table(
    "battle_results",
    _link("match_id", matchmaking_details),
    _number("result"),
    _number("winner_trophies"),
    _number("loser_trophies"),
)

characters = _table("characters", among=_SERVER_ONLY)
lootboxes = _table("lootboxes", _number("unlocks_id"), among=_SERVER_ONLY)
user_registrations = _table(
    "user_registrations",
    sa.Column("name", sa.Text),
    sa.Column("username", _NAME),
    sa.Column("form_filled", sa.Boolean),
    among=_SERVER_ONLY,
)
generated_lootboxes = _table(
    "generated_lootboxes",
    sa.Column("is_open", sa.Boolean),
    _number("user_id"),
    _number("lootbox_id"),
    among=_SERVER_ONLY,
)
