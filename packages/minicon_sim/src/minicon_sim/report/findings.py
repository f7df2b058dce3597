"""Everything that the report shows, measured."""

from collections.abc import Iterable
from concurrent.futures import Executor
from typing import Any

import attrs
import numpy as np

from gamerules import LimitError
from gamerules.plumbing.plain import Plain
from gamerules.plumbing.tables import csv_table, text_table
from gamerules.plumbing.validators import Bounded
from minicon_sim.analysis.balancing.comparison import Comparison
from minicon_sim.analysis.balancing.matchups import Matchup, Pair, two_at_a_time
from minicon_sim.analysis.balancing.pairings import Pairings
from minicon_sim.analysis.balancing.report import BalanceReport, heading
from minicon_sim.analysis.balancing.sample import Points, Sample
from minicon_sim.analysis.balancing.study import balance, compare
from minicon_sim.analysis.lineup_rules import LineupRule
from minicon_sim.analysis.lineups import Lineups
from minicon_sim.analysis.metagame.equilibrium import best_play
from minicon_sim.analysis.metagame.report import BestPlay
from minicon_sim.analysis.metagame.solving import SECONDS
from minicon_sim.analysis.tuning.patch import summary
from minicon_sim.engines.running import Progress, Runner
from minicon_sim.files.rosters import builtin_roster
from minicon_sim.limits import MAX_REPORT_MATCHUPS, MAX_REPORT_ROSTER
from minicon_sim.model.match import Settings
from minicon_sim.model.roster import Roster

_MATCHES = 500_000


@attrs.frozen(kw_only=True)
class Report(Plain):
    """A roster's `study`, its `matchups`, its `pairs` by their surest synergy, and its best play.

    If it is of a patch, `comparison` and `best_play_before` tell of the roster before it.
    """

    study: BalanceReport
    matchups: tuple[Matchup, ...] = attrs.field(repr=False)
    pairs: tuple[Pair, ...] = attrs.field(repr=False)
    best_play: BestPlay = attrs.field(repr=False)
    comparison: Comparison | None = attrs.field(repr=False)
    best_play_before: BestPlay | None = attrs.field(repr=False)
    # For each changed minicon, the number of a match whose result the patch turned.
    turned: dict[str, int] = attrs.field(repr=False, hash=False)

    _json_without = ("turned",)

    def to_csv(self) -> str:
        """Return the matrix of matchups: each row's score against each column."""
        names = [each.name for each in self.study.roster]
        scores = {(each.minicon, each.against): each.score.estimate for each in self.matchups}
        rows = (
            (one, *(round(scores[one, two], 3) if (one, two) in scores else "" for two in names))
            for one in names
        )
        return csv_table(("minicon", *names), rows)

    def __str__(self) -> str:
        columns = {"Found": summary(self.study, self.best_play)}
        if self.comparison and self.best_play_before:
            before = summary(self.comparison.before, self.best_play_before)
            columns = {"Before": before, "After": columns["Found"]}
        names = next(iter(columns.values()))
        rows = ((name, *(each[name] for each in columns.values())) for name in names)
        return "\n".join([heading(self.study), "", *text_table(("", *columns), rows)])


def report(
    roster: Roster | None = None,
    *,
    before: Roster | None = None,
    matches: int | None = None,
    seed: int | None = None,
    seconds: float = 120,
    size: int | None = None,
    rules: LineupRule | None = None,
    levels: int | Iterable[int] = 1,
    settings: Settings | None = None,
    settings_before: Settings | None = None,
    executor: Executor | None = None,
    chunk_size: int | None = None,
    progress: Progress | None = None,
) -> Report:
    """Measure a roster as `balance` does, and what has changed since the one `before` it.

    Best play is at the highest of the `levels`, and is estimated if it is not proved in `seconds`.
    """
    roster, runner = roster or builtin_roster(), Runner(executor, chunk_size, fast=True)
    lineups = Lineups(roster, size, rules, elsewhere=before or ())
    if len(roster) > MAX_REPORT_ROSTER:
        raise LimitError(f"{len(roster)} minicons are past a report's limit of {MAX_REPORT_ROSTER}")
    most = MAX_REPORT_MATCHUPS // lineups.size**2
    matches = min(_MATCHES, most) if matches is None else matches
    Bounded(1, limit=most).check("matches", matches)
    SECONDS.check("seconds", seconds)
    pairings = Pairings.of(lineups, seed, levels)
    options: dict[str, Any] = {"matches": matches, "seed": pairings.seed, "size": size}
    options |= {"rules": rules, "levels": pairings.levels, "progress": progress}
    options |= {"executor": executor, "chunk_size": chunk_size}

    def best_play_of(lineups: Lineups, study: BalanceReport) -> BestPlay:
        allowed = seconds if before is None else seconds / 2
        return best_play(lineups.at_level(pairings.levels[-1]), study.settings, runner, allowed)

    comparison, play_before = None, None
    if before is None:
        study = balance(roster, settings=settings, **options)
    else:
        options |= {"settings": settings_before or settings}
        comparison = compare(before, roster, settings_after=settings or roster.settings, **options)
        play_before = best_play_of(
            Lineups(before, size, rules, elsewhere=roster), comparison.before
        )
        study = comparison.after
        # A comparison may put the roster in the order of the one before.
        lineups = attrs.evolve(lineups, roster=study.roster)
        pairings = Pairings.of(lineups, pairings.seed, pairings.levels)
    sample = Sample(pairings, matches, runner)
    points = sample.play(pairings.table(study.roster, study.settings))
    matchups, pairs = two_at_a_time(study.roster, sample, points)
    return Report(
        study=study,
        matchups=matchups,
        pairs=pairs,
        best_play=best_play_of(lineups, study),
        comparison=comparison,
        best_play_before=play_before,
        turned=_turned(comparison, sample, points) if comparison and comparison.paired else {},
    )


def _turned(comparison: Comparison, sample: Sample, points: Points) -> dict[str, int]:
    """Return for each changed minicon a match that turned its way, with few other changes in it."""
    before, size = comparison.before, sample.pairings.size
    gains = points - sample.play(sample.pairings.table(before.roster, before.settings))
    pairs = list(zip(before.roster, comparison.after.roster, strict=True))
    is_changed = np.array([old != new for old, new in pairs])
    changes, turned = is_changed[sample.minicons].sum(axis=1), {}
    for place in np.flatnonzero(is_changed):
        fields = (sample.minicons == place).reshape(-1, 2, size).sum(axis=2)
        way = 1 if comparison.changes[place].estimate >= 0 else -1
        if len(numbers := np.flatnonzero(way * gains * (fields[:, 0] - fields[:, 1]) > 0)):
            turned[pairs[place][1].name] = int(numbers[changes[numbers].argmin()])
    return turned
