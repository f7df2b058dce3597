"""The numbered actions, and the mask of those that a game accepts."""

import numpy as np
from numpy.typing import NDArray

from dungeon.game import Game
from dungeon.model.actions import Action, Interact, parse_action
from dungeon.model.entities import MERCENARIES, EntityType, Item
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
_INTERACT = ACTIONS.index("interact")
_BY_NUMBER = {n: parse_action(name) for n, name in enumerate(ACTIONS) if n != _INTERACT}
_NUMBERS = {action: number for number, action in _BY_NUMBER.items()}


class Menu:
    """What each number means in one position. `interact` takes the first target in range."""

    def __init__(self) -> None:
        self.actions: dict[int, Action] = {}
        self.mask: NDArray[np.int8] = np.zeros(len(ACTIONS), np.int8)
        self._legal: tuple[Action, ...] = ()
        # The inventory for which the menu holds wherever the player walks, if there is one.
        self._settled_for: tuple[Item, ...] | None = None

    def update(self, game: Game, world: World) -> None:
        settled = world.status == "playing" and not _surroundings_matter(world)
        if settled and world.inventory is self._settled_for:
            return
        self._settled_for = world.inventory if settled else None
        if (legal := game.legal_actions()) != self._legal:
            self._legal = legal
            self.actions = {
                _INTERACT if isinstance(action, Interact) else _NUMBERS[action]: action
                for action in reversed(legal)
            }
            self.mask[:] = 0
            self.mask[list(self.actions)] = 1


def _surroundings_matter(world: World) -> bool:
    """Return False if the inventory alone decides the legal actions, as it mostly does."""
    rules, (x, y) = world.setup.rules, world.cell
    if not world.inventory and rules.bribe_price:
        return False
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
