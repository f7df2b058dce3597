"""The ids that Gymnasium knows, and what it calls to make them."""

import inspect
from typing import Any

import gymnasium

from dungeon.environment.env import DungeonEnv
from dungeon.environment.generated import generated_maps
from dungeon.environment.vector import DungeonVectorEnv
from dungeon.limits import MAX_FIGURE, MAX_LEVEL_SIZE

_NO_LIMIT = -1
_LEVELS = {
    "mechanisms": "keys,boulders,portals",
    "difficulty": "easy",
    "split": "train",
    "num_levels": 200,
}
_IDS: dict[str, dict[str, Any]] = {
    "Dungeon-v0": {"map": "first-steps"},
    "DungeonMaze-v0": {"map": None},
    "Dungeon-v1": {"map": "first-steps", "version": 1},
    "DungeonMaze-v1": {"map": None, "version": 1},
    "DungeonLevels-v1": {**_LEVELS, "version": 1},
}


def register() -> None:
    for name, options in _IDS.items():
        gymnasium.register(
            name,
            f"{__name__}:make_one",
            # Programs written for version 0 expect `make_vec` to give a `SyncVectorEnv`.
            vector_entry_point=f"{__name__}:make_many" if "version" in options else None,
            # No wrapper slows a step: the tests run the checker, and a new one is ready to play.
            disable_env_checker=True,
            order_enforce=False,
            kwargs=options,
        )


def make_one(**options: Any) -> DungeonEnv:
    # `gymnasium.make` tells an environment nothing of `max_episode_steps`, and only wraps it. To
    # register a limit instead would wrap every environment, and hide attributes that users read.
    frame = inspect.currentframe()
    caller = frame.f_back.f_locals if frame and frame.f_back else {}
    registered = getattr(caller.get("env_spec"), "max_episode_steps", None)
    return _make(caller.get("max_episode_steps") or registered, options)


make_one.metadata = DungeonEnv.metadata  # type: ignore[attr-defined]


def make_many(
    num_envs: int,
    *,
    workers: int = 1,
    copy: bool = True,
    max_episode_steps: int | None = None,
    **options: Any,
) -> DungeonVectorEnv:
    env = _make(max_episode_steps, options)
    limit = None if max_episode_steps == _NO_LIMIT else max_episode_steps
    return DungeonVectorEnv(env, num_envs, workers=workers, copy=copy, max_episode_steps=limit)


def _make(max_episode_steps: int | None, options: dict[str, Any]) -> DungeonEnv:
    if max_episode_steps is not None:
        limit = MAX_FIGURE if max_episode_steps == _NO_LIMIT else max_episode_steps
        options.setdefault("max_steps", limit)
    if options.keys() >= _LEVELS.keys():
        levels = generated_maps(**{name: options.pop(name) for name in _LEVELS})
        if options.get("view_radius") is None:
            options.setdefault("max_size", MAX_LEVEL_SIZE)
        return DungeonEnv(levels, **options)
    return DungeonEnv(**options)
