"""What a command or a back end asks of one match, done in one transaction."""

from collections.abc import Iterable
from typing import Any

import attrs
import sqlalchemy as sa

from gamerules.plumbing.plain import pick
from minicon_sim.database.connections import Database
from minicon_sim.database.history import StoredMatch, find_match
from minicon_sim.database.matches import run_in, start_in
from minicon_sim.database.settling import Settlement, settle_in
from minicon_sim.database.setup import with_results_table
from minicon_sim.model.results import Sides


@attrs.frozen
class Receipt:
    """A match as a request left it, and its settlement if one was asked for."""

    record: StoredMatch
    settlement: Settlement | None

    def to_json(self) -> dict[str, Any]:
        """Return the record's keys, and `settlement`."""
        return self.record.to_json() | pick(self, "settlement")

    def __str__(self) -> str:
        return f"{self.record}\n{self.settlement}" if self.settlement else str(self.record)


def carry_out(
    database: Database,
    match: int | Sides[str | int],
    run: bool = False,
    settle: bool = False,
    ranks: Iterable[int] | None = None,
) -> Receipt:
    """Take a stored match, or a new one between two players, as far as is asked, or do nothing."""

    def steps(connection: sa.Connection) -> Receipt:
        key = match if isinstance(match, int) else start_in(connection, match)
        if run and not settle:
            run_in(connection, key)
        settlement = settle_in(connection, key, ranks) if settle else None
        return Receipt(find_match(connection, key), settlement)

    return with_results_table(database, steps)
