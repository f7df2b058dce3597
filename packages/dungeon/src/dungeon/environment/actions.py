"""The numbered actions, and the mask of those that a game accepts."""

import numpy as np
from numpy.typing import NDArray

from dungeon.game import Game
from dungeon.model.actions import Action, Interact, parse_action
from dungeon.model.entities import MERCENARIES, WEAPONS, EntityType, Item
from dungeon.model.world import World

_MOVES = ("up", "down", "left", "right", "wait")
_USABLE = ("bomb", "health_potion", "invincibility_potion", "invisibility_potion")
_BUILDABLE = ("bow", "sceptre", "shield", "midnight_armour")

# Trained agents rely on these numbers, so they never change.
ACTIONS: tuple[str, ...] = (
    *_MOVES,
    *(f"{move}+use:{item}".removeprefix("wait+") for item in _USABLE for move in _MOVES),
    *(f"build:{item}" for item in _BUILDABLE),
    "interact",
    "rewind:1",
    "rewind:5",
)

_ZOMBIE, _SPAWNER = EntityType.ZOMBIE_TOAST, EntityType.ZOMBIE_TOAST_SPAWNER
_STONE = EntityType.SUN_STONE
_MEANS = WEAPONS | {_STONE, EntityType.TREASURE, EntityType.SCEPTRE}
_INTERACT = ACTIONS.index("interact")
_BY_NUMBER = {n: parse_action(name) for n, name in enumerate(ACTIONS) if n != _INTERACT}
_NUMBERS = {action: number for number, action in _BY_NUMBER.items()}


class Menu:
    """What each number means in one position. `interact` takes the first target in range."""

    def __init__(self) -> None:
        self.actions: dict[int, Action] = {}
        self.mask: NDArray[np.int8] = np.zeros(len(ACTIONS), np.int8)
        self._legal: tuple[Action, ...] = ()
        self._inventory: tuple[Item, ...] | None = None
        self._has_means = self._was_settled = False

    def update(self, game: Game, world: World) -> None:
        """Follow the game. The legal actions are listed only if they may have changed."""
        if world.inventory is not self._inventory:
            self._inventory, self._was_settled = world.inventory, False
            free = not world.setup.rules.bribe_price
            self._has_means = free or any(item.type in _MEANS for item in world.inventory)
        settled = world.status == "playing" and not (self._has_means and _has_occasion(world))
        if settled and self._was_settled:
            return
        self._was_settled = settled
        if (legal := game.legal_actions()) != self._legal:
            self._legal = legal
            self.actions = {
                _INTERACT if isinstance(action, Interact) else _NUMBERS[action]: action
                for action in reversed(legal)
            }
            self.mask[:] = 0
            self.mask[list(self.actions)] = 1


def _has_occasion(world: World) -> bool:
    """Return whether a target may be in range, or a zombie may forbid midnight armour."""
    rules, (x, y) = world.setup.rules, world.cell
    for each in world.creatures:
        if each.type in MERCENARIES:
            if abs(each.cell[0] - x) + abs(each.cell[1] - y) <= rules.bribe_range and not each.ally:
                return True
        elif each.type is _ZOMBIE and world.held(_STONE):
            return True
    for spawner in world.scenery.of(_SPAWNER):
        if abs(spawner.cell[0] - x) + abs(spawner.cell[1] - y) <= 1:
            return True
    return False
