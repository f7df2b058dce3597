"""Measuring a roster, or the difference between two, on random pairings."""

import functools
import math
from collections.abc import Iterable
from concurrent.futures import Executor
from typing import NamedTuple

import attrs

from gamerules import GameRulesError
from gamerules.intervals import share_interval
from gamerules.plumbing.chunks import spans
from gamerules.plumbing.validators import Bounded
from gamerules.rng import new_seed
from minicon_sim.analysis.balance_report import BalanceReport, Comparison, Standing
from minicon_sim.analysis.engines import loops
from minicon_sim.analysis.engines.interface import Engine, Ints, Table
from minicon_sim.analysis.engines.running import Progress, Runner, engine_for
from minicon_sim.analysis.tallies import (
    NOTHING,
    Categories,
    Tally,
    appearances,
    around,
    count,
    mean_points,
    tally,
)
from minicon_sim.files.rosters import builtin_roster
from minicon_sim.limits import MAX_LINEUP, MAX_MATCHES
from minicon_sim.model.match import DEFAULT_SETTINGS, Settings
from minicon_sim.model.minicons import Type
from minicon_sim.model.roster import Roster

# Every tenth match is played again with priority reversed. Pairs need far fewer matches.
_PRIORITY_STEP = 10


def balance(
    roster: Roster | None = None,
    *,
    matches: int = 100_000,
    seed: int | None = None,
    size: int = 5,
    settings: Settings = DEFAULT_SETTINGS,
    executor: Executor | None = None,
    chunk_size: int | None = None,
    progress: Progress | None = None,
    fast: bool = True,
) -> BalanceReport:
    """Score each minicon over random matches of `size` different minicons a side.

    The two lineups are drawn independently, and trophies are equal.
    """
    roster = roster or builtin_roster()
    study = _study([roster], matches, seed, size, settings)
    runner = Runner(executor, chunk_size, fast)
    [totals] = _run(study, runner, runner.prepare(*study.tables), progress)
    return _report(roster, study, totals)


def compare(
    before: Roster,
    after: Roster,
    *,
    matches: int = 100_000,
    seed: int | None = None,
    size: int = 5,
    settings: Settings = DEFAULT_SETTINGS,
    executor: Executor | None = None,
    chunk_size: int | None = None,
    progress: Progress | None = None,
    fast: bool = True,
) -> Comparison:
    """Measure two rosters of one length on the same pairings, so that small changes stand out.

    Minicons are paired by name, and those left over in the order in which they are listed.
    """
    after = _in_order_of(before, after)
    study = _study([before, after], matches, seed, size, settings)
    runner = Runner(executor, chunk_size, fast)
    old, new, change = _run(study, runner, runner.prepare(*study.tables), progress)
    categories = Categories(before.minicons, size)
    changes = (
        mean_points(change.scores, categories.of_minicon(i), -100.0) for i in range(len(before))
    )
    return Comparison(_report(before, study, old), _report(after, study, new), tuple(changes))


def _in_order_of(before: Roster, after: Roster) -> Roster:
    if len(before) != len(after):
        raise GameRulesError(
            f"rosters of {len(before)} and {len(after)} minicons cannot have the same pairings"
        )
    newcomers = (minicon for minicon in after if minicon.name not in before)
    return Roster([after[old.name] if old.name in after else next(newcomers) for old in before])


class _Study(NamedTuple):
    tables: list[Table]
    matches: int
    seed: int


class _Totals(NamedTuple):
    """One roster's scores, the attacker's points, and what priority added to them (plus 2)."""

    scores: Tally
    results: Tally
    priority: Tally


def _study(
    rosters: list[Roster], matches: int, seed: int | None, size: int, settings: Settings
) -> _Study:
    Bounded(1, limit=MAX_MATCHES).check("matches", matches)
    Bounded(1, limit=MAX_LINEUP).check("size", size)
    if size > len(rosters[0]):
        raise GameRulesError(
            f"a lineup needs {size} different minicons, but there are {len(rosters[0])}"
        )
    tables = [Table(roster.minicons, size, size, settings) for roster in rosters]
    return _Study(tables, matches, new_seed() if seed is None else seed)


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
    engine, first = engine_for(fast), study.tables[0]
    choices, size = len(first.minicons), first.attackers
    replayed = numbers[-numbers.start % _PRIORITY_STEP :: _PRIORITY_STEP]
    picks = engine.draw(study.seed, numbers, choices, size)
    replayed_picks = engine.draw(study.seed, replayed, choices, size)
    parts, all_points = [], []
    for table in study.tables:
        points = _points(engine, table, picks)
        without = _points(engine, attrs.evolve(table, attacker_first=False), replayed_picks)
        gains = _less(engine, points[replayed.start - numbers.start :: _PRIORITY_STEP], without, 2)
        scores = tally(engine, Categories(table.minicons, size), picks, points, loops.WIN, numbers)
        parts.append(
            _Totals(scores, count(engine, points, 3, numbers), count(engine, gains, 5, replayed))
        )
        all_points.append(points)
    if len(parts) == 2:
        changes = _less(engine, all_points[1], all_points[0], 0)
        scores = tally(engine, Categories(first.minicons, size), picks, changes, 0, numbers)
        parts.append(_Totals(scores, NOTHING, NOTHING))
    return parts


def _points(engine: Engine, table: Table, picks: Ints) -> Ints:
    points = engine.zeros(len(picks) // table.width)
    healths = engine.play(table, picks).healths
    engine.loop(loops.judge)(healths, table.attackers, table.defenders, points)
    return points


def _less(engine: Engine, points: Ints, others: Ints, offset: int) -> Ints:
    pairs = zip(engine.to_list(points), engine.to_list(others), strict=True)
    return engine.ints([one - other + offset for one, other in pairs])


def _report(roster: Roster, study: _Study, totals: _Totals) -> BalanceReport:
    size, settings = study.tables[0].attackers, study.tables[0].settings
    categories, (scores, results, gains) = Categories(roster.minicons, size), totals

    def standing(name: str, category: int, slots: Iterable[Standing] = ()) -> Standing:
        examples = tuple(scores.example(category * 3 + points) for points in range(3))
        score = mean_points(scores, category, 0.0)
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
    fielded = {minicon.type for minicon in roster}
    types = tuple(
        standing(kind.value, categories.of_type(kind)) for kind in Type if kind in fielded
    )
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
        seed=study.seed,
        size=size,
        settings=settings,
        minicons=minicons,
        types=types,
        draw_rate=share_interval(results.sums[loops.DRAW], study.matches),
        priority=around(mean, error, pairs, -100.0),
        priority_decides=share_interval(pairs - gains.sums[2], pairs),
        draw_example=results.example(loops.DRAW),
        priority_examples=(harmed, helped),
    )
