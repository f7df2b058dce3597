"""Stock learners on every id. These need PyTorch, so only `nox -s learners` runs them."""

import gymnasium
import numpy as np
import pytest
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.evaluation import evaluate_policy
from stable_baselines3.common.monitor import Monitor
from stable_baselines3.common.vec_env import VecFrameStack, VecNormalize

import dungeon.environment  # noqa: F401

IDS = [name for name in gymnasium.registry if name.startswith("Dungeon")]
BRIEFLY = {"n_steps": 64, "n_epochs": 1, "seed": 0, "device": "cpu"}
torch.set_num_threads(1)


@pytest.mark.parametrize("learner", [PPO, MaskablePPO])
@pytest.mark.parametrize("name", IDS)
def test_it_trains_with_no_wrapper(learner, name):
    # Episodes this short bring resets, and the values of their last observations, into play.
    model = learner("MultiInputPolicy", gymnasium.make(name, max_steps=40), **BRIEFLY)
    before = model.policy.parameters_to_vector()
    after = model.learn(128).policy.parameters_to_vector()
    assert np.isfinite(after).all() and (after != before).any()
    assert model.ep_info_buffer


def test_it_trains_on_stacked_and_normalised_frames():
    envs = VecNormalize(VecFrameStack(make_vec_env("DungeonKey-v1", 2), 4, "first"))
    model = PPO("MultiInputPolicy", envs, **BRIEFLY).learn(128)
    assert model.observation_space["grid"].shape == (4 * 5, 7, 7)
    assert np.isfinite(model.policy.parameters_to_vector()).all() and model.ep_info_buffer


def test_masked_sampling_gives_legal_actions_and_works_after_the_end():
    env = gymnasium.make("DungeonExit-v1", actions=None, max_steps=1000)
    model = MaskablePPO("MultiInputPolicy", env, **BRIEFLY)
    (observation, info), ended = env.reset(seed=0), False
    while not ended:
        action, _ = model.predict(observation, action_masks=info["action_mask"])
        assert action < 5
        observation, _, ended, _, info = env.step(action)
    assert env.step(env.action_space.sample(info["action_mask"]))[1:3] == (0, True)


def test_ppo_as_it_comes_learns_the_first_task():
    envs = make_vec_env(lambda: gymnasium.make("DungeonExit-v1"), 16, seed=0)
    model = PPO("MultiInputPolicy", envs, n_steps=128, seed=0, device="cpu").learn(50_000)
    test = Monitor(gymnasium.make("DungeonExit-v1", split="test"))
    test.reset(seed=0)
    rewards, _ = evaluate_policy(model, test, 100, False, return_episode_rewards=True)
    assert np.mean(np.array(rewards) > 0) > 0.8
