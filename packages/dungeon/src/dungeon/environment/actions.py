"""The numbered actions, and the mask of those that a game accepts."""

import numpy as np
from numpy.typing import NDArray

from dungeon.game import Game
from dungeon.model.actions import Action, Interact, parse_action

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

_INTERACT = ACTIONS.index("interact")
_BY_NUMBER = {n: parse_action(name) for n, name in enumerate(ACTIONS) if n != _INTERACT}
_NUMBERS = {action: number for number, action in _BY_NUMBER.items()}


class Menu:
    """What each number means in one position. `interact` takes the first target in range."""

    def __init__(self, legal: tuple[Action, ...]) -> None:
        self.legal = legal
        self.actions = {
            _INTERACT if isinstance(action, Interact) else _NUMBERS[action]: action
            for action in reversed(legal)
        }
        self.mask: NDArray[np.int8] = np.zeros(len(ACTIONS), np.int8)
        self.mask[list(self.actions)] = 1

    def following(self, game: Game) -> "Menu":
        """Return the menu for the game, which after most steps is this one."""
        legal = game.legal_actions()
        return self if legal == self.legal else Menu(legal)
