"""The least and the most that one side's best mixes field each minicon.

A side may have many best mixes. Each uses only lineups that are best replies to the other side's
mix, and concedes no more than the one that was found. So each bound is a linear programme over
those lineups, whose answer is checked against every legal reply.
"""

from typing import TypeAlias

import highspy
import numpy as np
from numpy.typing import NDArray

from minicon_sim.analysis import loops
from minicon_sim.analysis.metagame.oracle import REPLIES_A_ROUND, ROUNDING
from minicon_sim.analysis.metagame.pool import WHOLE, mix_of, quiet_solver, whole_weights
from minicon_sim.analysis.metagame.replies import Arena, Ints, Mix, Question

Floats: TypeAlias = NDArray[np.float64]

# What a mix may concede beyond the best, so that rounding cannot make the programme infeasible.
_SLACK = 10 * ROUNDING
# Shares are given to a tenth of a percent, and mixes that differ by less are the same.
DIGITS = 3
_SAME = 10**-DIGITS / 2


def members(lineups: Ints, choices: int) -> Floats:
    """Return a row for each minicon, with 1 under each lineup that fields it."""
    fields = np.zeros((choices, len(lineups)))
    fields[lineups.T, np.arange(len(lineups))] = 1
    return fields


def shares_in(mix: Mix, choices: int) -> Floats:
    """Return the share of matches in which a mix fields each minicon."""
    return members(mix.lineups, choices) @ mix.weights / WHOLE


def telling_shares(arena: Arena, mix: Mix, other: Mix, concedes: int, ties: Ints) -> list[Floats]:
    """Return the shares of enough best mixes to show each minicon's least and most.

    `mix` is one best mix, and `ties` are all the best replies to the `other` side's.
    """
    choices = len(arena.lineups.choices)
    found = [shares_in(mix, choices)]
    programme = _BestMixes(arena, mix.replies_attack, concedes, ties)
    gains = programme.hold(other.lineups)
    # Each lineup of the other mix gets exactly the best score, which most often leaves one answer.
    if np.linalg.matrix_rank(np.vstack([gains, np.ones(len(ties))])) == len(ties):
        return found
    fields = members(ties, choices)
    for minicon in np.flatnonzero(fields.any(axis=1) & ~fields.all(axis=1)):
        for way, end in ((1, 1), (-1, 0)):
            known = max(way * each[minicon] for each in found)
            if known < end - _SAME:
                further = programme.furthest(way * fields[minicon], known + _SAME)
                found += [] if further is None else [shares_in(further, choices)]
    return found


class _BestMixes:
    """The mixes of some lineups against which no reply that is known gets more than `concedes`."""

    def __init__(self, arena: Arena, replies_attack: bool, concedes: int, lineups: Ints) -> None:
        self._arena, self._replies_attack = arena, replies_attack
        self._most, self._lineups = concedes + _SLACK, lineups
        self._held: set[tuple[int, ...]] = set()
        self._columns = np.arange(len(lineups), dtype=np.int32)
        self._solver = quiet_solver()
        self._solver.addVars(len(lineups), np.zeros(len(lineups)), np.ones(len(lineups)))
        self._solver.addRow(1, 1, len(lineups), self._columns, np.ones(len(lineups)))
        self._solver.changeObjectiveSense(highspy.ObjSense.kMaximize)

    def hold(self, replies: Ints) -> Ints:
        """Make these replies known, and return the points of each against each lineup."""
        if self._replies_attack:
            gains = self._arena.points(replies, self._lineups)
        else:
            gains = loops.WIN - self._arena.points(self._lineups, replies).T
        for row in gains.astype(float):
            self._solver.addRow(-np.inf, self._most / WHOLE, len(row), self._columns, row)
        self._held.update(map(tuple, replies.tolist()))
        return gains

    def furthest(self, worths: Floats, beyond: float) -> Mix | None:
        """Return the best mix whose lineups are worth most, if that is `beyond` what is known."""
        self._solver.changeColsCost(len(worths), self._columns, worths)
        while True:
            self._solver.run()
            if self._solver.getModelStatus() != highspy.HighsModelStatus.kOptimal:
                raise FloatingPointError("the best mixes are too near to tell apart")
            shares = np.maximum(self._solver.getSolution().col_value, 0)
            if worths @ shares <= beyond:
                return None
            mix = mix_of(self._lineups, whole_weights(shares), replies_attack=self._replies_attack)
            question = Question(mix, self._most + _SLACK, REPLIES_A_ROUND, hurried=False)
            beating = self._arena.among_all(question).lineups.tolist()
            if not (new := [row for row in beating if tuple(row) not in self._held]):
                return mix
            self.hold(np.array(new))
