"""A game with what the engine does not keep: its past, its save and a way to win."""

import copy
from collections import deque
from typing import NamedTuple, Self

from dungeon.errors import InvalidActionError
from dungeon.events import Event
from dungeon.game import Game, world_of
from dungeon.limits import MAX_UNDO_STEPS
from dungeon.model.actions import Action
from dungeon.pictures import labels
from dungeon.plays.remarks import remarks
from dungeon.plays.saves import Stamp, StampedSaves
from dungeon.storage.saves import Saved
from gamerules.plumbing.text import show


class Moment(NamedTuple):
    """A game that is never changed, and what led to it.

    `since_shown` counts the actions from the first that the solver played for the player. If that
    was before the game was loaded, it is more than can be undone.
    """

    game: Game
    events: tuple[Event, ...] = ()
    remarks: tuple[str, ...] = ()
    since_shown: int = 0

    @property
    def news(self) -> list[str]:
        return [*labels.news(self.events), *self.remarks]


class Origin(NamedTuple):
    """Where a level came from: its name in a list, or the request that makes another."""

    name: str | None = None
    another: dict[str, str] | None = None


class Play:
    """`plan` is the rest of a solution, which is kept for as long as the player follows it.

    `dead_end` is the position that was last proved impossible to win.
    """

    def __init__(self, game: Game, origin: Origin | None = None, *, assisted: bool = False) -> None:
        self._kept = Moment(game, tuple(world_of(game).events), since_shown=int(assisted))
        self.moments = deque([self._kept], maxlen=1 + MAX_UNDO_STEPS)
        self.origin = origin or Origin()
        self.save: Stamp | None = None
        self.plan: tuple[Action, ...] = ()
        self.dead_end: Game | None = None

    @classmethod
    def load(cls, saves: StampedSaves, name: str) -> Self:
        stamp, (game, assisted) = saves.stamp(name), saves.read(name)
        play = cls(game, assisted=assisted)
        play.save = stamp
        return play

    @property
    def now(self) -> Moment:
        return self.moments[-1]

    @property
    def game(self) -> Game:
        return self.now.game

    @property
    def is_unsaved(self) -> bool:
        """Whether leaving it would lose play that could go on."""
        return self.now is not self._kept and self.game.status == "playing"

    def apply(self, action: Action, *, shown: bool = False) -> None:
        after, planned = self.game.copy(), self.game.copy()
        events = after.apply(action)
        if self.plan:
            planned.apply(self.plan[0])
            self.plan = self.plan[1:] if planned == after else ()
        said, count = (*remarks(self.game, action, after, events),), self.now.since_shown
        self.moments.append(Moment(after, events, said, count + bool(shown or count)))

    def undo(self, steps: int = 1) -> None:
        if len(self.moments) == 1:
            raise InvalidActionError("there is nothing to undo")
        for _ in range(min(steps, len(self.moments) - 1)):
            self.moments.pop()
        self.plan = ()

    def limit_undo(self, steps: int) -> None:
        self.moments = deque(self.moments, maxlen=1 + steps)

    def question_before_saving(self, saves: StampedSaves, name: str) -> str | None:
        """Return what to ask, unless the name is free or this is that save's further progress."""
        if (stamp := saves.stamp(name)) is None:
            return None
        if stamp != self.save:
            return f"Another game is saved as {show(name)}. Replace it?"
        setback = self._setback()
        return setback and f"Replace the save {show(name)} with a game that {setback}?"

    def save_as(self, saves: StampedSaves, name: str) -> None:
        saves.write(name, Saved(self.game, assisted=self.now.since_shown > 0))
        self.save, self._kept = saves.stamp(name), self.now

    def fork(self) -> Self:
        """Return an independent copy, for a duplicated tab."""
        twin = copy.copy(self)
        twin.moments = self.moments.copy()
        return twin

    def _setback(self) -> str | None:
        """Return what about this game would make it a poor exchange for its own save."""
        if self.now is self._kept:
            return None
        if self.game.status != "playing":
            return f"is {self.game.status}"
        if self._came_through(self.dead_end):
            return "cannot be won"
        if self.now.since_shown and not self._kept.since_shown:
            return "the solver has played"
        return None if self._came_through(self._kept.game) else "has been undone past it"

    def _came_through(self, position: Game | None) -> bool:
        return any(moment.game is position for moment in self.moments)
