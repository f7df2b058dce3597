"""A line of play: a real game, and the actions that led to it."""

from collections.abc import Iterable
from typing import TypeAlias

from dungeon import events
from dungeon.errors import IllegalArgumentError, InvalidActionError
from dungeon.game import Game
from dungeon.model.actions import Action
from dungeon.model.choices import Status
from dungeon.model.grid import Cell
from dungeon.solver.scene import Scene
from gamerules import LimitError
from gamerules.plumbing.budget import Budget

# The last action and the trail before it. It holds no games, so those behind a line are freed.
Trail: TypeAlias = tuple[Action, "Trail"] | None

_LEAVES_THE_SCENE = (events.Moved, events.Blocked, events.Teleported, events.Spawned)


class Win(Exception):
    """Ends the search, from however deep in an errand."""

    def __init__(self, trail: Trail) -> None:
        self.actions = _actions_of(trail)


def _actions_of(trail: Trail) -> tuple[Action, ...]:
    backwards = []
    while trail:
        action, trail = trail
        backwards.append(action)
    return tuple(reversed(backwards))


class Line:
    """A value: `then` gives a new line. `happened` is what its last action did."""

    __slots__ = ("_scene", "budget", "game", "happened", "length", "trail")

    def __init__(self, game: Game, budget: Budget) -> None:
        self.game, self.budget = game, budget
        self.trail: Trail = None
        self.length = 0
        self.happened: tuple[events.Event, ...] = ()
        self._scene: Scene | None = None

    @property
    def cell(self) -> Cell:
        cell = self.game.cell
        assert cell is not None, "a line never holds a lost game"
        return cell

    @property
    def actions(self) -> tuple[Action, ...]:
        return _actions_of(self.trail)

    @property
    def scene(self) -> Scene:
        if self._scene is None:
            self._scene = Scene(self.game)
            self.budget.spend(1 + self._scene.size / 10)
        return self._scene

    def then(self, action: Action) -> "Line | None":
        """Return the line one action on, or None if that is refused or fatal."""
        self.budget.spend()
        game = self.game.copy()
        try:
            happened = game.apply(action)
        except (InvalidActionError, IllegalArgumentError, LimitError):
            return None
        if game.status is Status.WON:
            raise Win((action, self.trail))
        if game.status is Status.LOST:
            return None
        line = Line(game, self.budget)
        line.trail, line.length, line.happened = (action, self.trail), self.length + 1, happened
        for event in happened:
            if not isinstance(event, _LEAVES_THE_SCENE):
                return line
        line._scene = self._scene
        return line

    def branches(self, actions: Iterable[Action]) -> list["Line"]:
        return [line for action in actions if (line := self.then(action))]

    def saw(self, *kinds: type[events.Event]) -> bool:
        return any(isinstance(event, kinds) for event in self.happened)
