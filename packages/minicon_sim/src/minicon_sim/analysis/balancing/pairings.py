"""The random matches of a balance study."""

import itertools
import math
from collections.abc import Iterable
from typing import NamedTuple, Self

import attrs

from gamerules import Rng
from minicon_sim.analysis.lineup_rules import LineupRule
from minicon_sim.analysis.lineups import Lineups
from minicon_sim.engines import loops
from minicon_sim.engines.interface import Engine, Ints, Table
from minicon_sim.limits import MAX_RULED_COMBINATIONS
from minicon_sim.model.fields import Length, tuple_of
from minicon_sim.model.match import Settings
from minicon_sim.model.minicons import LEVEL
from minicon_sim.model.roster import Roster


class Drawn(NamedTuple):
    """Who is fielded, as indices into the roster, and into the table, which has every level."""

    minicons: Ints
    picks: Ints


@attrs.frozen
class Pairings:
    """Decides each numbered match. Studies with equal pairings field the same roster places.

    `legal` lists the combinations that the rules allow, one after another, if there are rules.
    """

    seed: int
    choices: int
    size: int
    levels: tuple[int, ...] = (1,)
    legal: tuple[int, ...] = attrs.field(default=(), repr=False)

    @classmethod
    def of(
        cls,
        roster: Roster,
        seed: int,
        size: int,
        rules: LineupRule | None,
        levels: int | Iterable[int],
        known: Roster | None = None,
    ) -> Self:
        """Return the pairings of a roster, in which each legal lineup is as likely as any other.

        The rules may name any minicon of `known`.
        """
        lineups, legal = Lineups(known or roster, size, rules, roster), tuple[int, ...]()
        if rules is not None:
            count = math.comb(len(roster), size)
            lineups.refuse_past(MAX_RULED_COMBINATIONS, count, "combinations under lineup rules")
            legal = tuple(itertools.chain.from_iterable(lineups.combinations()))
        given = tuple_of(int, [levels] if isinstance(levels, int) else levels, "levels")
        for level in given:
            LEVEL.check("a level", level)
        Length(len(given)).check("levels", len(given))
        return cls(seed, len(roster), size, tuple(sorted(set(given))), legal)

    def table(self, roster: Roster, settings: Settings) -> Table:
        """Return the table that the picks refer to."""
        minicons = tuple(minicon.at_level(level) for level in self.levels for minicon in roster)
        return Table(minicons, self.size, self.size, settings)

    def draw(self, engine: Engine, numbers: range) -> Drawn:
        """Return the lineups of the numbered matches."""

        def one_of(choices: int, stream: str) -> Ints:
            return engine.draw(Rng(self.seed).child(stream).state, numbers, choices, 1)

        minicons = engine.draw(
            self.seed, numbers, self.size if self.legal else self.choices, self.size
        )
        if self.legal:
            chosen = one_of(len(self.legal) // self.size, "combination")
            engine.loop(loops.field_combinations)(engine.ints(self.legal), chosen, minicons)
        picks = minicons.copy()
        for slot in range(self.size if len(self.levels) > 1 else 0):
            levels = one_of(len(self.levels), f"level {slot}")
            engine.loop(loops.raise_slot)(levels, slot, self.choices, picks)
        return Drawn(minicons, picks)
