"""The solver's episodes as arrays, for imitation and offline learning."""

import operator
import re
import warnings
from collections.abc import Iterable
from typing import Any

import attrs
import gymnasium
import numpy as np
from gymnasium.vector.utils import concatenate, create_empty_array
from numpy.typing import NDArray

from dungeon.environment.env import DungeonEnv
from dungeon.errors import IllegalArgumentError
from gamerules import GameRulesError
from gamerules.plumbing.extras import needs_extra
from gamerules.plumbing.text import show

_DATASET_ID = re.compile(r"([\w-]{2,}/)*[\w-]+-v[0-9]+")


@attrs.frozen(kw_only=True, eq=False, repr=False)
class Demonstration:
    """A won episode, which `env.reset(seed=seed)` and its `actions` play again.

    `observations` is shaped as a vector environment's is, with time as the first axis. It and
    `action_masks` have one more entry than `actions` and `rewards`, for the end.
    """

    seed: int
    level_seed: int
    observations: Any
    action_masks: NDArray[np.int8]
    actions: NDArray[np.int64]
    rewards: NDArray[np.float64]

    def __repr__(self) -> str:
        return f"<Demonstration: level {self.level_seed}, {len(self.actions)} actions>"


def demonstrate(env: gymnasium.Env[Any, Any], seeds: Iterable[int]) -> tuple[Demonstration, ...]:
    """Let the expert play an episode for each seed, through any wrappers that `env` has.

    An episode that it cannot win, or not before it is truncated, is an error that names the seed.
    """
    if not isinstance(inner := getattr(env, "unwrapped", None), DungeonEnv):
        raise IllegalArgumentError(f"expected one dungeon environment, not {show(env)}")
    if not isinstance(seeds, Iterable):
        raise IllegalArgumentError(f"expected seeds, such as range(10), not {show(seeds)}")
    return tuple(_demonstrate(env, inner, seed) for seed in map(operator.index, seeds))


def _demonstrate(env: gymnasium.Env[Any, Any], inner: DungeonEnv, seed: int) -> Demonstration:
    observation, info = env.reset(seed=seed)
    observations, masks, rewards = [observation], [info["action_mask"]], []
    actions: list[int] = []
    is_cut_short = False
    while (game := inner.game).status != "won":
        if is_cut_short or (action := inner.expert_action()) is None:
            cause = f"is truncated after {len(actions)} steps" if is_cut_short else "cannot be won"
            raise GameRulesError(f"the episode with seed {seed}, on {show(game.map.name)}, {cause}")
        observation, reward, _, is_cut_short, info = env.step(action)
        observations.append(observation)
        masks.append(info["action_mask"])
        actions.append(action)
        rewards.append(reward)
    empty: Any = create_empty_array(env.observation_space, len(observations))
    return Demonstration(
        seed=seed,
        level_seed=info["level_seed"],
        observations=concatenate(env.observation_space, observations, empty),
        action_masks=np.array(masks),
        actions=np.array(actions, np.int64),
        rewards=np.array(rewards, np.float64),
    )


def save_minari(
    demonstrations: Iterable[Demonstration],
    dataset_id: str,
    env: gymnasium.Env[Any, Any],
    **details: Any,
) -> None:
    """Store episodes of `env` as a new local data set, which `minari.load_dataset` opens.

    It needs the `minari` extra. `details`, such as `author`, go to Minari's
    `create_dataset_from_buffers`, which refuses an id that is in use.
    """
    # Minari makes the folder first, so what it would fail on later would leave the id taken.
    with needs_extra("gamerules-dungeon", "minari", "writing a Minari data set"):
        import h5py  # noqa: F401
        import minari
        import PIL  # noqa: F401
    if not (isinstance(dataset_id, str) and _DATASET_ID.fullmatch(dataset_id)):
        raise IllegalArgumentError(f'expected an id like "dungeon/key-v0", not {show(dataset_id)}')
    buffers = [minari.data_collector.EpisodeBuffer(**_buffer(each)) for each in demonstrations]
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", r"`\w+` is set to None")
        details = {"algorithm_name": "dungeon.solver.solve", **details}
        minari.create_dataset_from_buffers(dataset_id, buffers, env, **details)


def _buffer(episode: Demonstration) -> dict[str, Any]:
    count, seen = len(episode.actions), episode.observations
    return {
        "seed": episode.seed,
        # To Minari a tuple is the parts of one observation, and a list is text over time.
        "observations": list(seen) if isinstance(seen, tuple) else seen,
        "actions": episode.actions,
        "rewards": episode.rewards,
        "terminations": np.arange(count) == count - 1,
        "truncations": np.zeros(count, bool),
        "infos": {
            "action_mask": episode.action_masks,
            "level_seed": np.full(count + 1, episode.level_seed),
        },
    }
