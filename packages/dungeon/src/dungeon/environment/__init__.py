"""A Gymnasium environment. Importing this module registers `Dungeon-v0` and `DungeonMaze-v0`."""

from gamerules.extras import needs_extra

with needs_extra("gamerules-dungeon", "gym", "the learning environment"):
    import gymnasium

    from dungeon.environment.actions import ACTIONS
    from dungeon.environment.env import DungeonEnv, Reward, default_reward
    from dungeon.environment.observations import PLANES, STATS

__all__ = ["ACTIONS", "PLANES", "STATS", "DungeonEnv", "Reward", "default_reward"]

gymnasium.register("Dungeon-v0", "dungeon.environment:DungeonEnv", kwargs={"map": "first-steps"})
gymnasium.register("DungeonMaze-v0", "dungeon.environment:DungeonEnv", kwargs={"map": None})
