"""Small games for the searches, and their answers from whole matrices, by SciPy."""

import itertools

import attrs
import numpy as np
from scipy.optimize import linprog

from minicon_sim import Game, Minicon, Perk, Roster, builtin_roster
from minicon_sim.arrays import play_arrays

EVEN = Roster(builtin_roster().minicons[:10])
GIANT, RUNT = (minicon.name for minicon in EVEN.minicons[:2])
SCALES = {GIANT: 1.4, RUNT: 0.7}
SKEWED = Roster(attrs.evolve(m, health=int(m.health * SCALES.get(m.name, 1))) for m in EVEN)

CHICK = Minicon("Chick", "moss", 20, 14)
FARM = Roster(
    [
        Minicon("Hen", "moss", 50, 22, [Perk("dead", "summon", minicon=CHICK)], cost=3),
        Minicon("Saw", "steel", 70, 30, cost=3),
        Minicon("Owl", "moss", 55, 20, [Perk("start", "damage", 6, ["weakest"])], cost=2),
        Minicon("Pot", "steel", 60, 17, [Perk("start", "shield", 25, [0], times=1)], cost=2),
        Minicon("Wisp", "ember", 44, 26, [Perk("dead", "damage", 9, ["all"])], cost=1),
        Minicon("Coal", "ember", 62, 19, [Perk("hurt", "attack_buff", 5, [0])], cost=1),
    ],
    Game(
        size=2,
        budget=5,
        round_limit=12,
        types={"steel": {"moss": "3/2"}, "moss": {"ember": "3/2"}, "ember": {"steel": "3/2"}},
    ),
)


def legal(roster, size):
    """Return every lineup within the budget, as places in the roster."""
    budget = np.inf if roster.game.budget is None else roster.game.budget
    orders = itertools.permutations(range(len(roster)), size)
    return np.array([row for row in orders if sum(roster.minicons[m].cost for m in row) <= budget])


def whole_matrix(roster, size):
    """Return who is in each legal lineup, and each one's score as the attacker against each."""
    rows = legal(roster, size)
    pairs = np.repeat(rows, len(rows), axis=0), np.tile(rows, (len(rows), 1))
    scores = play_arrays(*pairs, roster=roster, settings=roster.settings).scores
    fields = np.array([(rows == place).any(axis=1) for place in range(len(roster))])
    return fields, scores.reshape(len(rows), -1)


def exact_scores(roster, size):
    """Return each minicon's score over all pairings, and the percent of them that are draws."""
    fields, scores = whole_matrix(roster, size)
    both = (scores.mean(axis=1) + 100 - scores.mean(axis=0)) / 2
    return fields @ both / fields.sum(axis=1), 100 * np.mean(scores == 50)


def value_of(scores):
    """Return the least that the best row can be held to, by a mix of the columns."""
    rows, columns = scores.shape
    below = np.hstack([scores, -np.ones((rows, 1))])
    return linprog([0] * columns + [1], below, [0] * rows, [[1] * columns + [0]], [1]).fun


def exact_shares(roster, size):
    """Return each minicon's least and most share over all best mixes of both sides."""
    fields, scores = whole_matrix(roster, size)
    found = []
    for matrix in (scores, 100 - scores.T):
        best = matrix, [value_of(matrix) + 1e-7] * len(matrix), [[1] * len(matrix)], [1]
        found += ([way * linprog(way * own, *best).fun for own in fields] for way in (1, -1))
    return np.min(found, axis=0), np.max(found, axis=0)
