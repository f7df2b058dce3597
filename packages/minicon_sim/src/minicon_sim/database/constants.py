"""The `constants` table: the numbers that a game sets."""

from fractions import Fraction

import attrs
import sqlalchemy as sa

from gamerules import GameRulesError
from gamerules.plumbing.validators import Bounded
from minicon_sim.database.connections import Database
from minicon_sim.database.rows import about, has_table, live
from minicon_sim.database.schema import DENOMINATOR, NUMERATOR, constants, lootboxes
from minicon_sim.database.transactions import reading
from minicon_sim.model.match import Settings
from minicon_sim.rules.progress import Progress

_ALL = sa.select(constants.c.name, constants.c.value).where(live(constants))


@attrs.frozen
class Constants:
    """The table's values by name. Each is checked only by what needs it."""

    values: dict[str, int]

    @property
    def settings(self) -> Settings:
        """The settings that matches are played with."""
        for name in (NUMERATOR, DENOMINATOR):
            if name not in self.values:
                raise GameRulesError(f"the constant {name} is missing or deleted")
            Bounded(1).check(f"the constant {name}", self.values[name])
        return Settings(type_multiplier=Fraction(self.values[NUMERATOR], self.values[DENOMINATOR]))

    @property
    def progress(self) -> Progress:
        """The rules for levels and trophies, with defaults for what the table lacks."""
        names = attrs.fields_dict(Progress).keys() & self.values.keys()
        with about("the table constants"):
            return Progress(**{name: self.values[name] for name in names})


def stored_constants(connection: sa.Connection) -> Constants:
    """Read the table."""
    return Constants({row.name: row.value for row in connection.execute(_ALL)})


def read_settings(database: Database) -> Settings:
    """Return the settings that the database's matches are played with: its type multiplier."""
    with reading(database) as connection:
        return stored_constants(connection).settings


def demanded_size(connection: sa.Connection) -> int | None:
    """Return how many minicons the game server demands, or None if the database is not its."""
    stored = stored_constants(connection)
    if "minicons_in_lineup" in stored.values or has_table(connection, lootboxes):
        return stored.progress.minicons_in_lineup
    return None
