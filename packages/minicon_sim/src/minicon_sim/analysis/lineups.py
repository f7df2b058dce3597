"""Every ordered lineup of different minicons that a search may field, in chunks."""

import functools
import itertools
import math
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, Self

import attrs

from gamerules import GameRulesError, LimitError, Rng
from gamerules.plumbing.chunks import spans
from gamerules.plumbing.names import fold
from gamerules.plumbing.text import show
from gamerules.plumbing.validators import Bounded
from gamerules.requirements import AllOf, predicate
from minicon_sim.analysis import loops
from minicon_sim.analysis.lineup_rules import AtMost, LineupRule, conditions_in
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


@attrs.frozen
class Lineups:
    """The lineups that meet the rules and the budget. A lineup is indices into `choices`.

    The rules may also name the minicons of `elsewhere`, such as a roster that this is compared to.
    """

    roster: Roster
    _size: int | None = None
    rules: LineupRule | None = None
    _owned: tuple[Minicon, ...] | None = None
    _elsewhere: Iterable[Minicon] = attrs.field(default=(), kw_only=True)

    def __attrs_post_init__(self) -> None:
        Bounded(1, limit=MAX_LINEUP).check("size", self.size)
        if self.size > len(self.choices):
            raise GameRulesError(
                f"a lineup needs {self.size} different minicons, but there are {len(self.choices)}"
            )
        self.roster.check_budget(self.size)
        # A misspelt name, or one with a level, would otherwise ban nobody.
        named = {fold(each.name) for each in (*self.roster, *self.choices, *self._elsewhere)}
        for condition in () if self.rules is None else conditions_in(self.rules):
            if isinstance(condition, AtMost):
                self.roster.settings.chart.find(condition.type)
            elif fold(condition.name) not in named:
                plain = show(self.roster[condition.name].name)
                raise GameRulesError(f"a lineup rule holds at every level, so write {plain}")

    @functools.cached_property
    def choices(self) -> tuple[Minicon, ...]:
        """The minicons on offer."""
        return self.roster.minicons if self._owned is None else tuple(dict.fromkeys(self._owned))

    @property
    def size(self) -> int:
        """The number of minicons in a lineup."""
        return self.roster.size if self._size is None else self._size

    @property
    def count(self) -> int:
        """How many lineups there would be with no rules and no budget."""
        return math.perm(len(self.choices), self.size)

    @functools.cached_property
    def are_all_legal(self) -> bool:
        """Whether there are no rules, and the budget rules out nothing."""
        dearest = sorted(self.choices, key=lambda minicon: minicon.cost)[-self.size :]
        return self.rules is None and self.roster.affords(dearest)

    @functools.cached_property
    def _meets_rules(self) -> Callable[[tuple[Minicon, ...]], bool]:
        return predicate(AllOf(()) if self.rules is None else self.rules)

    def at_level(self, level: int) -> Self:
        """Return the same lineups, with the whole roster at a level."""
        raised = attrs.evolve(self.roster, minicons=[each.at_level(level) for each in self.roster])
        return attrs.evolve(self, roster=raised)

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
        if self.are_all_legal:
            return True
        minicons = self.minicons(combination)
        return self.roster.affords(minicons) and self._meets_rules(minicons)

    def combinations(self) -> Iterator[tuple[int, ...]]:
        """Yield each legal set of minicons, or raise if there is none."""
        legal = filter(self.is_legal, self._all_combinations())
        if (first := next(legal, None)) is None:
            raise GameRulesError("no lineup meets the rules")
        return itertools.chain([first], legal)

    def legal_among_random(self, tries: int) -> Iterator[list[int]]:
        """Yield the legal ones of so many random sets of minicons, which are always the same."""
        rng, places = Rng(0), range(len(self.choices))
        return filter(self.is_legal, (sorted(rng.sample(places, self.size)) for _ in range(tries)))

    def chunks(self, chunk_size: int) -> Iterator[Chunk]:
        """Yield all the lineups, at most `chunk_size` at a time."""
        orders, combinations = math.factorial(self.size), self._all_combinations()
        while some := list(itertools.islice(combinations, max(1, chunk_size // orders))):
            kept = list(itertools.chain.from_iterable(filter(self.is_legal, some)))
            for span in spans(orders, chunk_size if kept else orders):
                yield Chunk(kept, span, len(some) * len(span))

    def _all_combinations(self) -> Iterator[tuple[int, ...]]:
        return itertools.combinations(range(len(self.choices)), self.size)
