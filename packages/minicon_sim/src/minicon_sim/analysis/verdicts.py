"""A match from one side's point of view."""

from gamerules.plumbing.names import Choice
from minicon_sim.analysis import loops
from minicon_sim.engines.interface import Engine, Ints, Played


class Verdict(Choice):
    """How a match went for one side."""

    LOSS = "loss"
    DRAW = "draw"
    WIN = "win"


# Indexed by the side's points.
VERDICTS = tuple(Verdict)


def attackers_points(engine: Engine, played: Played) -> Ints:
    """Return the attacker's points in each match: 0 for a loss, 1 for a draw and 2 for a win."""
    points = engine.zeros(len(played.rounds))
    engine.loop(loops.judge)(played.survivors, points)
    return points
