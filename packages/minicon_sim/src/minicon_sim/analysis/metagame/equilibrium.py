"""Best play for both sides: proved if the budget allows, and otherwise estimated."""

import contextlib
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from gamerules.plumbing.budget import Budget, OutOfBudget
from minicon_sim.analysis import loops
from minicon_sim.analysis.lineups import Lineups
from minicon_sim.analysis.metagame.oracle import Oracle
from minicon_sim.analysis.metagame.pool import WHOLE, Solution
from minicon_sim.analysis.metagame.replies import Arena, Ints, Mix
from minicon_sim.analysis.metagame.report import BestPlay, Share
from minicon_sim.analysis.metagame.shares import DIGITS, Floats, shares_in, telling_shares
from minicon_sim.engines.running import Runner
from minicon_sim.limits import MAX_META_LINEUPS, MAX_TIES
from minicon_sim.model.match import Settings
from minicon_sim.model.opponents import Opponent

# About the share of a mix that a sweep plays before it drops a lineup.
_SHARE_SWEPT = 0.25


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
    lineups: Lineups, settings: Settings, runner: Runner, budget: Budget, first: Ints | None = None
) -> tuple[Equilibrium, Oracle]:
    """Search from the `first` lineups, at a step of the budget for each match."""
    arena = Arena(lineups, settings, runner)
    if first is None and lineups.count > MAX_META_LINEUPS:
        # In their own order, billions of illegal lineups may come before the first legal one.
        first = np.array([next(lineups.legal_among_random(MAX_META_LINEUPS))])
    oracle = Oracle(arena, first)
    arena.watch = budget.spend
    found = None
    with contextlib.suppress(OutOfBudget):
        found = proved(oracle, budget.left)
    arena.watch = None
    shares = [shares_in(mix, len(lineups.choices)) for mix, *_ in oracle.latest.sides()]
    return found or _spanning(oracle.latest, shares, frozenset()), oracle


def proved(oracle: Oracle, matches: float = np.inf) -> Equilibrium | None:
    """Return the equilibrium, unless it has too many ties or a sweep takes too many matches."""
    ties = None
    while ties is None:
        solution = oracle.climb()
        count = oracle.arena.lineups.count
        if (
            count > MAX_META_LINEUPS
            or _SHARE_SWEPT * count * len(solution.defence.weights) > matches
        ):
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


def best_play(lineups: Lineups, settings: Settings, runner: Runner, budget: Budget) -> BestPlay:
    """Return what the best mixes field, from a search that starts with nothing known."""
    found, oracle = equilibrium(lineups, settings, runner, budget)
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
