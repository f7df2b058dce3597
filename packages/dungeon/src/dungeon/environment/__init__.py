"""A Gymnasium environment. Importing this module registers `Dungeon-v0` and `DungeonMaze-v0`."""

from gamerules.plumbing.extras import needs_extra

with needs_extra("gamerules-dungeon", "gym", "the learning environment"):
    import gymnasium

    from dungeon.environment.actions import ACTIONS
    from dungeon.environment.env import DungeonEnv, Reward, default_reward
    from dungeon.environment.observations import PLANES, STATS

__all__ = ["ACTIONS", "PLANES", "STATS", "DungeonEnv", "Reward", "default_reward"]

# No wrapper slows a step: the tests run Gymnasium's checker, and a new one is ready to play.
for _name, _map in (("Dungeon-v0", "first-steps"), ("DungeonMaze-v0", None)):
    gymnasium.register(
        _name,
        "dungeon.environment:DungeonEnv",
        disable_env_checker=True,
        order_enforce=False,
        kwargs={"map": _map},
    )
