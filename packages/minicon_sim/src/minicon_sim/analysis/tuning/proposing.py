"""Proposing a patch, and then checking it with nothing that the search has seen."""

import contextlib
import time
from collections.abc import Iterable
from concurrent.futures import Executor

import attrs

from gamerules import Rng
from gamerules.plumbing.budget import Budget, OutOfBudget
from gamerules.plumbing.extras import needs_extra
from gamerules.plumbing.validators import Bounded
from minicon_sim.analysis.balancing.pairings import Pairings
from minicon_sim.analysis.balancing.study import compare_on
from minicon_sim.analysis.lineup_rules import LineupRule
from minicon_sim.analysis.lineups import Lineups
from minicon_sim.analysis.metagame.report import BestPlay
from minicon_sim.analysis.metagame.solving import SECONDS
from minicon_sim.analysis.tuning.goals import Contenders, Goals, band_ends
from minicon_sim.analysis.tuning.levers import Lever, Stat, edits_between, movable_numbers
from minicon_sim.analysis.tuning.patch import Patch
from minicon_sim.engines.running import Progress, Runner
from minicon_sim.files.rosters import builtin_roster
from minicon_sim.limits import MAX_TUNING_MATCHES
from minicon_sim.model.match import Settings
from minicon_sim.model.roster import Roster

# The part of the time for best play, before and again after, and the part by which the search
# between them ends.
_FOR_BEST_PLAY, _END_OF_SEARCH = 0.2, 0.7
# The closing check plays this many times the matches of the search's sample.
_CHECK = 4
_FEWEST_MATCHES, _MOST_MATCHES = 20_000, 1_000_000


def tune(
    roster: Roster | None = None,
    *,
    band: float | tuple[float, float] = 1,
    max_share: float | None = None,
    min_worth: int | None = None,
    max_draws: float | None = None,
    levers: Iterable[Lever | Stat | str] = (Stat.HEALTH,),
    keep: str | Iterable[str] = (),
    seconds: float = 300,
    matches: int | None = None,
    seed: int | None = None,
    size: int | None = None,
    rules: LineupRule | None = None,
    levels: int | Iterable[int] = 1,
    settings: Settings | None = None,
    executor: Executor | None = None,
    chunk_size: int | None = None,
    progress: Progress | None = None,
) -> Patch:
    """Propose a patch that meets the goals by changing as few numbers as the search can find.

    Every score, as in `balance`, must be in the `band`: two scores, or a distance from 50. No
    minicon's share of best play may pass `max_share` percent. By default that is the largest before
    the patch, but at most halfway from an even share to 100. At most `max_draws` percent of random
    matches may be drawn, by default one point more than before. At least `min_worth` minicons must
    be worth fielding. Best play is at the highest of the `levels`. A roster that meets the goals
    that are given is left as it is, and only judged by the default ones.

    Only the `levers` move, and never for the minicons in `keep`. `matches` is the size of the
    search's sample, and follows the band unless it is set. A game with no more pairings than that,
    or than a million, plays them all, and its scores are exact. The closing check of the scores is
    finished even if that takes longer than `seconds`. It needs the extra `meta`.
    """
    roster = roster or builtin_roster()
    lineups, settings = Lineups(roster, size, rules), settings or roster.settings
    (low, high), movable = band_ends(band), movable_numbers(roster, levers, keep)
    runner = Runner(executor, chunk_size, fast=True)
    pairings, matches = _to_sample(Pairings.of(lineups, seed, levels), lineups, matches, high - low)
    SECONDS.check("seconds", seconds)
    with needs_extra("gamerules-minicon-sim", "meta", "tuning"):
        from minicon_sim.analysis.balancing.sample import Sample
        from minicon_sim.analysis.metagame.equilibrium import best_play
        from minicon_sim.analysis.tuning.search import Search
        from minicon_sim.analysis.tuning.strongest import strongest
        from minicon_sim.analysis.tuning.trials import Bench

    def watch() -> None:
        if progress is not None:
            progress(int(min(time.monotonic() - started, seconds)), int(seconds))

    def best_play_of(patched: Lineups) -> BestPlay:
        watch()
        return best_play(patched, settings, runner, _FOR_BEST_PLAY * seconds)

    census = Sample(pairings, _FEWEST_MATCHES, runner).appearances.tolist()
    contenders, seed = Contenders.among(census, lineups.size), pairings.seed
    goals = Goals(low, high, max_share, min_worth, max_draws, contenders)
    untuned = lineups.at_level(pairings.levels[-1])
    other = attrs.evolve(pairings, seed=Rng(seed).child("check").below(10**9))
    # The first matches may compile the kernel, which is no part of the time budget.
    strongest_before, started = strongest(untuned, other, settings, runner), time.monotonic()
    before = best_play_of(untuned)
    sample = Sample(pairings, matches, runner)
    left = started + _END_OF_SEARCH * seconds - time.monotonic()
    bench = Bench(lineups, settings, sample, runner, Budget(seconds=left))
    search = Search(bench, goals, goals.share_cap(roster, before), movable, Rng(seed), watch)
    finished = False
    with contextlib.suppress(OutOfBudget):
        search.run()
        finished = True

    chosen = search.best.minicons
    tuned, patched = bench.roster(chosen), bench.at_top_level(chosen)
    after = before if tuned == roster else best_play_of(patched)
    games = [(roster, settings), (tuned, settings)]
    comparison = compare_on(other, games, matches if pairings.every else _CHECK * matches, runner)
    return Patch(
        edits=tuple(edit for own in map(edits_between, roster, chosen) for edit in own),
        band=(low, high),
        seed=seed,
        goals=tuple(goals.judged(comparison, before, after)),
        finished=finished,
        comparison=comparison,
        best_play_before=before,
        best_play_after=after,
        strongest_before=strongest_before,
        strongest_after=strongest(patched, other, settings, runner),
    )


def _to_sample(
    pairings: Pairings, lineups: Lineups, matches: int | None, width: float
) -> tuple[Pairings, int]:
    """Return the search's pairings and how many to play, for a band so many points wide."""
    most = _MOST_MATCHES if matches is None else matches
    Bounded(1, limit=MAX_TUNING_MATCHES).check("matches", most)
    if exhaustive := pairings.exhaustive(lineups, most):
        return exhaustive, exhaustive.count
    # Enough for a margin of about a tenth of the band.
    enough = 1.2e6 * pairings.choices / pairings.size / width**2
    return pairings, matches or int(round(min(max(enough, _FEWEST_MATCHES), most), -4))
