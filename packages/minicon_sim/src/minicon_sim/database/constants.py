"""The `constants` table: the numbers that a game sets."""

from fractions import Fraction

import attrs
import sqlalchemy as sa

from gamerules import GameRulesError
from gamerules.plumbing.validators import Bounded
from minicon_sim.database.connections import Database
from minicon_sim.database.rows import about, live
from minicon_sim.database.schema import DENOMINATOR, NUMERATOR, constants
from minicon_sim.database.transactions import reading
from minicon_sim.model.match import Settings
from minicon_sim.rules.progress import Progress


def read_settings(database: Database) -> Settings:
    """Return the settings that the database's matches are played with: its type multiplier."""
    with reading(database) as connection:
        values = stored_constants(connection, NUMERATOR, DENOMINATOR)
    for name in (NUMERATOR, DENOMINATOR):
        if name not in values:
            raise GameRulesError(f"the constant {name} is missing or deleted")
        Bounded(1).check(f"the constant {name}", values[name])
    return Settings(type_multiplier=Fraction(values[NUMERATOR], values[DENOMINATOR]))


def stored_progress(connection: sa.Connection) -> Progress:
    """Return the database's rules for levels and trophies, with defaults for what it lacks."""
    values = stored_constants(connection, *attrs.fields_dict(Progress))
    with about("the table constants"):
        return Progress(**values)


def stored_constants(connection: sa.Connection, *names: str) -> dict[str, int]:
    """Return the values of those named constants that exist."""
    query = sa.select(constants.c.name, constants.c.value)
    rows = connection.execute(query.where(live(constants, constants.c.name.in_(names))))
    return {row.name: row.value for row in rows}
