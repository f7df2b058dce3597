"""Measuring a roster, or the difference between two, on random pairings."""

import functools
import math
from collections.abc import Iterable
from concurrent.futures import Executor
from typing import NamedTuple

import attrs

from gamerules import GameRulesError, Interval
from gamerules.intervals import share_interval
from gamerules.plumbing.chunks import spans
from gamerules.plumbing.validators import Bounded
from gamerules.rng import new_seed
from minicon_sim.analysis import loops
from minicon_sim.analysis.balancing.comparison import Comparison
from minicon_sim.analysis.balancing.pairings import Pairings
from minicon_sim.analysis.balancing.report import BalanceReport, Standing
from minicon_sim.analysis.balancing.tallies import (
    NOTHING,
    Categories,
    Tally,
    appearances,
    around,
    count,
    mean_points,
    tally,
)
from minicon_sim.analysis.lineup_rules import LineupRule
from minicon_sim.analysis.lineups import Lineups
from minicon_sim.analysis.verdicts import attackers_points
from minicon_sim.engines.interface import Engine, Ints, Table
from minicon_sim.engines.running import Progress, Runner, engine_for
from minicon_sim.files.rosters import builtin_roster
from minicon_sim.limits import MAX_MATCHES
from minicon_sim.model.match import Settings
from minicon_sim.model.roster import Roster

# Every tenth match is played again with priority reversed. Pairs need far fewer matches.
_PRIORITY_STEP = 10


def balance(
    roster: Roster | None = None,
    *,
    matches: int = 100_000,
    seed: int | None = None,
    size: int | None = None,
    rules: LineupRule | None = None,
    levels: int | Iterable[int] = 1,
    settings: Settings | None = None,
    executor: Executor | None = None,
    chunk_size: int | None = None,
    progress: Progress | None = None,
    fast: bool = True,
) -> BalanceReport:
    """Score each minicon over random matches of `size` different minicons a side.

    The two lineups are drawn independently from those that meet the `rules` and the budget, and
    trophies are equal. Each minicon that is fielded has one of the `levels`, drawn for it alone.
    """
    roster, runner = roster or builtin_roster(), Runner(executor, chunk_size, fast)
    pairings = Pairings.of(Lineups(roster, size, rules), seed, levels)
    [report], _ = _study(
        [(roster, settings or roster.settings)], pairings, matches, runner, progress
    )
    return report


def compare(
    before: Roster,
    after: Roster,
    *,
    matches: int = 100_000,
    seed: int | None = None,
    size: int | None = None,
    rules: LineupRule | None = None,
    levels: int | Iterable[int] = 1,
    settings: Settings | None = None,
    settings_after: Settings | None = None,
    executor: Executor | None = None,
    chunk_size: int | None = None,
    progress: Progress | None = None,
    fast: bool = True,
) -> Comparison:
    """Measure two rosters, or one under `settings` and `settings_after`, as `balance` does.

    Where both allow the same lineups they play the same pairings, so that small changes stand
    out. Minicons are then paired by name, and those left over in the order of the rosters.
    """
    seed, runner = new_seed() if seed is None else seed, Runner(executor, chunk_size, fast)
    levels = levels if isinstance(levels, int) else tuple(levels)
    after = _in_order_of(before, after) if len(before) == len(after) else after
    games = [
        (before, settings or before.settings),
        (after, settings_after or settings or after.settings),
    ]
    if size is None and before.size != after.size:
        raise GameRulesError(
            f"one game has {before.size} a side and the other {after.size}, so give the size"
        )
    pairings = [
        Pairings.of(Lineups(each, size, rules, elsewhere=other), seed, levels)
        for each, other in ((before, after), (after, before))
    ]
    if pairings[0] == pairings[1]:
        return compare_on(pairings[0], games, matches, runner, progress)
    old, new = (
        _study([game], each, matches, runner, progress)[0][0]
        for game, each in zip(games, pairings, strict=True)
    )
    shared = (minicon.name for minicon in before if minicon.name in after)
    gains = tuple(_difference(old[name].score, new[name].score) for name in shared)
    return Comparison(old, new, gains, paired=False)


def compare_on(
    pairings: Pairings,
    games: list[tuple[Roster, Settings]],
    matches: int,
    runner: Runner,
    progress: Progress | None = None,
) -> Comparison:
    """Return the comparison of two games on the first matches of the same pairings."""
    (old, new), changes = _study(games, pairings, matches, runner, progress)
    return Comparison(old, new, changes)


def _in_order_of(before: Roster, after: Roster) -> Roster:
    newcomers = (minicon for minicon in after if minicon.name not in before)
    minicons = [after[old.name] if old.name in after else next(newcomers) for old in before]
    return attrs.evolve(after, minicons=minicons)


def _difference(old: Interval, new: Interval) -> Interval:
    """Return the change between two independent estimates."""
    change = new.estimate - old.estimate
    below = math.hypot(new.estimate - new.low, old.high - old.estimate)
    above = math.hypot(new.high - new.estimate, old.estimate - old.low)
    return Interval(change, change - below, change + above)


class _Study(NamedTuple):
    """One roster, or two of one length, each with its table."""

    rosters: list[Roster]
    tables: list[Table]
    pairings: Pairings
    matches: int

    def known(self, figure: Interval) -> Interval:
        """Return a figure, without its interval if every pairing was played."""
        return Interval(*[figure.estimate] * 3) if self.pairings.every else figure


class _Totals(NamedTuple):
    """One roster's scores, the attacker's points, and what priority added to them (plus 2)."""

    scores: Tally
    results: Tally
    priority: Tally


def _study(
    games: list[tuple[Roster, Settings]],
    pairings: Pairings,
    matches: int,
    runner: Runner,
    progress: Progress | None,
) -> tuple[list[BalanceReport], tuple[Interval, ...]]:
    """Return each game's report and, for two, each minicon's gain."""
    Bounded(1, limit=MAX_MATCHES).check("matches", matches)
    rosters, tables = [roster for roster, _ in games], [pairings.table(*game) for game in games]
    study = _Study(rosters, tables, pairings, matches)
    totals = _run(study, runner, runner.prepare(*tables), progress)
    reports = [_report(*game, study, each) for game, each in zip(games, totals, strict=False)]
    categories = _categories(rosters[0], pairings.size)
    gains = (
        study.known(mean_points(change.scores, categories.of_minicon(index), -100.0))
        for change in totals[len(games) :]
        for index in range(len(rosters[0]))
    )
    return reports, tuple(gains)


def _run(
    study: _Study, runner: Runner, chunk_size: int, progress: Progress | None
) -> list[_Totals]:
    totals: list[_Totals] = []
    for parts in runner.run(
        functools.partial(_play_chunk, study), spans(study.matches, chunk_size)
    ):
        totals = [
            _Totals(*map(Tally.merge, a, b)) for a, b in zip(totals, parts, strict=False)
        ] or parts
        if progress is not None:
            progress(sum(totals[0].results.sums), study.matches)
    return totals


def _play_chunk(study: _Study, fast: bool, numbers: range) -> list[_Totals]:
    """Return totals for each roster. After two come the scores of their difference."""
    engine, size = engine_for(fast), study.pairings.size
    replayed = numbers[-numbers.start % _PRIORITY_STEP :: _PRIORITY_STEP]
    fielded, picks = study.pairings.draw(engine, numbers)
    replayed_picks = study.pairings.draw(engine, replayed).picks
    parts, all_points = [], []
    for roster, table in zip(study.rosters, study.tables, strict=True):
        categories = _categories(roster, size)
        points = _points(engine, table, picks)
        without = _points(engine, attrs.evolve(table, attacker_first=False), replayed_picks)
        gains = _less(engine, points[replayed.start - numbers.start :: _PRIORITY_STEP], without, 2)
        scores = tally(engine, categories, fielded, points, loops.WIN, numbers)
        parts.append(
            _Totals(scores, count(engine, points, 3, numbers), count(engine, gains, 5, replayed))
        )
        all_points.append(points)
    if len(parts) == 2:
        changes = _less(engine, all_points[1], all_points[0], 0)
        scores = tally(engine, categories, fielded, changes, 0, numbers)
        parts.append(_Totals(scores, NOTHING, NOTHING))
    return parts


def _points(engine: Engine, table: Table, picks: Ints) -> Ints:
    return attackers_points(engine, engine.play(table, picks))


def _categories(roster: Roster, size: int) -> Categories:
    fielded = {minicon.type for minicon in roster}
    types = tuple(kind for kind in roster.settings.chart if kind in fielded)
    return Categories(roster.minicons, size, types)


def _less(engine: Engine, points: Ints, others: Ints, offset: int) -> Ints:
    pairs = zip(engine.to_list(points), engine.to_list(others), strict=True)
    return engine.ints([one - other + offset for one, other in pairs])


def _report(roster: Roster, settings: Settings, study: _Study, totals: _Totals) -> BalanceReport:
    size = study.pairings.size
    categories, (scores, results, gains) = _categories(roster, size), totals

    def standing(name: str, category: int, slots: Iterable[Standing] = ()) -> Standing:
        examples = tuple(scores.example(category * 3 + points) for points in range(3))
        score = study.known(mean_points(scores, category, 0.0))
        return Standing(name, score, appearances(scores, category), tuple(slots), examples=examples)

    minicons = tuple(
        standing(
            minicon.name,
            categories.of_minicon(index),
            (
                standing(f"slot {slot}", categories.of_minicon(index, slot))
                for slot in range(1, size + 1)
            ),
        )
        for index, minicon in enumerate(roster)
    )
    types = tuple(standing(str(kind), categories.of_type(kind)) for kind in categories.types)
    pairs = sum(gains.sums)
    worth = [(50 * (gain - 2), matches) for gain, matches in enumerate(gains.sums)]
    mean = sum(points * matches for points, matches in worth) / pairs
    error = math.sqrt(sum((points - mean) ** 2 * matches for points, matches in worth)) / pairs
    harmed, helped = (
        next((n for n in map(gains.example, among) if n is not None), None)
        for among in ((0, 1), (4, 3))
    )
    return BalanceReport(
        roster=roster,
        matches=study.matches,
        seed=study.pairings.seed,
        size=size,
        settings=settings,
        minicons=minicons,
        types=types,
        draw_rate=study.known(share_interval(results.sums[loops.DRAW], study.matches)),
        priority=around(mean, error, pairs, -100.0),
        priority_decides=share_interval(pairs - gains.sums[2], pairs),
        draw_example=results.example(loops.DRAW),
        priority_examples=(harmed, helped),
        pairings=study.pairings,
    )
