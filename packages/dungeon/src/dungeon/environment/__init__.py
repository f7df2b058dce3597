"""Gymnasium environments. Importing this module registers their ids, such as `Dungeon-v1`."""

from gamerules.plumbing.extras import needs_extra

with needs_extra("gamerules-dungeon", "gym", "the learning environment"):
    from dungeon.environment import registration
    from dungeon.environment.env import DungeonEnv
    from dungeon.environment.episodes import Reward, default_reward
    from dungeon.environment.sources import MapLike, Maps
    from dungeon.environment.spaces import Observation
    from dungeon.environment.vector import DungeonVectorEnv

__all__ = [
    "DungeonEnv",
    "DungeonVectorEnv",
    "MapLike",
    "Maps",
    "Observation",
    "Reward",
    "default_reward",
]

registration.register()
