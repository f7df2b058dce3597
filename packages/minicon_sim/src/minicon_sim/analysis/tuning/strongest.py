"""The lineup that does best against random ones, as far as climbing finds."""

import numpy as np

from minicon_sim.analysis.balancing.pairings import Pairings
from minicon_sim.analysis.lineups import Lineups
from minicon_sim.analysis.metagame.replies import Arena, Mix, Question
from minicon_sim.analysis.metagame.report import Reply
from minicon_sim.engines.compiled import CompiledEngine
from minicon_sim.engines.running import Runner
from minicon_sim.model.match import Settings

_CLIMBERS = 3
_FINALISTS = 24


def strongest(lineups: Lineups, pairings: Pairings, settings: Settings, runner: Runner) -> Reply:
    """Return it with its score as the attacker, against lineups that the pairings draw."""
    arena, size = Arena(lineups, settings, runner), lineups.size

    def field(numbers: range) -> Mix:
        rows = pairings.draw(CompiledEngine(), numbers).minicons.reshape(-1, size)
        return Mix(rows, np.ones(len(rows), np.int64), replies_attack=True)

    # Three fields, so that the luck which picked a lineup is no part of its score.
    heats, final, trial = field(range(100)), field(range(100, 1_100)), field(range(1_100, 11_100))
    question = Question(heats, 0, _FINALISTS, hurried=False)
    starts = arena.among(question, heats.lineups).lineups[:_CLIMBERS]
    finalists = arena.climb(question, starts, _CLIMBERS).lineups
    winner = arena.among(Question(final, 0, 1, hurried=False), finalists).lineups
    [points] = arena.among(Question(trial, 0, 1, hurried=False), winner).points
    return Reply(lineups.minicons(winner[0]), trial.score(points))
