"""The numbered actions, and the mask of those that a game accepts."""

import functools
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
_BUILT_IN = (
    *_names([None, *sorted(USABLE.keys() - ADDED_BY)], _BUILDABLE),
    _INTERACT,
    "rewind:1",
    "rewind:5",
)


def action_names() -> tuple[str, ...]:
    """Return the name of every action, with those that extensions add last."""
    return tuple(dict.fromkeys([*_BUILT_IN, *_names(USABLE, RECIPES)]))


class Menu:
    """What each number means in one position. `interact` takes the first target in range."""

    def __init__(self, names: tuple[str, ...], mask: NDArray[np.int8]) -> None:
        self.actions: dict[int, Action] = {}
        self._names, self._mask = names, mask
        self._legal: tuple[Action, ...] | None = None
        self._inventory: tuple[Item, ...] | None = None

    def restart(self, world: World) -> None:
        self._inventory = None
        self.update(world)

    def update(self, world: World) -> None:
        """Follow the game. The legal actions are listed only if they may have changed."""
        if world.inventory is not self._inventory:
            self._inventory, self._means = world.inventory, means_of(world)
        elif self._means.is_settled and world.status == "playing":
            return
        if (legal := legal_actions(world, self._means)) != self._legal:
            self._legal = legal
            self.actions, self._mask[:] = _numbered(self._names, legal)


@functools.lru_cache(maxsize=1024)
def _numbered(
    names: tuple[str, ...], legal: tuple[Action, ...]
) -> tuple[dict[int, Action], NDArray[np.bool_]]:
    named = {_INTERACT if isinstance(each, Interact) else str(each): each for each in legal[::-1]}
    actions = {number: named[name] for number, name in enumerate(names) if name in named}
    return actions, np.array([name in named for name in names])
