"""Choosing a variant of each minicon, on the forecast that their effects add up."""

import numpy as np

from gamerules import Rng
from minicon_sim.analysis.metagame.replies import Ints
from minicon_sim.analysis.metagame.shares import Floats
from minicon_sim.analysis.tuning.aim import Aim
from minicon_sim.analysis.tuning.levers import edits_between
from minicon_sim.analysis.tuning.trials import Bench, Trial
from minicon_sim.analysis.tuning.variants import Variant
from minicon_sim.model.minicons import Minicon

# In edits: doubling a number, and moving a minicon from where it was measured.
_A_DOUBLING = 0.5
_A_MOVE = 0.08
_AN_EDIT_TOO_MANY = 10
# A little chance in each variant's price, so that a plan which failed is not made again.
_CHANCE = 0.15


class Planner:
    """Makes plans from the variants of each minicon."""

    def __init__(self, bench: Bench, variants: list[list[Variant]], aim: Aim, rng: Rng) -> None:
        self._budget, self._aim, self._rng = bench.budget, aim, rng
        unchanged = bench.lineups.choices
        self._minicons = [each.minicon for own in variants for each in own]
        self._numbers = {minicon: number for number, minicon in enumerate(self._minicons)}
        self._effects = np.array([each.effect for own in variants for each in own])
        self._places = np.repeat(np.arange(len(variants)), list(map(len, variants)))
        self._unchanged = self._choice(unchanged)
        owners = (unchanged[place] for place in self._places)
        edits = list(map(edits_between, owners, self._minicons))
        self._edits = np.array(list(map(len, edits)))
        sizes = [sum(abs(each.after / each.before - 1) for each in own) for own in edits]
        self._prices = self._edits + _A_DOUBLING * np.array(sizes)

    def plan(self, trial: Trial, most: float) -> tuple[tuple[Minicon, ...], Floats]:
        """Return the cheapest patch found from a trial on, with at `most` so many edits if it can.

        Its forecast figures come with it.
        """
        start = self._choice(trial.minicons)
        prices = self._prices + [_A_MOVE + _CHANCE * self._rng.random() for _ in self._prices]
        prices[start] = self._prices[start]
        offset = trial.figures - self._effects[start].sum(axis=0)
        cost, choice = self._descend(start, offset, prices, most)
        # No single step leads from one set of edited minicons to another, so try each without one.
        for place in self._rng.sample(range(len(start)), len(start)):
            if choice[place] != self._unchanged[place]:
                without, barred = choice.copy(), prices.copy()
                without[place] = self._unchanged[place]
                barred[self._places == place] = np.inf
                barred[without[place]] = prices[without[place]]
                other = self._descend(without, offset, barred, most)
                cost, choice = other if other[0] < cost else (cost, choice)
        figures = offset + self._effects[choice].sum(axis=0)
        return tuple(self._minicons[number] for number in choice), figures

    def _choice(self, minicons: tuple[Minicon, ...]) -> Ints:
        return np.array([self._numbers[each] for each in minicons])

    def _descend(
        self, choice: Ints, offset: Floats, prices: Floats, most: float
    ) -> tuple[float, Ints]:
        """Swap in the variant that lowers the cost most, until none does."""
        choice = choice.copy()
        while True:
            self._budget.spend(0)
            replaced = choice[self._places]
            figures = offset + self._effects[choice].sum(axis=0)
            costs = self._aim.forecast_cost(figures + self._effects - self._effects[replaced])
            costs += prices[choice].sum() + prices - prices[replaced]
            edits = self._edits[choice].sum() + self._edits - self._edits[replaced]
            costs += _AN_EDIT_TOO_MANY * np.maximum(0, edits - most)
            best, now = int(costs.argmin()), float(costs[choice[0]])
            if costs[best] > now - 1e-6:
                return now, choice
            choice[self._places[best]] = best
