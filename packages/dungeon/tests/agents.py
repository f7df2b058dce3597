"""What the tests of the environment share."""

from dungeon import Interact

TASKS = ["Exit", "Key", "Boulder", "Circuit", "Craft", "Fight", "Mix"]
TARGETS = ["interact", "interact:2nd", "interact:3rd", *(f"interact:{n}th" for n in range(4, 14))]


def legal_names(game):
    targets = iter(TARGETS)
    return {next(targets) if type(a) is Interact else str(a) for a in game.legal_actions()}
