"""Stable-Baselines3's PPO on a Gymnasium vector environment whose observations hold codes."""

import time

import numpy as np
import torch
from gymnasium.vector import AutoresetMode
from stable_baselines3 import PPO
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from stable_baselines3.common.vec_env import VecEnv

GAMES, ROLLOUT, WIDTH = 64, 32, 128
SETTINGS = {
    "n_steps": ROLLOUT,
    "batch_size": 512,
    "n_epochs": 3,
    "learning_rate": 2e-3,
    "gamma": 0.95,
    "gae_lambda": 0.8,
    # With less, a rarely useful action such as a build dies out before it has ever paid.
    "ent_coef": 0.05,
}


class Games(VecEnv):
    """A vector environment as Stable-Baselines3 wants it, which also notes wins and its time."""

    def __init__(self, envs):
        assert envs.metadata["autoreset_mode"] is AutoresetMode.SAME_STEP
        self.envs, self.seconds = envs, 0.0
        # For each episode, in the order begun: whether it was won, or None while it goes on.
        self.wins = []
        super().__init__(envs.num_envs, envs.single_observation_space, envs.single_action_space)

    def win_rate(self, count=400):
        """Return the rate over the latest episodes before the first that still goes on."""
        # To count each one as it ends would favour wins, which end sooner.
        end = min(self._playing)
        return float(np.mean(self.wins[max(0, end - count) : end])) if end else None

    def reset(self):
        self.wins, self._playing = [None] * self.num_envs, list(range(self.num_envs))
        return self.envs.reset(seed=self._seeds[0])[0]

    def step_async(self, actions):
        self._actions = actions

    def step_wait(self):
        start = time.process_time()
        observations, rewards, ended, cut_short, info = self.envs.step(self._actions)
        self.seconds += time.process_time() - start
        infos, over = [{} for _ in rewards], ended | cut_short
        for game in np.flatnonzero(over):
            infos[game]["terminal_observation"] = info["final_obs"][game]
            infos[game]["TimeLimit.truncated"] = not ended[game]
            self.wins[self._playing[game]] = rewards[game] > 0
            self._playing[game] = len(self.wins)
            self.wins.append(None)
        return observations, rewards, over, infos

    def close(self):
        self.envs.close()

    def get_attr(self, attr_name, indices=None):
        values = self.envs.get_attr(attr_name)
        return [values[n] for n in self._get_indices(indices)]

    def set_attr(self, attr_name, value, indices=None):
        assert indices is None, "Gymnasium sets it in every game"
        self.envs.set_attr(attr_name, [value] * self.num_envs)

    def env_method(self, method_name, *args, indices=None, **kwargs):
        assert indices is None, "Gymnasium calls it in every game"
        return list(self.envs.call(method_name, *args, **kwargs))

    def env_is_wrapped(self, wrapper_class, indices=None):
        return [False for _ in self._get_indices(indices)]


class OneHot(BaseFeaturesExtractor):
    """One layer over a plane for each of the `codes`, and over the stats that have a `scale`."""

    def __init__(self, observation_space, codes, scales):
        super().__init__(observation_space, WIDTH)
        planes, values = torch.tensor(codes).T
        self.register_buffer("planes", planes)
        self.register_buffer("values", values[:, None, None].float())
        self.register_buffer("scales", torch.tensor(scales))
        inputs = len(codes) * observation_space["grid"].high[0].size + len(scales)
        self.layer = torch.nn.Linear(inputs, WIDTH)

    def forward(self, observations):
        grid = observations["grid"].index_select(1, self.planes).eq_(self.values).flatten(1)
        return self.layer(torch.cat([grid, observations["stats"] * self.scales], 1)).relu()


def survey(envs, steps=60):
    """Return the codes and the scales that random play meets. Leaving out the rest saves time."""
    envs.action_space.seed(0)
    met = [envs.reset(seed=0)[0], *(envs.step(envs.action_space.sample())[0] for _ in range(steps))]
    grids, stats = (np.concatenate([each[name] for each in met]) for name in ("grid", "stats"))
    values = [np.unique(plane).tolist() for plane in grids.swapaxes(0, 1)]
    return {
        "codes": [(plane, code) for plane, codes in enumerate(values) for code in codes if code],
        "scales": (1 / np.maximum(1, stats.max(0))).tolist(),
    }


def new_model(games, seed):
    policy = {
        "features_extractor_class": OneHot,
        "features_extractor_kwargs": survey(games.envs),
        "net_arch": [64],
        "activation_fn": torch.nn.ReLU,
        "optimizer_kwargs": {"eps": 1e-5, "fused": True},
    }
    return PPO("MultiInputPolicy", games, policy_kwargs=policy, seed=seed, device="cpu", **SETTINGS)
