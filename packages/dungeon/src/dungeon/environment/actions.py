"""The numbered actions, and the mask of those that a game accepts."""

import functools
import itertools
import re
from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from dungeon.errors import IllegalArgumentError, finding
from dungeon.limits import MAX_TARGETS
from dungeon.model.actions import Action, Build, Interact, Rewind, Tick, parse_action
from dungeon.model.catalogue import ADDED_BY, ITEMS, RECIPES, USABLE, EntityType
from dungeon.model.entities import Item
from dungeon.model.grid import Direction
from dungeon.model.world import Setup, World
from dungeon.rules.options import legal_actions, means_of
from gamerules.plumbing.names import Names
from gamerules.plumbing.text import show

# A number n, from 0, stands for interacting with the nth target in range, in reading order.
Meaning: TypeAlias = Action | int

# The cells within the usual range of a bribe, so that maps differ in no action.
USUAL_TARGETS = 13
_TARGET = re.compile(r"interact(?::([0-9]+)[a-z]{2})?")


def action_names(targets: int) -> tuple[str, ...]:
    """Return the name of every action. Trained agents rely on the order."""
    buildable = [kind for kind, item in ITEMS.items() if item.recipe is not None]
    built_in = _names(
        [None, *sorted(USABLE.keys() - ADDED_BY)], [k for k in buildable if k not in ADDED_BY]
    )
    first, *others = map(_target_name, range(targets))
    rewinds = map(str, (Rewind(1), Rewind(5)))
    return tuple(dict.fromkeys([*built_in, first, *rewinds, *others, *_names(USABLE, RECIPES)]))


def chosen_names(wanted: Iterable[str] | str, names: tuple[str, ...]) -> tuple[str, ...]:
    """Return some of the names in their true spelling, from a list or from text with commas."""
    known = Names("action", {name: name for name in names})
    with finding():
        chosen = tuple(map(known.find, wanted.split(",") if isinstance(wanted, str) else wanted))
    if not 0 < len(chosen) == len(set(chosen)):
        raise IllegalArgumentError(f"expected some actions, each once, not {show(list(chosen))}")
    return chosen


def most_targets(setup: Setup) -> int:
    """Return how many cells can hold a target in range at once."""
    reach = max(1, setup.rules.bribe_range)
    return min(2 * reach * (reach + 1) + 1, setup.map.width * setup.map.height, MAX_TARGETS)


def meaning(name: str) -> Meaning:
    target = _TARGET.fullmatch(name)
    return int(target[1] or 1) - 1 if target else parse_action(name)


def numbers_in(names: tuple[str, ...], world: World) -> dict[Action, int]:
    """Return the number of each legal action that has one."""
    actions, _ = _numbered(names, legal_actions(world, means_of(world)))
    return {action: number for number, action in actions.items()}


def _names(usable: Iterable[EntityType | None], buildable: Iterable[EntityType]) -> list[str]:
    ticks = (Tick(way, item) for item in usable for way in (*Direction, None))
    return [str(action) for action in (*ticks, *map(Build, buildable))]


def _target_name(index: int) -> str:
    place = index + 1
    ending = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10)
    return f"interact:{place}{ending or 'th'}" if index else "interact"


class Menu:
    """What each number means in one position. After the end the mask allows every number."""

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
    targets = map(_target_name, itertools.count())
    named = {next(targets) if isinstance(each, Interact) else str(each): each for each in legal}
    actions = {number: named[name] for number, name in enumerate(names) if name in named}
    # A learner that samples by the mask needs something to draw, even when the game is over.
    return actions, np.array([name in named or not legal for name in names])
