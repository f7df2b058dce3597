"""Importing this registers `Dungeon-v0`, `DungeonMaze-v0` and their `-v1` with Gymnasium."""

from gamerules.plumbing.extras import needs_extra

with needs_extra("gamerules-dungeon", "gym", "the learning environment"):
    import gymnasium

    from dungeon.environment.actions import ACTIONS
    from dungeon.environment.env import DungeonEnv, Reward, default_reward
    from dungeon.environment.observations import PLANES, STATS, Observation

__all__ = ["ACTIONS", "PLANES", "STATS", "DungeonEnv", "Observation", "Reward", "default_reward"]

# No wrapper slows a step: the tests run Gymnasium's checker, and a new one is ready to play.
for _name, _map in (("Dungeon", "first-steps"), ("DungeonMaze", None)):
    for _version in (0, 1):
        gymnasium.register(
            f"{_name}-v{_version}",
            "dungeon.environment:DungeonEnv",
            disable_env_checker=True,
            order_enforce=False,
            kwargs={"map": _map, "version": _version},
        )
