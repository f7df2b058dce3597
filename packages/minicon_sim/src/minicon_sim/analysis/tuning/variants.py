"""The ways to change each minicon, and what each would do to every figure.

Scores jump where a minicon survives one more strike, so nothing is assumed of a number's worth:
its range is halved again and again wherever the minicon's own score is near the band.
"""

import functools
from typing import NamedTuple

import attrs
import numpy as np

from gamerules.plumbing.chunks import spans
from minicon_sim.analysis import loops
from minicon_sim.analysis.balancing.sample import Numbers, Points, points_in
from minicon_sim.analysis.metagame.shares import Floats, members
from minicon_sim.analysis.tuning.aim import SHARE_A_POINT, Aim
from minicon_sim.analysis.tuning.levers import Dial, edits_between
from minicon_sim.analysis.tuning.trials import Bench, Play, Trial
from minicon_sim.engines.interface import Table
from minicon_sim.model.minicons import Minicon

# A variant plays this many of its minicon's matches over the square of the band's width.
_MATCHES = 40_000
_FEWEST_MATCHES, _MOST_MATCHES = 1_500, 8_000
# One whose first few matches put it this many points past the band, or the wrong way, stops there.
_GLANCE, _FAR_OFF = 400, 5
# Values are told apart until their scores differ by this part of the band, or they themselves
# by this part of their size.
_SCORE_GRAIN = 0.25
_VALUE_GRAIN = 0.006
# Best play is forecast from so many of the heaviest lineups of each mix.
_HEAVIEST = 50
_PROBES_IN_MEMORY = 24


class Variant(NamedTuple):
    """A minicon with some numbers changed, and what that adds to a trial's figures."""

    minicon: Minicon
    effect: Floats


class _Matches(NamedTuple):
    """Matches, and what one more point for the attacker in each adds to each figure.

    In the column of the draws stands what one more draw adds.
    """

    picks: Numbers
    worths: Floats


class _Probe(NamedTuple):
    """One minicon to vary. A line is a form of it, with a dial to turn through some values."""

    table: Table
    levels: tuple[int, ...]
    place: int
    forms: tuple[Minicon, ...]
    lines: list[tuple[Minicon, Dial, range]]
    matches: _Matches
    # The ends of the band, less the minicon's score.
    wanted: tuple[float, float]


def variants_of(
    bench: Bench, trial: Trial, aim: Aim, movable: list[dict[Dial, range]], *, deep: bool
) -> list[list[Variant]]:
    """Return each minicon's variants, beginning with the trial's own and the unchanged one.

    A variant changes one number of the unchanged minicon or, if `deep`, one of the trial's.
    """
    table, levels = bench.table(trial.minicons), bench.sample.pairings.levels
    contest = _contest(bench, trial.play) if trial.play and aim.needs_best_play else None

    def probe(place: int) -> _Probe:
        old, now = bench.lineups.choices[place], trial.minicons[place]
        anchors = dict.fromkeys([old, now if deep or len(edits_between(old, now)) > 1 else old])
        lines = [(anchor, *each) for anchor in anchors for each in movable[place].items()]
        matches = _averages(bench, place, float(aim.highs[place] - aim.lows[place]))
        if contest is not None:
            own = (contest.picks % len(movable) == place).any(axis=1)
            parts = zip(matches, contest, strict=True)
            matches = _Matches(*(np.vstack([one, other[own]]) for one, other in parts))
        wanted = aim.lows[place] - trial.figures[place], aim.highs[place] - trial.figures[place]
        return _Probe(table, levels, place, (now, old), lines, matches, wanted)

    found = []
    for places in spans(len(movable), _PROBES_IN_MEMORY):
        for variants in bench.runner.run(_explore, map(probe, places)):
            bench.budget.spend(0)
            found.append(variants)
    return found


def _averages(bench: Bench, place: int, width: float) -> _Matches:
    """Return the first of a minicon's matches in the sample, to stand for them all."""
    sample, size, count = bench.sample, bench.lineups.size, len(bench.lineups.choices)
    its = sample.fielding([place])
    numbers = its[: int(np.clip(_MATCHES / width**2, _FEWEST_MATCHES, _MOST_MATCHES))]
    fielded = sample.minicons[numbers]
    leads = (members(fielded[:, :size], count) - members(fielded[:, size:], count)).T
    worths = np.zeros((len(numbers), 2 * count + 1))
    worths[:, :count] = 50 * leads / np.maximum(1, sample.appearances)
    worths[:, count] = 100 / len(sample.picks)
    return _Matches(sample.picks[numbers], worths * len(its) / max(1, len(numbers)))


def _contest(bench: Bench, play: Play) -> _Matches:
    """Return the lineups of best play against the defence.

    A minicon's standing is taken to follow the score of the lineups that field it.
    """
    count, defence, attack = len(bench.lineups.choices), *play.solution[:2]
    rows = np.vstack([attack.lineups[:_HEAVIEST], play.reserves])
    # A reserve speaks only for a minicon that has no lineup of weight.
    weights = np.concatenate([attack.weights[:_HEAVIEST], np.ones(len(play.reserves))])
    own = members(rows, count) * weights
    own /= np.maximum(1, own.sum(axis=1, keepdims=True))
    columns, met = defence.lineups[:_HEAVIEST], defence.weights[:_HEAVIEST]
    picks = np.hstack([np.repeat(rows, len(columns), axis=0), np.tile(columns, (len(rows), 1))])
    worths = np.zeros((len(picks), 2 * count + 1))
    worths[:, count + 1 :] = 50 * SHARE_A_POINT * np.kron(own, met / met.sum()).T
    return _Matches(picks + count * (len(bench.sample.pairings.levels) - 1), worths)


def _explore(fast: bool, probe: _Probe) -> list[Variant]:
    (picks, worths), count = probe.matches, len(probe.table.minicons) // len(probe.levels)

    def points(minicon: Minicon, rows: slice) -> Points:
        minicons = list(probe.table.minicons)
        minicons[probe.place :: count] = map(minicon.at_level, probe.levels)
        return points_in(attrs.evolve(probe.table, minicons=tuple(minicons)), fast, picks[rows])

    before, effects = points(probe.forms[0], slice(None)), {}
    (low, high), own = probe.wanted, worths[:, probe.place]
    glance = slice(_GLANCE if len(picks) > 2 * _GLANCE else None)
    scale = np.abs(own).sum() / (np.abs(own[glance]).sum() or 1)

    @functools.cache
    def gain(minicon: Minicon) -> float:
        """Return what a variant adds to its own score, and note its effect if it may be of use."""
        after = points(minicon, glance)
        rough = float(scale * (after - before[glance]) @ own[glance])
        is_of_use = min(0, low) - _FAR_OFF < rough < max(0, high) + _FAR_OFF
        if not is_of_use and minicon not in probe.forms:
            return rough
        if len(after) < len(picks):
            after = np.concatenate([after, points(minicon, slice(len(after), None))])
        drawn = (after == loops.DRAW).astype(float) - (before == loops.DRAW)
        effects[minicon] = (after - before) @ worths
        effects[minicon][count] = drawn @ worths[:, count]
        return float(effects[minicon][probe.place])

    gain(probe.forms[0])
    gain(probe.forms[1])
    for anchor, dial, values in probe.lines:
        turned = functools.cache(functools.partial(dial.written, anchor))
        known = {0, len(values) - 1, *(values.index(dial.read(form)) for form in probe.forms)}
        gaps = list(zip(sorted(known), sorted(known)[1:], strict=False))
        while gaps:
            left, right = gaps.pop()
            least, most = sorted(gain(turned(values[end])) for end in (left, right))
            is_near = least < high + (high - low) / 3 and most > low - (high - low) / 3
            is_coarse = most - least > _SCORE_GRAIN * (high - low) or right - left > len(values) / 3
            has_room = right - left > max(1, _VALUE_GRAIN * values[right] / values.step)
            if is_near and is_coarse and has_room:
                gaps += (left, (left + right) // 2), ((left + right) // 2, right)
    return [Variant(*each) for each in effects.items()]
