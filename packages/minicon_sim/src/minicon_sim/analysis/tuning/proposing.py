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
from gamerules.rng import new_seed
from minicon_sim.analysis.balancing.pairings import Pairings
from minicon_sim.analysis.balancing.study import compare_on
from minicon_sim.analysis.lineup_rules import LineupRule
from minicon_sim.analysis.lineups import Lineups
from minicon_sim.analysis.metagame.report import BestPlay
from minicon_sim.analysis.metagame.solving import SECONDS
from minicon_sim.analysis.tuning.goals import Goals, band_ends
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
_MOST_MATCHES = 1_000_000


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
    minicon's share of best play may pass `max_share` percent, which is by default the largest
    before the patch. At least `min_worth` minicons must be worth fielding, and at most `max_draws`
    percent of random matches drawn. Best play is at the highest of the `levels`.

    Only the `levers` move, and never for the minicons in `keep`. `matches` is the size of the
    search's sample, and follows the band unless it is set. A game with no more pairings than that,
    or than a million, plays them all, and its scores are exact. The closing check of the scores is
    finished even if that takes longer than `seconds`. It needs the extra `meta`.
    """
    roster = roster or builtin_roster()
    lineups, settings = Lineups(roster, size, rules), settings or roster.settings
    goals = Goals(*band_ends(band), max_share, min_worth, max_draws)
    goals.check_reachable(len(roster), lineups.size)
    movable = movable_numbers(roster, levers, keep)
    seed, runner = new_seed() if seed is None else seed, Runner(executor, chunk_size, fast=True)
    pairings = Pairings.of(lineups, seed, levels)
    Bounded(1, limit=MAX_TUNING_MATCHES).check(
        "matches", _MOST_MATCHES if matches is None else matches
    )
    if exhaustive := pairings.exhaustive(lineups, matches or _MOST_MATCHES):
        pairings, matches = exhaustive, exhaustive.count
    elif matches is None:
        # Enough for a margin of about a tenth of the band.
        enough = 1.2e6 * len(roster) / lineups.size / (goals.high - goals.low) ** 2
        matches = round(min(max(enough, 2e4), _MOST_MATCHES) / 1e4) * 10_000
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
        return best_play(patched, settings, runner, Budget(seconds=_FOR_BEST_PLAY * seconds))

    untuned = lineups.at_level(pairings.levels[-1])
    other = attrs.evolve(pairings, seed=Rng(seed).child("check").below(10**9))
    # The first matches may compile the kernel, which is no part of the time budget.
    strongest_before, started = strongest(untuned, other, settings, runner), time.monotonic()
    before = best_play_of(untuned)
    goals, sample = goals.no_worse_than(before), Sample(pairings, matches, runner)
    left = started + _END_OF_SEARCH * seconds - time.monotonic()
    bench = Bench(lineups, settings, sample, runner, Budget(seconds=left))
    search, finished = Search(bench, goals, movable, Rng(seed), watch), False
    with contextlib.suppress(OutOfBudget):
        search.run()
        finished = True

    tuned = attrs.evolve(roster, minicons=search.best.minicons)
    patched = attrs.evolve(lineups, roster=tuned).at_level(pairings.levels[-1])
    after = before if tuned == roster else best_play_of(patched)
    games = [(roster, settings), (tuned, settings)]
    comparison = compare_on(other, games, matches if exhaustive else _CHECK * matches, runner)
    sure_cap = before.proved or max_share is not None
    return Patch(
        edits=tuple(edit for own in map(edits_between, roster, tuned) for edit in own),
        band=(goals.low, goals.high),
        seed=seed,
        goals=tuple(goals.judged(comparison.after, after, sure_cap=sure_cap)),
        finished=finished,
        comparison=comparison,
        best_play_before=before,
        best_play_after=after,
        strongest_before=strongest_before,
        strongest_after=strongest(patched, other, settings, runner),
    )
