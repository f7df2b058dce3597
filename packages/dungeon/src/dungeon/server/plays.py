"""A game on our page, with what the engine does not keep: its past, its save and a way to win."""

import copy
from collections import deque
from typing import NamedTuple, Self

from dungeon.errors import InvalidActionError
from dungeon.events import Event
from dungeon.game import Game, world_of
from dungeon.model.actions import Action
from dungeon.server import sizes
from dungeon.server.remarks import remarks
from dungeon.server.saves import Stamp


class Moment(NamedTuple):
    """A game that is never changed, and what led to it.

    `since_shown` counts the actions from the first that the solver played for the player.
    """

    game: Game
    events: tuple[Event, ...] = ()
    remarks: tuple[str, ...] = ()
    since_shown: int = 0


class Origin(NamedTuple):
    """Where a level came from: its name in the library, or the request that makes another."""

    name: str | None = None
    another: dict[str, str] | None = None


class Play:
    """`plan` is the rest of a solution, which is kept for as long as the player follows it.

    `dead_end` is the position that was last proved impossible to win.
    """

    def __init__(self, game: Game, origin: Origin, save: Stamp | None = None) -> None:
        size = sizes.moment_bytes(game)
        first = Moment(game, tuple(world_of(game).events))
        self.moments = deque([first], maxlen=1 + sizes.undo_steps(size))
        self.own_bytes = size * (1 + sizes.undo_steps(size))
        self.origin = origin
        self.save = save
        self.plan: tuple[Action, ...] = ()
        self.dead_end: Game | None = None
        self._kept = game

    @property
    def game(self) -> Game:
        return self.moments[-1].game

    @property
    def is_unsaved(self) -> bool:
        """Whether leaving it would lose play that could go on."""
        return self.game is not self._kept and self.game.status == "playing"

    @property
    def setback(self) -> str | None:
        """What about this game would make it a poor exchange for its own save."""
        if self.game is self._kept:
            return None
        if self.game.status != "playing":
            return f"is {self.game.status}"
        if self._came_through(self.dead_end):
            return "cannot be won"
        if self.moments[-1].since_shown:
            return "the solver has played"
        return None if self._came_through(self._kept) else "has been undone past it"

    def apply(self, action: Action, *, shown: bool) -> None:
        after, planned = self.game.copy(), self.game.copy()
        events = after.apply(action)
        if self.plan:
            planned.apply(self.plan[0])
            self.plan = self.plan[1:] if planned == after else ()
        said, count = (*remarks(self.game, action, after, events),), self.moments[-1].since_shown
        self.moments.append(Moment(after, events, said, count + bool(shown or count)))

    def undo(self, steps: int) -> None:
        if len(self.moments) == 1:
            raise InvalidActionError("there is nothing to undo")
        for _ in range(min(steps, len(self.moments) - 1)):
            self.moments.pop()
        self.plan = ()

    def saved_as(self, save: Stamp | None) -> None:
        self.save, self._kept = save, self.game

    def fork(self) -> Self:
        """Return an independent copy, for a duplicated tab."""
        twin = copy.copy(self)
        twin.moments = self.moments.copy()
        return twin

    def _came_through(self, position: Game | None) -> bool:
        return any(moment.game is position for moment in self.moments)
