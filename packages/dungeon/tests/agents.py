"""What the tests of the environment share."""

from scenes import scene

from dungeon import Interact
from dungeon.environment import DungeonEnv

TASKS = ["Exit", "Key", "Boulder", "Circuit", "Craft", "Fight", "Mix"]
TARGETS = ["interact", "interact:2nd", "interact:3rd", *(f"interact:{n}th" for n in range(4, 14))]


def legal_names(game):
    targets = iter(TARGETS)
    return {next(targets) if type(a) is Interact else str(a) for a in game.legal_actions()}


def environment(picture, *legend, goal="exit", figures=None, **options):
    """Return an environment on a `scene`, reset with seed 0."""
    game = scene(picture, *legend, goal=goal, **figures or {})
    env = DungeonEnv(game.map, rules=game.rules, **options)
    env.reset(seed=0)
    return env


def allowed(env):
    return [
        name for name, is_legal in zip(env.actions, env.action_masks(), strict=True) if is_legal
    ]
