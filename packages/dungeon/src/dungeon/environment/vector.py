"""Many environments that write into one set of arrays."""

import operator
from collections.abc import Callable, Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from dungeon.environment.batches import Flags, Snapshot, check_grids
from dungeon.environment.engines import Engine
from dungeon.environment.env import DungeonEnv, episode_of, plan_of, twin_of
from dungeon.environment.spaces import Observation, ObservationKind
from dungeon.errors import IllegalArgumentError, InvalidActionError, finding
from dungeon.game import Game
from dungeon.limits import MAX_VECTOR_ENVS
from gamerules import GameRulesError
from gamerules.plumbing.jobs import WORKERS
from gamerules.plumbing.names import Names
from gamerules.plumbing.text import show
from gamerules.plumbing.validators import Bounded

_MODES = Names("autoreset mode", {mode.value: mode for mode in AutoresetMode})


class DungeonVectorEnv(VectorEnv[Observation, NDArray[Any], NDArray[Any]]):
    """`num_envs` environments like `env`, equal step for step to a `SyncVectorEnv` of them.

    `gymnasium.make_vec` makes one. The `engine` is `compiled`, `python`, or with `auto` the
    compiled one for as long as it can play the games. It shares them among `workers` threads.

    With `copy=False` an observation is the shared arrays themselves, which must not be written
    to, and which the next step overwrites. `max_episode_steps` does what a `TimeLimit` round each
    environment would.
    """

    def __init__(
        self,
        env: DungeonEnv,
        num_envs: int,
        *,
        engine: str = "auto",
        workers: int = 1,
        copy: bool = True,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    ) -> None:
        Bounded(1, limit=MAX_VECTOR_ENVS).check("num_envs", num_envs)
        WORKERS.check("workers", workers)
        if max_episode_steps is not None:
            Bounded(1).check("max_episode_steps", max_episode_steps)
        with finding():
            self.autoreset_mode = _MODES.find(getattr(autoreset_mode, "value", autoreset_mode))
        self._plan, self._copy, self.num_envs = plan_of(env), copy, num_envs
        if self._plan.lens.kind is ObservationKind.TEXT:
            raise IllegalArgumentError("text has no arrays to share: use a SyncVectorEnv")
        check_grids(num_envs, self._plan.lens.grid_shape)
        self.metadata = {**env.metadata, "autoreset_mode": self.autoreset_mode}
        self.render_mode = env.render_mode
        self.actions, self.planes, self.stats = env.actions, env.planes, env.stats
        self.codes, self.objectives = env.codes, env.objectives
        self.single_observation_space = env.observation_space
        self.single_action_space = env.action_space
        self.observation_space = batch_space(env.observation_space, num_envs)
        self.action_space = batch_space(env.action_space, num_envs)
        self._time_limit, self._steps = max_episode_steps, np.zeros(num_envs, np.int64)
        self._has_ended: Flags = np.zeros(num_envs, bool)
        # Games are changed in place, so an error leaves them half played.
        self._is_spoilt = False
        self._engine = Engine(self._plan, num_envs, engine, min(workers, num_envs))
        # Single environments stand in for the games in `call`. They are made when first needed.
        self._model = twin_of(env)
        self._singles: list[DungeonEnv] = []
        self._unused_seeds: dict[int, int] = {}

    @property
    def engine(self) -> str:
        """What plays the games now: `compiled` or `python`."""
        return "python" if self._engine.reason else "compiled"

    @property
    def engine_reason(self) -> str | None:
        """Why the engine is `python`, if it is."""
        return self._engine.reason

    @property
    def np_random_seed(self) -> tuple[int, ...]:  # type: ignore[override]
        """The seed of each environment's `np_random`."""
        return tuple(env.np_random_seed for env in self._environments())

    @property  # type: ignore[misc]
    def np_random(self) -> tuple[np.random.Generator, ...]:  # type: ignore[override]
        """Each environment's NumPy generator, from which the games draw nothing."""
        return tuple(env.np_random for env in self._environments())

    def games(self) -> tuple[Game, ...]:
        """Return a copy of each game in play."""
        return tuple(self._engine.batch.snapshot(row).game for row in range(self.num_envs))

    def action_masks(self) -> NDArray[np.int8]:
        """Return, for each game, 1 for each action that it would accept now."""
        return self._engine.batch.arrays.mask.copy()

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
        chosen = np.array(options.pop("reset_mask", np.ones(count, bool)))
        if chosen.shape != (count,) or chosen.dtype != bool:
            raise IllegalArgumentError(f"expected a reset_mask of {count} booleans")
        seeds = None if seed is None else _seeds(seed, count)
        start = self._plan.start_in(options)
        self._is_spoilt &= not chosen.all()
        self._play(self._engine.batch.reset, chosen, seeds, start)
        self._steps[chosen], self._has_ended[chosen] = 0, False
        given = enumerate(seeds or ())
        self._unused_seeds |= {row: each for row, each in given if chosen[row] and each is not None}
        return self._observation(), self._info(chosen, np.zeros(count, bool))

    def step(
        self, actions: NDArray[Any]
    ) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        """Take an action in each game, and reset those that end as `autoreset_mode` says."""
        numbers, last = np.asarray(actions), len(self.actions) - 1
        is_shaped = numbers.shape == (self.num_envs,) and numbers.dtype.kind in "iu"
        if not (is_shaped and numbers.min() >= 0 and numbers.max() <= last):
            raise IllegalArgumentError(
                f"expected {self.num_envs} actions from 0 to {last}, not {show(numbers.tolist())}"
            )
        if self.autoreset_mode is AutoresetMode.DISABLED and self._has_ended.any():
            raise InvalidActionError(
                f"game {self._has_ended.argmax()} has ended: reset it, by the option reset_mask"
            )
        self._play(self._engine.batch.step, numbers, self._has_ended)
        outcomes, stepped = self._engine.batch.outcomes, ~self._has_ended
        terminated, truncated = outcomes.terminated.copy(), outcomes.truncated.copy()
        if self._time_limit:
            self._steps = (self._steps + 1) * stepped
            truncated |= self._steps >= self._time_limit
        ended, info = terminated | truncated, {}
        if self.autoreset_mode is not AutoresetMode.SAME_STEP:
            self._has_ended = ended
        elif ended.any():
            info, stepped = self._final_info(ended), ~ended
            self._play(self._engine.batch.reset, ended, None, None)
            self._steps[ended] = 0
        info |= self._info(np.ones(self.num_envs, bool), stepped)
        return self._observation(), outcomes.rewards.copy(), terminated, truncated, info

    def render(self) -> tuple[Any, ...] | None:
        """Return each game as text or as an image, by `render_mode`."""
        return self.call("render")

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """Call a method of each game's `DungeonEnv`, or return its attribute of that name."""
        if name == "action_masks" and not any(name in vars(env) for env in self._singles):
            # A learner may ask for these in every step.
            return tuple(self.action_masks())
        answers = []
        for row, env in enumerate(self._environments()):
            before = self._engine.batch.snapshot(row)
            before.put_in(episode_of(env))
            found = env.get_wrapper_attr(name)
            answers.append(found(*args, **kwargs) if callable(found) else found)
            if (after := Snapshot.of(episode_of(env))) != before:
                self._play(self._engine.batch.restore, row, after)
        return tuple(answers)

    def get_attr(self, name: str) -> tuple[Any, ...]:
        """Return an attribute of each game's `DungeonEnv`."""
        return self.call(name)

    def set_attr(self, name: str, values: Any) -> None:
        """Set an attribute of each game's `DungeonEnv`, to one value or by a list or tuple."""
        values = values if isinstance(values, list | tuple) else [values] * self.num_envs
        if len(values) != self.num_envs:
            raise IllegalArgumentError(f"expected {self.num_envs} values, not {len(values)}")
        for env, value in zip(self._environments(), values, strict=True):
            env.set_wrapper_attr(name, value)

    def __repr__(self) -> str:
        return f"{super().__repr__().removesuffix(')')}, engine={self.engine})"

    def _environments(self) -> list[DungeonEnv]:
        self._singles = self._singles or [twin_of(self._model) for _ in range(self.num_envs)]
        while self._unused_seeds:
            row, seed = self._unused_seeds.popitem()
            gymnasium.Env.reset(self._singles[row], seed=seed)
        return self._singles

    def _play(self, method: Callable[..., None], *arguments: object) -> None:
        if self._is_spoilt:
            raise GameRulesError("the last call was cut short by an error: reset all the games")
        self._is_spoilt = True
        method(*arguments)
        self._engine.settle()
        self._is_spoilt = False

    def _observation(self) -> Observation:
        batch = self._engine.batch
        grid, stats, goal, _ = batch.arrays
        if self._copy:
            grid, stats, goal = batch.grid_to_keep(), stats.copy(), goal.copy()
        return {"grid": grid, "stats": stats, "goal": goal}

    def _info(self, told: Flags, stepped: Flags) -> dict[str, Any]:
        """Return the info of some games, of which some took a step, as Gymnasium joins it."""
        masks, outcomes = self.action_masks(), self._engine.batch.outcomes
        if not told.all():
            masks[~told] = 0
        info = {"action_mask": masks, "level_seed": outcomes.level_seeds * told}
        info |= {"_action_mask": told.copy(), "_level_seed": told.copy()}
        if stepped.any():
            info |= {"is_success": outcomes.won & stepped, "_is_success": stepped.copy()}
        return info

    def _final_info(self, ended: Flags) -> dict[str, Any]:
        arrays, finals = self._engine.batch.arrays, np.full(self.num_envs, None)
        parts = zip(arrays.grid[ended], arrays.stats[ended], arrays.goal[ended], strict=True)
        finals[ended] = [
            {"grid": grid, "stats": stats, "goal": goal} for grid, stats, goal in parts
        ]
        info = {"final_obs": finals, "final_info": self._info(ended, ended)}
        return info | {"_final_obs": ended.copy(), "_final_info": ended.copy()}


def _seeds(seed: int | Sequence[int | None], count: int) -> list[int | None]:
    if isinstance(seed, Sequence | np.ndarray):
        seeds = [None if each is None else operator.index(each) for each in seed]
    else:
        seeds = [operator.index(seed) + row for row in range(count)]
    if len(seeds) != count:
        raise IllegalArgumentError(f"expected a seed for each of {count} games, not {len(seeds)}")
    for each in filter(None, seeds):
        Bounded(0).check("seed", each)
    return seeds
