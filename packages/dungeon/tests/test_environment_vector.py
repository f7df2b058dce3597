"""The native vector environment, held to Gymnasium's `SyncVectorEnv` of single ones."""

import multiprocessing
import pickle
import runpy
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.wrappers import vector as wrappers
from hypothesis import given
from profiles import examples
from scenes import played

from dungeon import IllegalArgumentError, builtin_maps, extensions, parse_map
from dungeon.environment import DungeonEnv, DungeonVectorEnv
from dungeon.strategies import maps, rule_sets
from gamerules import GameRulesError, LimitError

COUNT = 5
QUICK = [parse_map(f"goal: exit\nmap: {row}") for row in ("@E", "@.A", "@iwaaa.ME")]
RIGHT = np.full(COUNT, DungeonEnv().actions.index("right"))


def both(name="Dungeon-v1", workers=1, **options):
    native = gymnasium.make_vec(name, COUNT, workers=workers, **options)
    assert isinstance(native, DungeonVectorEnv)
    return native, gymnasium.make_vec(name, COUNT, "sync", **options)


def alike(ours, theirs):
    assert data_equivalence(ours, theirs, exact=True), (ours, theirs)
    return ours


def play_alike(native, sync, steps, **start):
    """Play mostly allowed actions in both, and return how many episodes ended."""
    rng, ended = np.random.default_rng(0), 0
    _, info = alike(native.reset(**start), sync.reset(**start))
    for _ in range(steps):
        odds = info["action_mask"] + 0.3
        actions = (rng.random(odds.shape) * odds).argmax(axis=1)
        observation, _, terminated, truncated, info = alike(
            native.step(actions), sync.step(actions)
        )
        assert observation in native.observation_space
        ended += (terminated | truncated).sum()
    assert native.unwrapped.games() == sync.unwrapped.get_attr("game")
    return ended


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize(
    "options",
    [
        {"map": list(builtin_maps()), "max_steps": 40},
        {"map": "clockwork", "max_steps": 60, "view_radius": 2, "occlusion": True},
        {"map": QUICK, "max_episode_steps": 3},
        {"map": QUICK, "max_episode_steps": 4, "max_steps": 9},
        {"map": QUICK, "reward": lambda before, after, events: len(events) + before.tick},
        {"name": "DungeonMaze-v1", "maze_size": (5, 5), "max_steps": 20},
        {"name": "DungeonLevels-v1", "num_levels": 3, "view_radius": 3, "max_steps": 20},
    ],
)
def test_it_equals_single_environments_across_resets(options, workers):
    native, sync = both(workers=workers, **options)
    with closing(native):
        assert native.observation_space == sync.observation_space
        assert native.action_space == sync.action_space
        assert play_alike(native, sync, 70, seed=3) >= COUNT
        play_alike(native, sync, 10)
        play_alike(native, sync, 10, seed=[9, None, 9, 0, None])


@examples(15)
@given(maps(), rule_sets())
def test_it_equals_them_on_any_map(level, rules):
    play_alike(*both(map=level, rules=rules, max_steps=12), 30, seed=0)


@pytest.mark.parametrize("workers", [1, 3])
def test_resets_take_options_and_a_mask(workers):
    native, sync = both(map=QUICK, workers=workers, render_mode="rgb_array")
    game = played("right", "@i..E", goal="exit")
    with closing(native):
        play_alike(native, sync, 8, seed=1, options={"game": game})
        assert game.tick == 1
        options = {"map": QUICK[2], "reset_mask": np.arange(COUNT) % 2 == 0}
        alike(native.reset(options=dict(options)), sync.reset(options=dict(options)))
        alike(native.step(RIGHT), sync.step(RIGHT))
        alike(native.render(), sync.render())


@pytest.fixture
def traps():
    runpy.run_path(Path(__file__).parents[3] / "examples" / "dungeon_traps" / "dungeon_traps.py")
    yield
    extensions.unregister("dungeon-traps")


def test_the_example_extension_plays_in_it(traps):
    level = parse_map("goal: enemies\nmap: @^wwX")
    native, sync = both(map=level, max_steps=30, view_radius=2, render_mode="rgb_array")
    assert play_alike(native, sync, 60, seed=1) >= COUNT
    alike(native.render(), sync.render())
    assert native.reset(seed=1)[0]["grid"][:, native.planes.index("spike_trap"), 2, 3].all()
    for name in ("right", "right", "right", "build:axe", "interact"):
        observation, rewards, *_ = native.step([native.actions.index(name)] * COUNT)
    stats = dict(zip(native.stats, observation["stats"][0], strict=True))
    assert (stats["health"], stats["axe"], rewards[0]) == (7, 1, 1)


def test_gymnasiums_vector_wrappers_work_on_it():
    def wrapped(envs):
        envs = wrappers.NormalizeReward(wrappers.FlattenObservation(envs))
        return wrappers.RecordEpisodeStatistics(envs)

    results = []
    for envs in map(wrapped, both(map=QUICK)):
        envs.reset(seed=1)
        steps = [envs.step(RIGHT)[:4] for _ in range(9)]
        results.append((tuple(steps), tuple(envs.length_queue), tuple(envs.return_queue)))
    assert len(alike(*results)[1]) >= COUNT
    listed = [wrappers.DictInfoToList(envs) for envs in both(map=QUICK)]
    alike(*(tuple(envs.reset(seed=1)[1] + envs.step(RIGHT)[-1]) for envs in listed))


@pytest.mark.parametrize("copy", [True, False])
def test_only_without_copies_does_a_step_overwrite_an_observation(copy):
    envs = gymnasium.make_vec("Dungeon-v1", COUNT, copy=copy)
    first, second = envs.reset(seed=1)[0], envs.step(RIGHT)[0]
    assert np.array_equal(first["grid"], second["grid"]) is not copy


def test_one_without_workers_pickles_in_mid_play():
    native, _ = both(map=QUICK, occlusion=True)
    native.reset(seed=1)
    native.step(RIGHT)
    twin = pickle.loads(pickle.dumps(native))
    for _ in range(9):
        alike(native.step(RIGHT), twin.step(RIGHT))


@pytest.mark.parametrize("actions", [[0], [0.0] * COUNT, [0, 0, 0, 0, 44], [0, 0, 0, 0, -1]])
def test_refused_actions_change_nothing(actions):
    native, _ = both()
    before = native.games()
    with pytest.raises(IllegalArgumentError, match="expected 5 actions from 0 to 43"):
        native.step(actions)
    assert native.games() == before


def test_grids_past_the_limit_are_refused():
    with pytest.raises(LimitError, match="grids"):
        gymnasium.make_vec("Dungeon-v1", 1000, view_radius=500)


@pytest.mark.parametrize("workers", [1, 2])
def test_an_error_in_a_game_reaches_the_caller_and_calls_for_a_reset(workers):
    native, _ = both(workers=workers, reward=lambda before, after, events: 1 / (2 - after.tick))
    with closing(native):
        native.step(RIGHT)
        with pytest.raises(ZeroDivisionError):
            native.step(RIGHT)
        with pytest.raises(GameRulesError, match="reset all the games"):
            native.step(RIGHT)
        native.reset()
        assert native.step(RIGHT)[1].tolist() == [1] * COUNT


def test_a_dead_worker_is_reported_and_the_rest_are_stopped():
    others = set(multiprocessing.active_children())
    native, _ = both(workers=2)
    first, second = set(multiprocessing.active_children()) - others
    first.kill()
    first.join()
    with pytest.raises(GameRulesError, match="has died"):
        native.step(RIGHT)
    assert not second.is_alive()
    with pytest.raises(GameRulesError, match="closed"):
        native.reset()


BUSY = """
import multiprocessing, sys, time, gymnasium
multiprocessing.set_start_method(sys.argv[1])
def reward(*_):
    print("busy", flush=True)
    time.sleep(60)
envs = gymnasium.make_vec("dungeon.environment:Dungeon-v1", 2, workers=2, reward=reward)
envs.step([0, 0])
"""


@pytest.mark.slow
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_busy_workers_end_when_their_parent_is_killed(method):
    command = [sys.executable, "-c", BUSY, method]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as parent:
        assert parent.stdout.readline().startswith("busy")
        parent.kill()
        # The workers share the pipe, so it closes only once all of them have ended.
        parent.communicate(timeout=20)
