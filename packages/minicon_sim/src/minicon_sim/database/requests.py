"""What a command or a back end asks of one match, done in one transaction."""

from typing import Any

import attrs
import sqlalchemy as sa

from gamerules.plumbing.plain import pick
from minicon_sim.database.connections import Database
from minicon_sim.database.history import StoredMatch, find_match
from minicon_sim.database.matches import run_in, start_in
from minicon_sim.database.settling import Settlement, checked_ranks, settle_in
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


@attrs.frozen
class MatchRequest:
    """A stored match's id, or two players to start one between, and how far to take it."""

    match: int | Sides[str | int]
    run: bool = False
    settle: bool = False
    ranks: Sides[int] | None = attrs.field(default=None, converter=checked_ranks)

    def carry_out(self, database: Database) -> Receipt:
        """Do all of it, or nothing."""
        return with_results_table(database, self._steps)

    def _steps(self, connection: sa.Connection) -> Receipt:
        key = self.match if isinstance(self.match, int) else start_in(connection, self.match)
        settlement = None
        if self.settle:
            settlement = settle_in(connection, key, self.ranks)
        elif self.run:
            run_in(connection, key)
        return Receipt(find_match(connection, key), settlement)
