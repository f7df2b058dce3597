"""The single findings of a review."""

import attrs

from dungeon.model.actions import Action
from dungeon.model.choices import Choice, Mechanism
from dungeon.model.grid import Cell
from gamerules.plumbing.plain import Plain


class Need(Choice):
    """Whether a mechanism is proved needed, is shown to be skippable, or neither."""

    NEEDED = "needed"
    SKIPPABLE = "skippable"
    UNDECIDED = "undecided"


@attrs.frozen(kw_only=True)
class MechanismCheck(Plain):
    """Whether the level can be won without one of the mechanisms that it has."""

    mechanism: Mechanism
    """The mechanism that was checked."""
    need: Need
    """What was found."""
    reason: str
    """What that rests on, in words."""
    actions: tuple[Action, ...] = ()
    """If it is skippable, actions that win the level without using it."""

    def __str__(self) -> str:
        need = "can be skipped" if self.need is Need.SKIPPABLE else self.need
        return f"{self.mechanism}: {need} ({self.reason})"


@attrs.frozen(kw_only=True)
class DeadEnd(Plain):
    """A move after which the player is alive but, as is proved, can no longer win."""

    cell: Cell
    """Where the mistake lies: the cell that the boulder rolls to, or else the player's."""
    move: str
    """The mistake in words, such as `pushing the boulder at 3,2 up`."""
    reason: str
    """Why nothing wins from there."""
    actions: tuple[Action, ...]
    """Actions that lead from the start of the game into the dead end."""

    def __str__(self) -> str:
        return f"{self.move}: {self.reason}"
