"""Measuring a candidate patch: on one fixed sample of random matches, and in best play."""

from typing import NamedTuple

import attrs
import numpy as np

from gamerules.plumbing.budget import Budget
from minicon_sim.analysis import loops
from minicon_sim.analysis.balancing.sample import Points, Sample
from minicon_sim.analysis.lineups import Lineups
from minicon_sim.analysis.metagame.equilibrium import equilibrium
from minicon_sim.analysis.metagame.pool import WHOLE, Solution
from minicon_sim.analysis.metagame.replies import Arena, Ints, Mix, Question
from minicon_sim.analysis.metagame.shares import Floats
from minicon_sim.analysis.tuning.aim import SHARE_A_POINT
from minicon_sim.analysis.tuning.levers import edits_between, with_summons_alike
from minicon_sim.engines.interface import Table
from minicon_sim.engines.running import Runner
from minicon_sim.model.match import Settings
from minicon_sim.model.minicons import Minicon
from minicon_sim.model.roster import Roster

# Enough to prove best play at three a side. A larger game gets an estimate, which each trial
# takes over from the one before.
_MATCHES_FOR_BEST_PLAY = 2_500_000
_ROUGH_MATCHES = 30_000
_STARTS = 30


class Play(NamedTuple):
    """Both sides' best mixes, and the best lineup found for each minicon that neither fields."""

    solution: Solution
    reserves: Ints

    @property
    def lineups(self) -> Ints:
        """All of those lineups, once each."""
        mixes = self.solution.defence.lineups, self.solution.attack.lineups
        return np.unique(np.vstack([*mixes, self.reserves]), axis=0)


class Trial(NamedTuple):
    """A candidate, its points in each match of the sample, and its figures, as `Aim` reads them.

    Until best play is measured, `play` and the standings are taken over from an earlier trial.
    """

    minicons: tuple[Minicon, ...]
    points: Points
    figures: Floats
    play: Play | None


@attrs.frozen
class Bench:
    """What all trials share. `lineups` are of the roster as it was, at level 1."""

    lineups: Lineups
    settings: Settings
    sample: Sample
    runner: Runner
    budget: Budget

    def roster(self, minicons: tuple[Minicon, ...]) -> Roster:
        """Return the roster that a candidate stands for."""
        old = self.lineups.roster
        return attrs.evolve(old, minicons=with_summons_alike(old, minicons))

    def table(self, minicons: tuple[Minicon, ...]) -> Table:
        """Return the table that the sample's picks refer to."""
        return self.sample.pairings.table(self.roster(minicons), self.settings)

    def at_top_level(self, minicons: tuple[Minicon, ...]) -> Lineups:
        """Return a candidate's lineups as best play fields them."""
        lineups = attrs.evolve(self.lineups, roster=self.roster(minicons))
        return lineups.at_level(self.sample.pairings.levels[-1])

    def untouched(self) -> Trial:
        """Return the trial of the roster as it was."""
        minicons = self.lineups.choices
        points = self.sample.play(self.table(minicons))
        scores, draws = 50 + self.sample.leads(points - loops.DRAW), np.mean(points == loops.DRAW)
        return Trial(minicons, points, np.hstack([scores, 100 * draws, 0 * scores]), None)

    def tried(self, minicons: tuple[Minicon, ...], near: Trial, *, rough: bool) -> Trial:
        """Return a candidate's averages, from the matches in which it differs from `near`.

        A `rough` trial plays only the first of them, and no other can be measured from it.
        """
        both = zip(self.roster(minicons), self.roster(near.minicons), strict=True)
        changed = [place for place, (one, other) in enumerate(both) if one != other]
        differing, count = self.sample.fielding(changed), len(minicons)
        numbers = differing[: max(_ROUGH_MATCHES, len(differing) // 10)] if rough else differing
        self.budget.spend(len(numbers))
        old, new = near.points[numbers], self.sample.play(self.table(minicons), numbers)
        draws = np.count_nonzero(new == loops.DRAW) - np.count_nonzero(old == loops.DRAW)
        effect = np.append(self.sample.leads(new - old, numbers), 100 * draws / len(near.points))
        points, figures = near.points.copy(), near.figures.copy()
        points[numbers] = new
        figures[: count + 1] += effect * len(differing) / max(1, len(numbers))
        return Trial(minicons, points, figures, near.play)

    def in_best_play(self, trial: Trial, *, with_reserves: bool) -> Trial:
        """Return the trial with its own standings. Reserves show how far off the unfielded are."""
        lineups = self.at_top_level(trial.minicons)
        first = None if trial.play is None else trial.play.lineups
        with self.budget.part(_MATCHES_FOR_BEST_PLAY) as part:
            found, oracle = equilibrium(lineups, self.settings, self.runner, part, first)
        self.budget.spend(0)
        standings, reserves = 100 * found.most, [np.empty((0, lineups.size), np.int64)]
        unfielded = np.flatnonzero((standings == 0) & (self.sample.appearances > 0))
        for place in unfielded.tolist() if with_reserves else ():
            lineup, points = self._reserve(oracle.arena, found.solution.defence, place)
            behind = 50 * max(0, found.solution.against_defence - points) / WHOLE
            standings[place] = -SHARE_A_POINT * behind
            reserves.append(lineup)
        figures = np.hstack([trial.figures[: -len(standings)], standings])
        return trial._replace(figures=figures, play=Play(found.solution, np.vstack(reserves)))

    def edits(self, minicons: tuple[Minicon, ...]) -> int:
        """Return how many numbers a candidate changes."""
        return sum(map(len, map(edits_between, self.lineups.choices, minicons)))

    def _reserve(self, arena: Arena, defence: Mix, place: int) -> tuple[Ints, int]:
        """Return the best attack with a minicon that climbing finds, and its points."""
        drawn = self.sample.minicons.reshape(-1, arena.lineups.size)
        starts = drawn[np.flatnonzero(drawn.ravel() == place)[:_STARTS] // arena.lineups.size]
        question = Question(defence, 0, 1, hurried=False)
        best = arena.climb(question, arena.among(question, starts).lineups, 1, kept=place)
        return best.lineups, int(best.points[0])
