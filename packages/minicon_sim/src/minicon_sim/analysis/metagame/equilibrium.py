"""Best play for both sides: proved if the budget allows, and otherwise estimated."""

import contextlib
import time
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from gamerules.plumbing.budget import Budget, OutOfBudget
from minicon_sim.analysis import loops
from minicon_sim.analysis.lineups import Lineups
from minicon_sim.analysis.metagame.oracle import Oracle
from minicon_sim.analysis.metagame.pool import WHOLE, Solution
from minicon_sim.analysis.metagame.replies import Arena, Ints, Mix, Question
from minicon_sim.analysis.metagame.report import BestPlay, Share
from minicon_sim.analysis.metagame.shares import DIGITS, Floats, shares_in, telling_shares
from minicon_sim.engines.running import Runner
from minicon_sim.limits import MAX_META_LINEUPS, MAX_TIES
from minicon_sim.model.match import Settings
from minicon_sim.model.opponents import Opponent

# About the share of a mix that a sweep plays before it drops a lineup.
_SHARE_SWEPT = 0.25
# A sweep of many more lineups than this is first timed on so many.
_PILOT = 10_000


class Equilibrium(NamedTuple):
    """A best mix for each side, and each minicon's `least` and `most` share in any best mix.

    `tied` has the minicons of every best reply. If it is empty, nothing is proved, and the shares
    are only those of these two mixes.
    """

    solution: Solution
    least: Floats
    most: Floats
    tied: frozenset[int]


def equilibrium(
    lineups: Lineups,
    settings: Settings,
    runner: Runner,
    budget: Budget,
    first: Ints | None = None,
    deadline: float = np.inf,
) -> tuple[Equilibrium, Oracle]:
    """Search from the `first` lineups, at a step of the budget for each match.

    No sweep is begun that the budget, or the clock's `deadline`, would cut short.
    """
    arena = Arena(lineups, settings, runner)
    if first is None and lineups.count > MAX_META_LINEUPS:
        # In their own order, billions of illegal lineups may come before the first legal one.
        first = np.array([next(lineups.legal_among_random(MAX_META_LINEUPS))])
    oracle = Oracle(arena, first)
    arena.watch = budget.spend
    found, matches = None, budget.left

    def can_sweep(solution: Solution) -> bool:
        swept = _SHARE_SWEPT * lineups.count * len(solution.defence.weights)
        if lineups.count > MAX_META_LINEUPS or swept > matches:
            return False
        is_quick = deadline == np.inf or lineups.count < 10 * _PILOT
        return is_quick or _seconds_to_sweep(arena, solution) < deadline - time.monotonic()

    with contextlib.suppress(OutOfBudget):
        found = proved(oracle, can_sweep)
    arena.watch = None
    shares = [shares_in(mix, len(lineups.choices)) for mix, *_ in oracle.latest.sides()]
    return found or _spanning(oracle.latest, shares, frozenset()), oracle


def _seconds_to_sweep(arena: Arena, solution: Solution) -> float:
    """Return about how long it takes to play all legal lineups against both mixes."""
    pilot = np.array(list(arena.lineups.legal_among_random(_PILOT)))
    started = time.monotonic()
    arena.among(Question(solution.defence, solution.against_defence, 1, hurried=False), pilot)
    return 2 * (time.monotonic() - started) * arena.lineups.count / _PILOT


def proved(
    oracle: Oracle, can_sweep: Callable[[Solution], bool] = lambda _: True
) -> Equilibrium | None:
    """Return the equilibrium, unless it has too many ties or a sweep would take too long."""
    ties = None
    while ties is None:
        if not can_sweep(solution := oracle.climb()):
            return None
        ties = oracle.ties()
    attackers, defenders = (each.lineups for each in ties)
    if max(len(attackers), len(defenders)) > MAX_TIES:
        return None
    shares = []
    try:
        for side, own in zip(solution.sides(), (defenders, attackers), strict=True):
            shares += telling_shares(oracle.arena, *side, own)
    except FloatingPointError:
        return None
    return _spanning(solution, shares, frozenset([*attackers.flat, *defenders.flat]))


def _spanning(solution: Solution, shares: list[Floats], tied: frozenset[int]) -> Equilibrium:
    rounded = np.round(shares, DIGITS)
    return Equilibrium(solution, rounded.min(axis=0), rounded.max(axis=0), tied)


def best_play(lineups: Lineups, settings: Settings, runner: Runner, seconds: float) -> BestPlay:
    """Return what the best mixes field, from a search that starts with nothing known."""
    budget, deadline = Budget(seconds=seconds), time.monotonic() + seconds
    found, oracle = equilibrium(lineups, settings, runner, budget, deadline=deadline)
    defence, attack = found.solution.defence, found.solution.attack
    drawn = oracle.arena.points(attack.lineups, defence.lineups) == loops.DRAW
    return BestPlay(
        proved=bool(found.tied),
        shares=shares_by_name(found, lineups),
        draw_rate=float(attack.weights / WHOLE @ drawn @ defence.weights / WHOLE),
        defence=opponents_of(defence, lineups),
        attack=opponents_of(attack, lineups),
    )


def shares_by_name(found: Equilibrium, lineups: Lineups) -> dict[str, Share]:
    """Return each minicon's share, the largest first."""
    return {
        lineups.choices[place].name: Share(float(found.least[place]), float(found.most[place]))
        for place in np.argsort(-found.most, kind="stable")
    }


def opponents_of(mix: Mix, lineups: Lineups) -> tuple[Opponent, ...]:
    """Return a mix as lineups of minicons, whose weights add up to 1."""
    return tuple(
        Opponent(lineups.minicons(row), Fraction(int(weight), WHOLE))
        for row, weight in zip(mix.lineups, mix.weights, strict=True)
    )
