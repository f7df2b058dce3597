"""Many environments that write into one set of arrays, in this process or in several."""

import math
import operator
from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from dungeon.environment.env import DungeonEnv, plan_of
from dungeon.environment.shards import Shards
from dungeon.environment.spaces import Observation
from dungeon.errors import IllegalArgumentError
from dungeon.game import Game
from dungeon.limits import MAX_VECTOR_BYTES, MAX_VECTOR_ENVS
from gamerules import GameRulesError, LimitError
from gamerules.plumbing.jobs import WORKERS
from gamerules.plumbing.text import show
from gamerules.plumbing.validators import Bounded


class DungeonVectorEnv(VectorEnv[Observation, NDArray[Any], NDArray[Any]]):
    """`num_envs` environments like `env`, equal step for step to a `SyncVectorEnv` of them.

    `gymnasium.make_vec` makes one for a `-v1` id. `workers` processes share the games; with 1, all
    are played in this process. With `copy=False` an observation is the shared arrays themselves,
    which must not be written to, and which the next step overwrites. `max_episode_steps` does
    what a `TimeLimit` round each environment would.
    """

    def __init__(
        self,
        env: DungeonEnv,
        num_envs: int,
        *,
        workers: int = 1,
        copy: bool = True,
        max_episode_steps: int | None = None,
    ) -> None:
        Bounded(1, limit=MAX_VECTOR_ENVS).check("num_envs", num_envs)
        WORKERS.check("workers", workers)
        if max_episode_steps is not None:
            Bounded(1).check("max_episode_steps", max_episode_steps)
        self._plan, self._copy, self.num_envs = plan_of(env), copy, num_envs
        shapes = map(self._plan.lens.canvas_shape, self._plan.source.known)
        if num_envs * max(map(math.prod, shapes)) > MAX_VECTOR_BYTES:
            raise LimitError(f"the grids are past the limit of {MAX_VECTOR_BYTES:,} bytes")
        self.metadata = {**env.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}
        self.render_mode = env.render_mode
        self.actions, self.planes, self.stats = env.actions, env.planes, env.stats
        self.single_observation_space = env.observation_space
        self.single_action_space = env.action_space
        self.observation_space = batch_space(env.observation_space, num_envs)
        self.action_space = batch_space(env.action_space, num_envs)
        self._time_limit, self._steps = max_episode_steps, np.zeros(num_envs, np.int64)
        # Games are changed in place, so an error leaves them half played.
        self._is_spoilt = False
        self._shards = Shards(self._plan, num_envs, min(workers, num_envs))

    def games(self) -> tuple[Game, ...]:
        """Return a copy of each game in play."""
        return tuple(self._shards.ask("games"))

    def action_masks(self) -> NDArray[np.int8]:
        """Return, for each game, 1 for each action that it would accept now."""
        return self._shards.board.arrays.mask.copy()

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, dict[str, Any]]:
        """Start new episodes, with `seed`, `seed + 1` and so on, or with a seed for each.

        `options` are as for one environment, and `reset_mask` may say which games to reset.
        """
        count, options = self.num_envs, dict(options or {})
        chosen = np.array(options.pop("reset_mask", np.ones(count)), bool)
        if seed is None:
            seeds: list[int | None] = [None] * count
        elif isinstance(seed, Sequence | np.ndarray):
            seeds = [None if each is None else operator.index(each) for each in seed]
        else:
            seeds = [operator.index(seed) + n for n in range(count)]
        if len(seeds) != count or chosen.shape != (count,):
            raise IllegalArgumentError(
                f"expected a seed and a reset_mask entry for each of {count}"
            )
        for each in filter(None, seeds):
            Bounded(0).check("seed", each)
        start = self._plan.start_in(options)
        self._is_spoilt &= not chosen.all()
        self._play("reset", seeds, chosen, start)
        self._steps[chosen] = 0
        masks = self.action_masks() * chosen[:, None]
        levels = {"level_seed": self._shards.board.levels * chosen, "_level_seed": chosen}
        return self._observation(), {"action_mask": masks, "_action_mask": chosen, **levels}

    def step(
        self, actions: NDArray[Any]
    ) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        """Take an action in each game. One that ended in the last step is reset instead."""
        numbers, board, last = np.asarray(actions), self._shards.board, len(self.actions) - 1
        is_shaped = numbers.shape == (self.num_envs,) and numbers.dtype.kind in "iu"
        if not (is_shaped and numbers.min() >= 0 and numbers.max() <= last):
            raise IllegalArgumentError(
                f"expected {self.num_envs} actions from 0 to {last}, not {show(numbers.tolist())}"
            )
        board.actions[:] = numbers
        stepped = ~(board.flags[0] | board.flags[1])
        self._play("step")
        if self._time_limit:
            self._steps = (self._steps + 1) * stepped
            board.flags[1] |= self._steps >= self._time_limit
        terminated, truncated, won = board.flags.copy()
        info = {"action_mask": self.action_masks(), "_action_mask": np.ones(self.num_envs, bool)}
        info |= {"level_seed": board.levels.copy(), "_level_seed": np.ones(self.num_envs, bool)}
        if stepped.any():
            info |= {"is_success": won, "_is_success": stepped}
        return self._observation(), board.rewards.copy(), terminated, truncated, info

    def render(self) -> tuple[Any, ...] | None:
        """Return each game as text or as an image, by `render_mode`."""
        return tuple(self._shards.ask("render"))

    def close_extras(self, **kwargs: Any) -> None:
        """Stop the worker processes. `close` calls this."""
        # Gymnasium may close one whose arguments were refused.
        if hasattr(self, "_shards"):
            self._shards.close()

    def _play(self, method: str, *arguments: object) -> None:
        if self._is_spoilt:
            raise GameRulesError("the last call was cut short by an error: reset all the games")
        self._is_spoilt = True
        self._shards.ask(method, *arguments)
        self._is_spoilt = False

    def _observation(self) -> Observation:
        arrays = self._shards.board.arrays
        if self._copy:
            return self._plan.lens.copied(arrays)
        assert isinstance(self.single_observation_space, gymnasium.spaces.Dict)
        return {name: getattr(arrays, name) for name in self.single_observation_space}
