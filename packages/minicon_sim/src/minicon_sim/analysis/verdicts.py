"""A match from one side's point of view."""

from minicon_sim.model.fields import Word


class Verdict(Word):
    """How a match went for one side."""

    LOSS = "loss"
    DRAW = "draw"
    WIN = "win"


# Indexed by the side's points.
VERDICTS = tuple(Verdict)
