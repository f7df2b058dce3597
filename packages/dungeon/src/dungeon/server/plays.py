"""A game on our page, with what the engine does not keep: its past, its save and a way to win."""

import copy
from collections import deque
from typing import NamedTuple, Self

from dungeon.errors import InvalidActionError
from dungeon.events import Event
from dungeon.game import Game
from dungeon.model.actions import Action
from dungeon.server import sizes
from dungeon.server.remarks import remarks
from dungeon.server.saves import Stamp


class Moment(NamedTuple):
    """A game that is never changed, and what led to it."""

    game: Game
    events: tuple[Event, ...] = ()
    remarks: tuple[str, ...] = ()


class Origin(NamedTuple):
    """Where a level came from: its one-line hint, and the request that starts the next one."""

    hint: str = ""
    following: dict[str, str] | None = None


class Play:
    """`plan` is the rest of a solution, which is kept for as long as the player follows it."""

    def __init__(self, game: Game, origin: Origin, save: Stamp | None = None) -> None:
        size = sizes.moment_bytes(game)
        self.moments = deque([Moment(game)], maxlen=1 + sizes.undo_steps(size))
        self.own_bytes = size * (1 + sizes.undo_steps(size))
        self.origin = origin
        self.save = save
        self.plan: tuple[Action, ...] = ()
        self._kept = game

    @property
    def game(self) -> Game:
        return self.moments[-1].game

    @property
    def is_unsaved(self) -> bool:
        """Whether leaving it would lose play that could go on."""
        return self.game is not self._kept and self.game.status == "playing"

    def apply(self, action: Action) -> None:
        after, planned = self.game.copy(), self.game.copy()
        events = after.apply(action)
        if self.plan:
            planned.apply(self.plan[0])
            self.plan = self.plan[1:] if planned == after else ()
        self.moments.append(Moment(after, events, (*remarks(self.game, action, after, events),)))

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
