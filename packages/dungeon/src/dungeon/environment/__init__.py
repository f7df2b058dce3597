"""Gymnasium environments. Importing this module registers their ids, such as `Dungeon-v1`."""

from gamerules.plumbing.extras import needs_extra

with needs_extra("gamerules-dungeon", "gym", "the learning environment"):
    from dungeon.environment import registration
    from dungeon.environment.demonstrations import Demonstration, demonstrate, save_minari
    from dungeon.environment.env import DungeonEnv
    from dungeon.environment.episodes import default_reward
    from dungeon.environment.vector import DungeonVectorEnv

__all__ = [
    "Demonstration",
    "DungeonEnv",
    "DungeonVectorEnv",
    "default_reward",
    "demonstrate",
    "save_minari",
]

registration.register()
