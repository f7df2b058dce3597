"""The ids that Gymnasium knows, and what it calls to make them."""

import functools
import inspect
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, SyncVectorEnv, VectorEnv

from dungeon.environment.env import DungeonEnv
from dungeon.environment.rooms import draw_room
from dungeon.environment.sources import generated, split_of
from dungeon.environment.spaces import ObservationKind
from dungeon.environment.tasks import TASK_ACTIONS, TASKS
from dungeon.environment.vector import DungeonVectorEnv
from dungeon.errors import IllegalArgumentError
from dungeon.limits import MAX_LEVEL_SIZE
from dungeon.model.maps import Map
from gamerules.plumbing.names import Names, suggestion
from gamerules.plumbing.text import show

_NO_LIMIT = -1
_TASK_NAMES = Names("task", {name: name for name in TASKS})
# What an id takes besides the arguments of `DungeonEnv`, by the first option of its row.
_OWN_OPTIONS = {
    "task": ("task", "split", "num_levels"),
    "mechanisms": ("mechanisms", "difficulty", "split", "num_levels"),
    "map": ("map",),
}
# Each row is plain data, so that a data set can store it and make the environment again.
_IDS: dict[str, dict[str, Any]] = {
    "Dungeon-v1": {"map": "first-steps"},
    "DungeonMaze-v1": {"map": None},
    **{
        f"Dungeon{name}-v1": {
            "task": name,
            "split": "train",
            "num_levels": 1000,
            "observation": "compact",
            "actions": ",".join(TASK_ACTIONS),
            "max_steps": task.max_steps,
        }
        for name, task in TASKS.items()
    },
    "DungeonLevels-v1": {
        "mechanisms": "keys,boulders,portals",
        "difficulty": "easy",
        "split": "train",
        "num_levels": 200,
    },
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
    options = {name: _plain(value) for name, value in options.items()}
    own = next(names for first in options if (names := _OWN_OPTIONS.get(first)))
    known = [*own, *inspect.getfullargspec(DungeonEnv).kwonlyargs]
    for name in options:
        if name not in known:
            hint = suggestion(name, known)
            raise IllegalArgumentError(f"this environment has no argument {show(name)}{hint}")
    if "map" in options:
        return DungeonEnv(**options)
    make: Callable[[int], Map]
    if "task" in options:
        make = functools.partial(draw_room, _TASK_NAMES.find(options.pop("task")))
    else:
        make = generated(options.pop("mechanisms"), options.pop("difficulty"))
        if options.get("view_radius") is None:
            options.setdefault("max_size", MAX_LEVEL_SIZE)
    return DungeonEnv(split_of(make, options.pop("split"), options.pop("num_levels")), **options)


make_one.metadata = DungeonEnv.metadata  # type: ignore[attr-defined]


def make_many(num_envs: int, **options: Any) -> VectorEnv[Any, Any, Any]:
    names = inspect.getfullargspec(DungeonVectorEnv).kwonlyargs
    own = {name: _plain(options.pop(name)) for name in names if name in options}
    if own.get("max_episode_steps") == _NO_LIMIT:
        del own["max_episode_steps"]
    is_text = ObservationKind(options.get("observation", "planes")) is ObservationKind.TEXT
    if not is_text or own.get("engine") == "compiled":
        return DungeonVectorEnv(make_one(**options), _plain(num_envs), **own)

    def make() -> gymnasium.Env[Any, Any]:
        env, limit = make_one(**options), own.get("max_episode_steps")
        return env if limit is None else gymnasium.wrappers.TimeLimit(env, limit)

    mode = own.get("autoreset_mode", AutoresetMode.NEXT_STEP)
    return SyncVectorEnv([make] * num_envs, autoreset_mode=mode)


def _plain(value: Any) -> Any:
    """Return a NumPy scalar, as a sweep over settings gives, as Python's own."""
    return value.item() if isinstance(value, np.generic) else value
