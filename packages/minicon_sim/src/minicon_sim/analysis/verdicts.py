"""A match from one side's point of view."""

from gamerules.plumbing.names import Choice


class Verdict(Choice):
    """How a match went for one side."""

    LOSS = "loss"
    DRAW = "draw"
    WIN = "win"


# Indexed by the side's points.
VERDICTS = tuple(Verdict)
