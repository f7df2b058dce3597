"""The ids that Gymnasium knows, and what it calls to make them."""

from typing import Any

import gymnasium

from dungeon.environment.env import DungeonEnv
from dungeon.environment.generated import generated_maps
from dungeon.environment.vector import DungeonVectorEnv
from dungeon.limits import MAX_LEVEL_SIZE

_NO_LIMIT = -1
_LEVELS = {
    "mechanisms": "keys,boulders,portals",
    "difficulty": "easy",
    "split": "train",
    "num_levels": 200,
}
_IDS: dict[str, dict[str, Any]] = {
    "Dungeon-v1": {"map": "first-steps"},
    "DungeonMaze-v1": {"map": None},
    "DungeonLevels-v1": _LEVELS,
}


def register() -> None:
    for name, options in _IDS.items():
        gymnasium.register(
            name,
            f"{__name__}:make_one",
            vector_entry_point=f"{__name__}:make_many",
            # No wrapper slows a step: the tests run the checker, and a new one is ready to play.
            disable_env_checker=True,
            order_enforce=False,
            kwargs=options,
        )


def make_one(**options: Any) -> DungeonEnv:
    if options.keys() >= _LEVELS.keys():
        levels = generated_maps(**{name: options.pop(name) for name in _LEVELS})
        if options.get("view_radius") is None:
            options.setdefault("max_size", MAX_LEVEL_SIZE)
        return DungeonEnv(levels, **options)
    return DungeonEnv(**options)


make_one.metadata = DungeonEnv.metadata  # type: ignore[attr-defined]


def make_many(
    num_envs: int,
    *,
    workers: int = 1,
    copy: bool = True,
    max_episode_steps: int | None = None,
    **options: Any,
) -> DungeonVectorEnv:
    env = make_one(**options)
    limit = None if max_episode_steps == _NO_LIMIT else max_episode_steps
    return DungeonVectorEnv(env, num_envs, workers=workers, copy=copy, max_episode_steps=limit)
