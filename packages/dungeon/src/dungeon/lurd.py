"""Solutions as Sokoban players write them."""

from collections.abc import Iterable

from dungeon.errors import IllegalArgumentError
from dungeon.events import Moved, Pushed
from dungeon.game import Game
from dungeon.model.actions import Action, Tick


def format_lurd(game: Game, actions: Iterable[Action]) -> str:
    """Return steps from this position as `l`, `u`, `r` and `d`, in capitals where they push.

    A step into a wall moves nothing and is left out. `parse_actions` reads the letters back.
    """
    game, letters = game.copy(), []
    for action in actions:
        if not isinstance(action, Tick) or action.use is not None or action.direction is None:
            raise IllegalArgumentError(f"LURD has no letter for the action {action}")
        happened = set(map(type, game.apply(action)))
        if Moved in happened:
            letter = action.direction[0]
            letters.append(letter.upper() if Pushed in happened else letter)
    return "".join(letters)
