"""The numbered actions, and the mask of those that a game accepts."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from dungeon.model.actions import Action, Build, Interact, Tick
from dungeon.model.catalogue import ADDED_BY, ITEMS, RECIPES, USABLE, EntityType
from dungeon.model.entities import Item
from dungeon.model.grid import Direction
from dungeon.model.world import World
from dungeon.rules.options import legal_actions, means_of

_INTERACT = "interact"


def _names(usable: Iterable[EntityType | None], buildable: Iterable[EntityType]) -> list[str]:
    ticks = (Tick(way, item) for item in usable for way in (*Direction, None))
    return [str(action) for action in (*ticks, *map(Build, buildable))]


_BUILDABLE = [
    kind for kind, item in ITEMS.items() if kind not in ADDED_BY and item.recipe is not None
]
# Trained agents rely on these numbers, so they never change.
ACTIONS: tuple[str, ...] = (
    *_names([None, *sorted(USABLE.keys() - ADDED_BY)], _BUILDABLE),
    _INTERACT,
    "rewind:1",
    "rewind:5",
)


def added_actions() -> list[str]:
    """Return the names of the actions that extensions add."""
    return [name for name in _names(USABLE, RECIPES) if name not in ACTIONS]


class Menu:
    """What each number means in one position. `interact` takes the first target in range."""

    def __init__(self, names: Iterable[str], world: World) -> None:
        self._numbers = {name: number for number, name in enumerate(names)}
        self.actions: dict[int, Action] = {}
        self.mask: NDArray[np.int8] = np.zeros(len(self._numbers), np.int8)
        self._legal: tuple[Action, ...] = ()
        self._inventory: tuple[Item, ...] | None = None
        self.update(world)

    def update(self, world: World) -> None:
        """Follow the game. The legal actions are listed only if they may have changed."""
        if world.inventory is not self._inventory:
            self._inventory, self._means = world.inventory, means_of(world)
        elif self._means.is_settled and self._legal and world.status == "playing":
            return
        if (legal := legal_actions(world, self._means)) != self._legal:
            self._legal = legal
            named = {_INTERACT if isinstance(a, Interact) else str(a): a for a in reversed(legal)}
            self.actions = {self._numbers[n]: a for n, a in named.items() if n in self._numbers}
            self.mask[:] = 0
            self.mask[list(self.actions)] = 1
