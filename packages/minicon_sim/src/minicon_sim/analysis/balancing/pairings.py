"""The random matches of a balance study."""

import itertools
import math
from collections.abc import Iterable
from typing import NamedTuple, Self

import attrs

from gamerules import LimitError, Rng
from gamerules.rng import new_seed
from minicon_sim.analysis import loops
from minicon_sim.analysis.lineups import Lineups
from minicon_sim.engines.interface import Engine, Ints, Table
from minicon_sim.engines.readable import ReadableEngine, match_at
from minicon_sim.limits import MAX_DRAWS_A_LINEUP, MAX_RULED_COMBINATIONS
from minicon_sim.model.fields import Length, tuple_of
from minicon_sim.model.match import Match, Settings
from minicon_sim.model.minicons import LEVEL
from minicon_sim.model.roster import Roster

_LEGAL_SEEN = 20


class Drawn(NamedTuple):
    """Who is fielded, as indices into the roster, and into the table, which has every level."""

    minicons: Ints
    picks: Ints


def _legality(lineups: Lineups | None) -> object:
    """Return what decides which lineups are legal."""
    if lineups is None:
        return None
    minicons = tuple((each.name, each.type, each.cost) for each in lineups.choices)
    return lineups.rules, lineups.roster.game.budget, minicons


@attrs.frozen
class Pairings:
    """Decides each numbered match. Studies with equal pairings field the same roster places.

    If some lineups are illegal, `legal` lists the combinations of the others, one after another.
    Where those are too many to list, a lineup is drawn again until the `sieve` lets it through.
    Given `every` legal lineup, one after another, nothing is drawn: each pair of them meets once.
    """

    seed: int
    choices: int
    size: int
    levels: tuple[int, ...]
    legal: tuple[int, ...] = attrs.field(repr=False)
    sieve: Lineups | None = attrs.field(repr=False, eq=_legality)
    every: tuple[int, ...] = attrs.field(default=(), repr=False)

    @classmethod
    def of(cls, lineups: Lineups, seed: int | None, levels: int | Iterable[int]) -> Self:
        """Return pairings in which each legal lineup is as likely as any other."""
        choices, size, legal, sieve = len(lineups.choices), lineups.size, tuple[int, ...](), None
        if not lineups.are_all_legal:
            if math.comb(choices, size) <= MAX_RULED_COMBINATIONS:
                legal = tuple(itertools.chain.from_iterable(lineups.combinations()))
            else:
                _check_enough_are_legal(sieve := lineups)
        given = tuple_of(int, [levels] if isinstance(levels, int) else levels, "levels")
        for level in given:
            LEVEL.check("a level", level)
        Length(len(given)).check("levels", len(given))
        seed = new_seed() if seed is None else seed
        return cls(seed, choices, size, tuple(sorted(set(given))), legal, sieve)

    def exhaustive(self, lineups: Lineups, most: int) -> Self | None:
        """Return the pairings of every legal lineup with every other, unless they are too many."""
        combinations = len(self.legal) // self.size or math.comb(self.choices, self.size)
        if len(self.levels) > 1 or (combinations * math.factorial(self.size)) ** 2 > most:
            return None
        orders = itertools.chain.from_iterable(map(itertools.permutations, lineups.combinations()))
        return attrs.evolve(self, every=tuple(itertools.chain.from_iterable(orders)))

    @property
    def count(self) -> int:
        """How many matches there are, if every pairing is played."""
        return (len(self.every) // self.size) ** 2

    def table(self, roster: Roster, settings: Settings) -> Table:
        """Return the table that the picks refer to."""
        minicons = tuple(minicon.at_level(level) for level in self.levels for minicon in roster)
        return Table(minicons, self.size, self.size, settings)

    def draw(self, engine: Engine, numbers: range) -> Drawn:
        """Return the lineups of the numbered matches."""
        if self.every:
            # This stride mixes the pairings well, so that the first few stand for them all.
            strides = itertools.count(round(0.618034 * self.count))
            stride = next(each for each in strides if math.gcd(each, self.count) == 1)
            picks = engine.zeros(len(numbers) * 2 * self.size)
            steps = numbers.start * stride, numbers.step * stride
            engine.loop(loops.pair_up)(engine.ints(self.every), self.size, steps, picks)
            return Drawn(picks, picks)

        def one_of(choices: int, stream: str) -> Ints:
            return engine.draw(Rng(self.seed).child(stream).state, numbers, choices, 1)

        minicons = engine.draw(
            self.seed, numbers, self.size if self.legal else self.choices, self.size
        )
        if self.legal:
            chosen = one_of(len(self.legal) // self.size, "combination")
            engine.loop(loops.field_combinations)(engine.ints(self.legal), chosen, minicons)
        if self.sieve is not None:
            self._draw_illegal_again(self.sieve, engine, numbers, minicons)
        picks = minicons.copy()
        for slot in range(self.size if len(self.levels) > 1 else 0):
            levels = one_of(len(self.levels), f"level {slot}")
            engine.loop(loops.raise_slot)(levels, slot, self.choices, picks)
        return Drawn(minicons, picks)

    def match(self, table: Table, number: int) -> Match:
        """Return one of the matches."""
        return match_at(table, self.draw(ReadableEngine(), range(number, number + 1)).picks)

    def _draw_illegal_again(
        self, sieve: Lineups, engine: Engine, numbers: range, minicons: Ints
    ) -> None:
        size, streams = self.size, Rng(self.seed).child("again")
        left = [slice(start, start + size) for start in range(0, len(minicons), size)]
        for attempt in itertools.count():
            left = [at for at in left if not sieve.is_legal(sorted(engine.to_list(minicons[at])))]
            if not left:
                return
            fresh = engine.draw(streams.child(attempt).state, numbers, self.choices, size)
            for at in left:
                minicons[at] = fresh[at]


def _check_enough_are_legal(lineups: Lineups) -> None:
    found = lineups.legal_among_random(_LEGAL_SEEN * MAX_DRAWS_A_LINEUP)
    if len(list(itertools.islice(found, _LEGAL_SEEN))) < _LEGAL_SEEN:
        raise LimitError(
            f"lineups of {lineups.size} from {len(lineups.choices)} are too many to list, and too"
            f" few of them are legal to draw: the limit is 1 in {MAX_DRAWS_A_LINEUP:,}"
        )
