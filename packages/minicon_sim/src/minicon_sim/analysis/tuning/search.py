"""Proposing a patch that brings every score within a band."""

import math
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from typing import Any

import attrs

from gamerules import GameRulesError, Rng
from gamerules.plumbing.extras import needs_extra
from gamerules.plumbing.validators import Bounded
from gamerules.rng import new_seed
from minicon_sim.analysis.balancing.study import balance, compare
from minicon_sim.analysis.lineup_rules import LineupRule
from minicon_sim.analysis.tuning.levers import Dial, Lever, Stat, dials_of
from minicon_sim.analysis.tuning.patch import Edit, Patch
from minicon_sim.engines.running import Progress, Runner
from minicon_sim.files.rosters import builtin_roster
from minicon_sim.limits import MAX_MATCHES
from minicon_sim.model.match import DEFAULT_SETTINGS, Settings
from minicon_sim.model.minicons import Minicon
from minicon_sim.model.roster import Roster

# The share of the matches that each round of tuning plays: rough at first, then in full.
_ROUNDS = (1 / 8,) * 8 + (1 / 4,) * 4 + (1,) * 16
# How far a stat is moved, each way, to learn what it is worth. Perk values matter far less.
_PROBES = {Stat.HEALTH: 0.08, Stat.ATTACK: 0.08, Stat.PERKS: 0.4}
# The points for a change of 100% below which a probe saw only noise.
_LEAST_WORTH = 1.0
# What a change of 100% in health or attack is taken to be worth when the probe saw nothing.
_USUAL_WORTH = 50.0
# Tuning aims this many standard errors inside the band, so that it holds on other seeds.
_MARGIN = 3.5
_SCORE = Bounded(0, 100, whole=False)

_Scores = Callable[[list[Minicon], float], list[float]]


def tune(
    roster: Roster | None = None,
    *,
    band: float | tuple[float, float] = 1,
    levers: Iterable[Lever | Stat | str] = (Stat.HEALTH,),
    keep: str | Iterable[str] = (),
    matches: int | None = None,
    seed: int | None = None,
    size: int = 5,
    rules: LineupRule | None = None,
    levels: int | Iterable[int] = 1,
    settings: Settings = DEFAULT_SETTINGS,
    executor: Executor | None = None,
    chunk_size: int | None = None,
    progress: Progress | None = None,
) -> Patch:
    """Propose a small patch after which every minicon scores within the band, as in `balance`.

    The band is two scores, or how far from 50 one may be. Only the `levers` move, and never for
    the minicons in `keep`. A minicon moves only as far as the band's edge, by the stat that takes
    the least change in percent; no smaller patch is ruled out. `matches` is the size of each
    study, and follows the band unless it is set. It needs the extra `fast`.
    """
    roster = roster or builtin_roster()
    low, high = _ends(band)
    dials = dials_of(_levers(levers))
    kept = {minicon.name for minicon in roster.lineup(keep)}
    if matches is None:
        # Enough for a margin of about a third of the band.
        matches = round(min(max(1.2e5 * len(roster) / (high - low) ** 2, 2e4), 2e6) / 1e4) * 10_000
    Bounded(1, limit=MAX_MATCHES).check("matches", matches)
    with needs_extra("gamerules-minicon-sim", "fast", "tuning"):
        from minicon_sim.analysis.tuning.strongest import strongest

    seed = new_seed() if seed is None else seed
    levels = levels if isinstance(levels, int) else tuple(levels)
    study: dict[str, Any] = {"size": size, "rules": rules, "levels": levels, "settings": settings}
    running: dict[str, Any] = {"executor": executor, "chunk_size": chunk_size}
    total, studies = 2 * len(dials) + len(_ROUNDS) + 1, 0

    def scores(minicons: list[Minicon], share: float) -> list[float]:
        nonlocal studies
        count = math.ceil(matches * share)
        report = balance(Roster(minicons), matches=count, seed=seed, **study, **running)
        studies += 1
        if progress is not None:
            progress(min(studies, total), total)
        return [each.score.estimate for each in report.minicons]

    # A score's standard error, which for 5 of 20 minicons is 50 over the root of the matches.
    error = 25 * math.sqrt(len(roster) / size / matches)
    margin = min(_MARGIN * error, 0.4 * (high - low))
    minicons = list(roster)
    worths = _worths(minicons, dials, kept, scores, Rng(seed))
    tuned = Roster(_tuned(minicons, worths, (low + margin, high - margin), margin / 3, scores))

    other_seed = Rng(seed).child("check").below(10**9)
    comparison = compare(roster, tuned, matches=matches, seed=other_seed, **study, **running)
    runner = Runner(executor, chunk_size, fast=True)
    before, after = (strongest(each, other_seed, runner, **study) for each in (roster, tuned))
    edits = tuple(
        Edit(old.name, dial.name(old), dial.read(old), dial.read(new))
        for old, new in zip(roster, tuned, strict=True)
        for dial in dials
        if dial.read(old) != dial.read(new)
    )
    return Patch(edits, (low, high), seed, comparison, before, after)


def _ends(band: float | tuple[float, float]) -> tuple[float, float]:
    if not isinstance(band, tuple | list):
        Bounded(0, 50, whole=False).check("the band", band)
        band = 50 - band, 50 + band
    for end in band:
        _SCORE.check("an end of the band", end)
    if len(band) != 2 or not band[0] < 50 < band[1]:
        raise GameRulesError("scores average 50, so the band must reach from below 50 to above it")
    return float(band[0]), float(band[1])


def _levers(given: Iterable[Lever | Stat | str]) -> list[Lever]:
    items = [given] if isinstance(given, str) else given
    levers = [each if isinstance(each, Lever) else Lever(each) for each in items]
    if not levers or len({lever.stat for lever in levers}) < len(levers):
        raise GameRulesError("tuning needs at least one stat, and each only once")
    return levers


def _worths(
    minicons: list[Minicon], dials: list[Dial], kept: set[str], scores: _Scores, rng: Rng
) -> list[dict[Dial, float]]:
    """Return each minicon's useful dials, best first, with the points that a unit of each adds.

    All minicons are probed at once, half of them each way, so that their effects on others cancel.
    """
    found: list[dict[Dial, float]] = [{} for _ in minicons]
    for dial in dials:
        signs = rng.sample([(-1) ** place for place in range(len(minicons))], len(minicons))
        probes = [
            [_probed(each, dial, sign * way) for each, sign in zip(minicons, signs, strict=True)]
            for way in (1, -1)
        ]
        ones, others = (scores(probe, _ROUNDS[0]) for probe in probes)
        for place, minicon in enumerate(minicons):
            moved = dial.read(probes[0][place]) - dial.read(probes[1][place])
            worth = (ones[place] - others[place]) / moved if moved else 0
            if minicon.name not in kept and worth * dial.read(minicon) >= _LEAST_WORTH:
                found[place][dial] = worth
    # A probe can fall between two jumps of a score, but enough health or attack always tells.
    for minicon, worths in zip(minicons, found, strict=True):
        if not worths and minicon.name not in kept:
            blunt = (dial for dial in dials if dial.lever.stat is not Stat.PERKS)
            worths |= {dial: _USUAL_WORTH / dial.read(minicon) for dial in blunt}
    return [
        dict(sorted(worths.items(), key=lambda item: -item[1] * item[0].read(minicon)))
        for minicon, worths in zip(minicons, found, strict=True)
    ]


def _probed(minicon: Minicon, dial: Dial, sign: int) -> Minicon:
    value = dial.read(minicon)
    change = sign * math.ceil(value * _PROBES[dial.lever.stat])
    return dial.written(minicon, max(1, value + change)) if value else minicon


@attrs.define
class _Push:
    """The points that tuning adds to one minicon's score, and the dials that it uses."""

    worths: dict[Dial, float]
    points: float = 0
    _pace: float = 1
    _last_move: float = 0
    _last_score: float = 0

    def follow(self, score: float, aim: tuple[float, float], slack: float) -> None:
        """Move so that the score lands on the aim's nearer edge, or back to no change at all."""
        unpushed = score - self.points
        move = min(max(unpushed, aim[0]), aim[1]) - score
        # Scores jump where one strike more or less kills, so an overshoot halves the pace.
        overshot = move * self._last_move < 0
        # Between two jumps they hardly move, and the pace doubles.
        stuck = abs(score - self._last_score) < abs(self._last_move) / 3 and abs(move) > slack
        if overshot:
            self._pace /= 2
        else:
            self._pace = min(4, self._pace * 2) if stuck else min(1, self._pace * 1.3)
        self.points += self._pace * move
        self._last_move, self._last_score = move, score
        if aim[0] <= unpushed <= aim[1] and abs(self.points) < slack:
            self.points = 0


def _tuned(
    minicons: list[Minicon],
    worths: list[dict[Dial, float]],
    aim: tuple[float, float],
    slack: float,
    scores: _Scores,
) -> list[Minicon]:
    """Return the first patch that meets the aim in a full round, or else the nearest to it."""

    def missed_by(score: float) -> float:
        return max(0, aim[0] - slack - score, score - aim[1] - slack)

    pushes = list(map(_Push, worths))
    tried: list[tuple[float, list[Minicon]]] = []
    untuned: list[float] = []
    for share in _ROUNDS:
        patched = list(map(_pushed, minicons, pushes))
        measured = scores(patched, share)
        untuned = untuned or measured
        if share == 1:
            tried.append((sum(map(missed_by, measured)), patched))
            if not tried[-1][0]:
                break
        for push, score in zip(pushes, measured, strict=True):
            # Near the end, those that fit hold still, or the rest would chase a moving aim.
            if share < 1 or missed_by(score):
                push.follow(score, aim, slack)
    missed, patched = min(tried, key=lambda each: each[0])

    # A minicon that fitted at first was moved only for the others' sake, perhaps needlessly.
    for place, minicon in enumerate(minicons):
        if patched[place] != minicon and not missed_by(untuned[place]):
            undone = [*patched[:place], minicon, *patched[place + 1 :]]
            if (without := sum(map(missed_by, scores(undone, 1)))) <= missed:
                missed, patched = without, undone
    return patched


def _pushed(minicon: Minicon, push: _Push) -> Minicon:
    """Return the minicon changed by about the push's points, using up its best dial first."""
    points = push.points
    for dial, worth in push.worths.items():
        base = dial.read(minicon)
        value = dial.allowed(base, points / worth)
        minicon = dial.written(minicon, value)
        points -= (value - base) * worth
        if abs(points) <= worth * min(dial.lever.step, max(1, base // 100)):
            break
    return minicon
