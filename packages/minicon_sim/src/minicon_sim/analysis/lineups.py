"""Every ordered lineup of different minicons that a search may field, in chunks."""

import itertools
import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gamerules import GameRulesError, LimitError
from gamerules.plumbing.chunks import spans
from gamerules.plumbing.names import fold
from gamerules.plumbing.text import show
from gamerules.plumbing.validators import Bounded
from gamerules.requirements import predicate
from minicon_sim.analysis.lineup_rules import LineupRule, names_in
from minicon_sim.engines import loops
from minicon_sim.engines.interface import Engine, Ints
from minicon_sim.limits import MAX_LINEUP
from minicon_sim.model.minicons import Minicon
from minicon_sim.model.roster import Roster


class Chunk(NamedTuple):
    """Some orders of some legal combinations. `covered` counts illegal lineups too."""

    combinations: list[int]
    orders: range
    covered: int

    def picks(self, engine: Engine, size: int) -> Ints:
        """Return its lineups, one after another."""
        picks = engine.zeros(len(self.combinations) * len(self.orders))
        orders = self.orders.start, self.orders.stop
        engine.loop(loops.arrange)(engine.ints(self.combinations), size, orders, picks)
        return picks


class Lineups:
    """The lineups of one size that meet the rules. A lineup is indices into `choices`."""

    def __init__(
        self,
        roster: Roster,
        size: int,
        rules: LineupRule | None = None,
        owned: str | Iterable[Minicon | str] | None = None,
    ) -> None:
        self.choices = roster.minicons
        if owned is not None:
            self.choices = tuple(dict.fromkeys(roster.lineup(owned)))
        Bounded(1, limit=MAX_LINEUP).check("size", size)
        if size > len(self.choices):
            raise GameRulesError(
                f"a lineup needs {size} different minicons, but there are {len(self.choices)}"
            )
        self.size = size
        self.count = math.perm(len(self.choices), size)
        """How many there would be with no rules."""
        self._meets_rules = None if rules is None else predicate(rules)
        if rules is not None:
            # A misspelt name, or one with a level, would otherwise ban nobody.
            own = {fold(minicon.name) for minicon in self.choices}
            for name in names_in(rules):
                if fold(name) not in own and name not in roster:
                    plain = show(roster[name].name)
                    raise GameRulesError(f"a lineup rule holds at every level, so write {plain}")

    def refuse_past(self, limit: int, count: int, what: str) -> None:
        """Raise if these lineups make `count` of something, and that is too many."""
        if count > limit:
            raise LimitError(
                f"the lineups of {self.size} from {len(self.choices)} minicons ({show(count)})"
                f" are past the limit of {limit:,} {what}"
            )

    def minicons(self, picks: Iterable[int]) -> tuple[Minicon, ...]:
        """Return the minicons that the indices stand for."""
        return tuple([self.choices[pick] for pick in picks])

    def is_legal(self, combination: Iterable[int]) -> bool:
        """Say whether the minicons, given in ascending order, may be fielded together."""
        return self._meets_rules is None or self._meets_rules(self.minicons(combination))

    def combinations(self) -> Iterator[tuple[int, ...]]:
        """Yield each legal set of minicons, or raise if there is none."""
        legal = filter(self.is_legal, self._all_combinations())
        if (first := next(legal, None)) is None:
            raise GameRulesError("no lineup meets the rules")
        return itertools.chain([first], legal)

    def chunks(self, chunk_size: int) -> Iterator[Chunk]:
        """Yield all the lineups, at most `chunk_size` at a time."""
        orders, combinations = math.factorial(self.size), self._all_combinations()
        while some := list(itertools.islice(combinations, max(1, chunk_size // orders))):
            kept = list(itertools.chain.from_iterable(filter(self.is_legal, some)))
            for span in spans(orders, chunk_size if kept else orders):
                yield Chunk(kept, span, len(some) * len(span))

    def _all_combinations(self) -> Iterator[tuple[int, ...]]:
        return itertools.combinations(range(len(self.choices)), self.size)
