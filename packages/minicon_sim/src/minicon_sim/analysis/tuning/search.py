"""The search for a patch: forecast, plan, measure the plan, and plan again from what it did.

The averages come first, since nearly every early edit would upset best play anyway. Nothing here
looks at the clock, which can only end the search.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from gamerules import Rng
from minicon_sim.analysis import loops
from minicon_sim.analysis.metagame.shares import Floats
from minicon_sim.analysis.tuning.aim import Aim
from minicon_sim.analysis.tuning.goals import Goals
from minicon_sim.analysis.tuning.levers import Dial
from minicon_sim.analysis.tuning.planning import Planner
from minicon_sim.analysis.tuning.trials import Bench, Trial
from minicon_sim.analysis.tuning.variants import variants_of
from minicon_sim.model.minicons import Minicon

# The aim is this many standard errors inside a goal, so that the closing check, on other and more
# matches, holds with its whole interval. But a small sample may not eat up the band.
_MARGIN = 3.8
_MOST_OF_THE_BAND = 1 / 6
# A plan that fails is mended so many times. Then the forecast is made anew if the best patch has
# moved since, and otherwise after so many failures in a row.
_MENDS = 3
_FAILURES = 9
# So many forecasts in a row may bring the best patch less than `_PROGRESS` nearer.
_PATIENCE = 3
_PROGRESS = 0.5
# A rough trial may seem to cost this much more than it does.
_ROUGHLY = 5


class _Rank(NamedTuple):
    """Lower is better. The band comes first, then all goals, and then the cost in edits.

    But a game of draws has perfectly even scores, so a stalemate is worse than any miss.
    """

    is_stalemate: bool
    misses_band: bool
    misses_any: bool
    cost: float


class Search:
    """One run. `best` is the best trial so far, whenever the budget ends it."""

    def __init__(
        self,
        bench: Bench,
        goals: Goals,
        share_cap: float,
        movable: list[dict[Dial, range]],
        rng: Rng,
        watch: Callable[[], object],
    ) -> None:
        self._bench, self._goals, self._movable = bench, goals, movable
        self._rng, self._watch = rng, watch
        self.best = bench.untouched()
        draws = 100 * float(np.mean(self.best.points == loops.DRAW))
        self._aim = self._aim_within(_MARGIN, share_cap, goals.draws_cap(draws))
        # Half of the matches that had a winner have become draws.
        self._stalemate = max((draws + 100) / 2, goals.draws_cap(draws)) + 1e-9

    def run(self) -> None:
        """Improve `best` until it meets the goals with few edits, or stops getting nearer."""
        whole = self._aim
        asked = self._aim_within(1, self._goals.max_share, self._goals.max_draws)
        if not any(asked.misses(self.best.figures)[:2]):
            # A roster that is just inside what was asked needs no edit to be further inside.
            self.best = self._in_best_play(self.best) if asked.needs_best_play else self.best
            if not any(asked.misses(self.best.figures)):
                return
        if whole.needs_best_play:
            self._aim = whole._replace(share=np.inf, worth=0)
            self._improve(_PATIENCE - 1, thrifty=False)
            self._aim = whole
            self.best = self._in_best_play(self.best)
        self._improve(_PATIENCE, thrifty=True)
        self._drop_needless_edits()

    def _aim_within(self, errors: float, share: float | None, draws: float | None) -> Aim:
        goals, sample, points = self._goals, self._bench.sample, self.best.points
        errors = 0 if sample.pairings.every else errors
        # Patching changes the draws, and fewer draws spread the results more.
        spread = 50 * np.sqrt(max(0.5, np.mean(points != loops.DRAW)))
        unmirrored = 1 - sample.appearances / (2 * len(points))
        error = spread * np.sqrt(unmirrored / np.maximum(1, sample.appearances))
        margin = np.minimum(errors * error, _MOST_OF_THE_BAND * (goals.high - goals.low))
        margin = np.minimum(margin, min(50 - goals.low, goals.high - 50) / 2)
        if draws is not None:
            draws -= errors * np.sqrt(draws * (100 - draws) / len(points))
        draws, share = (np.inf if cap is None else cap for cap in (draws, share))
        return Aim(
            goals, goals.low + margin, goals.high - margin, draws, share, goals.min_worth or 0
        )

    def _improve(self, patience: int, *, thrifty: bool) -> None:
        """Meet the goals and then, if `thrifty`, meet them with an edit less, again and again."""
        origin, stale = self.best, 0
        while stale < patience and self._most_edits() >= (0 if thrifty else np.inf):
            best, before = self.best, self._rank(origin)
            deep = bool(self._aim.misses(best.figures)[2]) or (
                stale > 0 and self._rank(best).misses_any
            )
            variants = variants_of(self._bench, origin, self._aim, self._movable, deep=deep)
            aim = self._aim.pressed(stale if self._rank(best).misses_any else 0)
            planner = Planner(self._bench, variants, aim, self._rng)
            nearest = self._follow(planner, origin)
            is_nearer = self._rank(nearest) < before._replace(cost=before.cost - _PROGRESS)
            has_saved = self.best is not best and not self._rank(self.best).misses_any
            stale = 0 if has_saved or (is_nearer and nearest is self.best) else stale + 1
            origin = nearest

    def _most_edits(self) -> float:
        """Return how many edits a better patch may have."""
        best = self._rank(self.best)
        return np.inf if best.misses_any else best.cost - 1

    def _follow(self, planner: Planner, origin: Trial) -> Trial:
        """Try plans until several in a row bring nothing, and return the trial to go on from.

        That is the best one or, once the goals are met, the nearest miss with an edit less.
        """
        here, nearest, failures, tried = origin, origin, 0, {origin.minicons}
        while failures < (_FAILURES if nearest is origin else _MENDS):
            most, failures = self._most_edits(), failures + 1
            minicons, forecast = planner.plan(here, most)
            if minicons in tried or self._bench.edits(minicons) > most:
                here = nearest
                continue
            tried.add(minicons)
            here = self._measured(minicons, self._aim.split(forecast)[2])
            is_first = self._bench.edits(nearest.minicons) > most
            is_nearer = most < np.inf and (is_first or self._is_better(here, nearest))
            if here is self.best or is_nearer:
                nearest, failures = here, 0
            elif failures % _MENDS == 0:
                here = nearest
        return nearest

    def _drop_needless_edits(self) -> None:
        """Undo each edit in turn, and leave it undone if the patch is no worse."""
        for place, old in enumerate(self._bench.lineups.choices):
            for dial in self._movable[place]:
                minicons = list(self.best.minicons)
                if dial.read(minicons[place]) != dial.read(old):
                    minicons[place] = dial.written(minicons[place], dial.read(old))
                    self._measured(tuple(minicons), self._aim.split(self.best.figures)[2])

    def _measured(self, minicons: tuple[Minicon, ...], standings: Floats) -> Trial:
        """Measure a candidate for as long as it may be the best, and keep it if it is.

        Its `standings` are those that were forecast, unless it gets as far as best play.
        """
        self._watch()
        trial = self._bench.tried(minicons, self.best, rough=True)
        if self._rank(trial, averages_alone=True).cost < self._rank(self.best).cost + _ROUGHLY:
            trial = self._bench.tried(minicons, self.best, rough=False)
            if self._rank(trial, averages_alone=True) < self._rank(self.best):
                trial = self._in_best_play(trial)
                self.best = trial if self._is_better(trial, self.best) else self.best
                return trial
        return trial._replace(figures=np.hstack([trial.figures[: -len(standings)], standings]))

    def _is_better(self, trial: Trial, other: Trial) -> bool:
        return self._rank(trial) < self._rank(other)

    def _in_best_play(self, trial: Trial) -> Trial:
        if not self._aim.needs_best_play:
            return trial
        return self._bench.in_best_play(trial, with_reserves=self._aim.worth > 0)

    def _rank(self, trial: Trial, *, averages_alone: bool = False) -> _Rank:
        band, draws, best_play = map(float, self._aim.misses(trial.figures))
        missed = band + draws + (0 if averages_alone else best_play)
        is_stalemate = self._aim.split(trial.figures)[1].item() > self._stalemate
        return _Rank(is_stalemate, band > 0, missed > 0, missed + self._bench.edits(trial.minicons))
