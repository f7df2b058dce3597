"""How far a roster's figures are from the goals, counted in edits that closing the gap is worth.

The figures are one row of percents: each minicon's score, then the draws, then each minicon's
standing in best play. A standing is its share, or below 0 if it is too weak to have one.
"""

from typing import NamedTuple

import numpy as np

from minicon_sim.analysis.metagame.shares import Floats
from minicon_sim.analysis.tuning.goals import Goals

# About how many points of share a minicon gains when its lineups score a point more in best play.
SHARE_A_POINT = 4.0
# Any miss costs more than the edit that would mend it, and a wider one more still.
_A_MISS = 2.0
_A_POINT_OF_SCORE = 4.0
_A_POINT_OF_DRAWS = 2.0
_A_POINT_OF_SHARE = 0.5
# A goal that was not asked for may be far out of reach, so coming nearer is worth fewer edits.
_UNASKED = 0.2
# Below their ceiling, draws only decide between patches that are otherwise alike.
_A_POINT_OF_FREE_DRAWS = 0.02
_LEAST_SHARE = 0.05
_PRESSED_SHARE = 2.0
# A forecast is rough, so a figure that is forecast this near to its goal costs part of an edit.
_CLOSE = 0.15
_CLOSE_SCORE, _CLOSE_DRAWS, _CLOSE_SHARE = 0.1, 0.5, 4.0


class Aim(NamedTuple):
    """The `goals`, drawn in by what the sample may be wrong by. The band is for each minicon."""

    goals: Goals
    lows: Floats
    highs: Floats
    draws: float
    share: float
    worth: int
    urgency: int = 1

    def pressed(self, times: int) -> "Aim":
        """Return the aim for plans that have fallen short so many times: further in, and dearer."""
        share = self.share - _PRESSED_SHARE * times if self.share < 100 else self.share
        return self._replace(share=share, urgency=1 + times)

    @property
    def needs_best_play(self) -> bool:
        """Whether any goal is about best play."""
        return self.share < 100 or self.worth > 0

    def split(self, figures: Floats) -> tuple[Floats, Floats, Floats]:
        """Return the scores, the draws and the standings of one row of figures, or of many."""
        count = len(self.lows)
        return figures[..., :count], figures[..., count : count + 1], figures[..., count + 1 :]

    def misses(self, figures: Floats) -> tuple[Floats, Floats, Floats]:
        """Return what the band, the draws and best play miss by. Each is 0 if they are met."""
        band, draws, best_play = map(_priced, self._past(figures), self._prices())
        return band, draws, best_play

    def forecast_cost(self, figures: Floats) -> Floats:
        """Return the misses together, with a little more for each figure that is near to one."""
        cost: Floats = _A_POINT_OF_FREE_DRAWS * self.split(figures)[1][..., 0]
        width = self.highs - self.lows
        closes: list[Floats | float] = [_CLOSE_SCORE * width, _CLOSE_DRAWS, _CLOSE_SHARE]
        for past, price, close in zip(self._past(figures), self._prices(), closes, strict=True):
            cost = cost + _priced(past, price) + _CLOSE * np.clip(past / close + 1, 0, 1).sum(-1)
        return self.urgency * cost

    def _prices(self) -> tuple[float, float, float]:
        """Return what a point costs past the band, past the draws and in best play."""
        asks_best_play = self.goals.max_share is not None or self.goals.min_worth is not None
        return (
            _A_POINT_OF_SCORE,
            _A_POINT_OF_DRAWS * (_UNASKED if self.goals.max_draws is None else 1),
            _A_POINT_OF_SHARE * (1 if asks_best_play else _UNASKED),
        )

    def _past(self, figures: Floats) -> tuple[Floats, Floats, Floats]:
        """Return how far each figure is past its goal, which is below 0 while it meets it."""
        scores, draws, standings = self.split(figures)
        capped = list(self.goals.contenders.places) if self.share < 100 else []
        best_play = [standings[..., capped] - self.share]
        if self.worth:
            best_play.append(_LEAST_SHARE - np.sort(standings)[..., -self.worth :])
        outside = np.maximum(self.lows - scores, scores - self.highs)
        return outside, draws - self.draws, np.concatenate(best_play, axis=-1)


def _priced(past: Floats, price: float) -> Floats:
    return np.asarray(np.where(past > 1e-9, _A_MISS + price * past, 0).sum(axis=-1))
