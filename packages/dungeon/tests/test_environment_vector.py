"""The vector environment on both engines, held to Gymnasium's `SyncVectorEnv` of single ones."""

import importlib.util
import pickle
import runpy
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers import vector as wrappers
from hypothesis import given
from lockstep import Lockstep, assert_same
from profiles import examples
from scenes import played

from dungeon import IllegalArgumentError, InvalidActionError, builtin_maps, extensions, parse_map
from dungeon.environment import DungeonEnv, DungeonVectorEnv
from dungeon.strategies import maps, rule_sets
from gamerules import GameRulesError, LimitError

COUNT = 5
QUICK = [parse_map(f"goal: exit\nmap: {row}") for row in ("@E", "@.A", "@iwaaa.ME")]
RIGHT = np.full(COUNT, DungeonEnv().actions.index("right"))


@pytest.fixture(params=["compiled", "python"])
def engine(request):
    if request.param == "compiled" and not importlib.util.find_spec("numba"):
        pytest.skip("no numba: install the extra `fast`")
    return request.param


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(
    "options",
    [
        {"map": QUICK, "max_episode_steps": 3},
        {"map": QUICK, "max_episode_steps": 4, "max_steps": 9, "workers": 2},
        {"map": parse_map("goal: treasure\nmap: @.")},
        {"map": QUICK, "actions": "right,interact", "max_steps": 5, "occlusion": True},
        {"name": "DungeonMaze-v1", "maze_size": (5, 5), "max_steps": 9},
        {"name": "DungeonLevels-v1", "num_levels": 3, "view_radius": 3, "max_steps": 9},
        {"name": "DungeonMix-v1", "num_levels": 8, "max_steps": 6, "split": "test", "workers": 3},
        {"name": "DungeonKey-v1", "num_levels": None, "max_steps": 9},
    ],
)
def test_it_equals_single_environments_across_resets(engine, options, mode):
    pair = Lockstep(COUNT, engine=engine, autoreset_mode=mode, **options)
    for name in ("observation_space", "action_space", "metadata", "autoreset_mode"):
        assert getattr(pair.ours, name) == getattr(pair.theirs, name)
    assert pair.reset(3)[0] in pair.ours.observation_space
    assert pair.play(20) >= COUNT
    pair.reset()
    pair.play(3)
    pair.reset([9, None, 9, 0, None])
    pair.play(3)
    assert pair.ours.engine == engine


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(
    "options",
    [
        {"map": list(builtin_maps()), "max_steps": 20},
        {"map": "clockwork", "max_steps": 30, "view_radius": 2, "occlusion": True},
        {"map": QUICK, "reward": lambda before, after, events: len(events) + before.tick},
    ],
)
def test_so_it_does_with_what_only_python_plays(options, mode):
    pair = Lockstep(COUNT, engine="auto", autoreset_mode=mode, **options)
    pair.reset(3)
    assert pair.play(40) >= COUNT


@examples(15)
@given(maps(), rule_sets())
def test_it_equals_them_on_any_map(level, rules):
    pair = Lockstep(2, engine="auto", map=level, rules=rules, max_steps=12)
    pair.reset(0)
    pair.play(30)


@pytest.mark.parametrize("seed", [2**63 - 2, 2**64 - 4])
def test_a_seed_of_64_bits_starts_a_maze(engine, seed):
    pair = Lockstep(3, "DungeonMaze-v1", engine=engine, maze_size=(7, 7), max_steps=3)
    told = pair.reset(seed)[1]["level_seed"].tolist()
    assert told == [each if each < 2**63 else -1 for each in range(seed, seed + 3)]
    pair.play(5)


def test_resets_take_options_and_a_mask(engine):
    pair = Lockstep(COUNT, engine=engine, map=QUICK, render_mode="rgb_array")
    game = played("right", "@i..E", goal="exit", mode="hard")
    pair.reset(1, game=game)
    pair.play(8)
    assert game.tick == 1
    pair.reset(map=QUICK[2], reset_mask=np.arange(COUNT) % 2 == 0)
    pair.step(RIGHT)
    pair.reset(7, level_seed=1, reset_mask=np.arange(COUNT) < 2)
    pair.play(8)
    pair.reset(2**70)
    pair.play(8)
    pair.alike("render")


def test_its_seeds_and_generators_are_the_single_ones(engine):
    pair = Lockstep(COUNT, engine=engine)
    assert len(set(pair.ours.np_random_seed)) == COUNT
    pair.reset(4)
    pair.reset([None, 1, None, 2, 3], reset_mask=np.arange(COUNT) < 4)
    assert pair.ours.np_random_seed == pair.theirs.np_random_seed == (4, 1, 6, 2, 8)
    assert_same(*([each.random() for each in e.np_random] for e in (pair.ours, pair.theirs)))


def test_calls_and_attributes_reach_each_game(engine):
    pair = Lockstep(COUNT, engine=engine, map=QUICK, max_steps=4)
    pair.reset(1)
    pair.step(RIGHT)
    for name in ("game", "actions", "action_masks", "expert_action", "np_random_seed"):
        pair.alike("get_attr", name)
    pair.alike("call", "step", "right")
    pair.play(6)
    pair.alike("call", "reset", seed=3, options={"level_seed": 2})
    assert pair.play(8) >= COUNT
    pair.alike("set_attr", "label", list("abcde"))
    assert pair.alike("get_attr", "label") == tuple("abcde")
    pair.alike("set_attr", "action_masks", lambda: "own")
    assert pair.alike("call", "action_masks") == ("own",) * COUNT
    with pytest.raises(AttributeError, match="nothing"):
        pair.ours.get_attr("nothing")
    with pytest.raises(ValueError, match="expected 5 values"):
        pair.ours.set_attr("label", [1, 2])


def test_without_autoreset_a_game_that_has_ended_must_be_reset(engine):
    envs = gymnasium.make_vec(
        "Dungeon-v1", COUNT, map=QUICK, engine=engine, autoreset_mode="disabled"
    )
    envs.reset(seed=2)
    envs.step(RIGHT)
    before = envs.games()
    with pytest.raises(InvalidActionError, match="game 1 has ended"):
        envs.step(RIGHT)
    assert envs.games() == before


@pytest.fixture
def traps():
    runpy.run_path(Path(__file__).parents[3] / "examples" / "dungeon_traps" / "dungeon_traps.py")
    yield
    extensions.unregister("dungeon-traps")


def test_the_example_extension_plays_in_it(traps):
    level = parse_map("goal: enemies\nmap: @^wwX")
    options = {"max_steps": 30, "view_radius": 2, "render_mode": "rgb_array"}
    pair = Lockstep(COUNT, engine="auto", map=level, **options)
    envs = pair.ours
    pair.reset(1)
    assert pair.play(60) >= COUNT
    pair.alike("render")
    assert envs.reset(seed=1)[0]["grid"][:, envs.planes.index("spike_trap"), 2, 3].all()
    for name in ("right", "right", "right", "build:axe", "interact"):
        observation, rewards, *_ = envs.step([envs.actions.index(name)] * COUNT)
    stats = dict(zip(envs.stats, observation["stats"][0], strict=True))
    assert (stats["health"], stats["axe"], rewards[0]) == (7, 1, 1)


def test_gymnasiums_vector_wrappers_work_on_it(engine):
    def both():
        pair = Lockstep(COUNT, engine=engine, map=QUICK)
        return pair.ours, pair.theirs

    def wrapped(envs):
        envs = wrappers.NormalizeReward(wrappers.FlattenObservation(envs))
        return wrappers.RecordEpisodeStatistics(envs)

    results = []
    for envs in map(wrapped, both()):
        envs.reset(seed=1)
        steps = [envs.step(RIGHT)[:4] for _ in range(9)]
        results.append((steps, tuple(envs.length_queue), tuple(envs.return_queue)))
    assert_same(*results)
    assert len(results[0][1]) >= COUNT
    listed = map(wrappers.DictInfoToList, both())
    assert_same(*(envs.reset(seed=1)[1] + envs.step(RIGHT)[-1] for envs in listed))


@pytest.mark.parametrize("copy", [True, False])
def test_only_without_copies_does_a_later_call_overwrite_an_observation(engine, copy):
    envs = gymnasium.make_vec("Dungeon-v1", COUNT, engine=engine, copy=copy)
    first, second = envs.reset(seed=1)[0], envs.step(RIGHT)[0]
    kept = {name: array.copy() for name, array in second.items()}
    third = envs.reset(options={"reset_mask": np.arange(COUNT) == 0})[0]
    for name in ("grid", "stats"):
        assert np.array_equal(first[name], second[name]) is not copy
        assert np.array_equal(kept[name], second[name]) is copy
        assert np.array_equal(kept[name][1:], third[name][1:])


def test_it_pickles_in_mid_play(engine):
    envs = gymnasium.make_vec(
        "Dungeon-v1", COUNT, engine=engine, map=QUICK, occlusion=True, workers=2
    )
    envs.reset(seed=1)
    envs.step(RIGHT)
    twin = pickle.loads(pickle.dumps(envs))
    for _ in range(9):
        assert_same(envs.step(RIGHT), twin.step(RIGHT))


@pytest.mark.parametrize("actions", [[0], [0.0] * COUNT, [0, 0, 0, 0, 44], [0, 0, 0, 0, -1]])
def test_refused_actions_change_nothing(engine, actions):
    envs = gymnasium.make_vec("Dungeon-v1", COUNT, engine=engine)
    before = envs.games()
    with pytest.raises(IllegalArgumentError, match="expected 5 actions from 0 to 43"):
        envs.step(actions)
    assert envs.games() == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"seed": [1, 2]}, "a seed for each of 5"),
        ({"seed": -9}, "seed"),
        ({"options": {"reset_mask": [True]}}, "reset_mask of 5 booleans"),
        ({"options": {"reset_mask": [0, 1, 2, 3, 4]}}, "reset_mask of 5 booleans"),
    ],
)
def test_bad_resets_are_refused(arguments, message):
    with pytest.raises(GameRulesError, match=message):
        gymnasium.make_vec("Dungeon-v1", COUNT, engine="python").reset(**arguments)


@pytest.mark.parametrize(
    ("options", "message"),
    [({"engine": "compield"}, "compiled"), ({"autoreset_mode": "SameStop"}, "SameStep")],
)
def test_a_misspelt_choice_gets_the_nearest_name(options, message):
    with pytest.raises(IllegalArgumentError, match=message):
        gymnasium.make_vec("Dungeon-v1", COUNT, **options)


def test_settings_may_be_numpys_numbers():
    two = np.int64(2)
    envs = gymnasium.make_vec("DungeonKey-v1", two, num_levels=two, view_radius=two, workers=two)
    seen, info = envs.reset(seed=1)
    assert (seen["grid"].shape, info["level_seed"].tolist()) == ((2, 5, 5, 5), [1, 0])


def test_text_is_refused_by_the_class():
    with pytest.raises(IllegalArgumentError, match="SyncVectorEnv"):
        DungeonVectorEnv(DungeonEnv(observation="text"), COUNT)


def test_grids_past_the_limit_are_refused():
    with pytest.raises(LimitError, match="grids"):
        gymnasium.make_vec("Dungeon-v1", 1000, view_radius=500)


def test_an_error_in_a_game_reaches_the_caller_and_calls_for_a_reset(engine):
    def level(seed):
        return QUICK[0 if seed < COUNT else 9]

    envs = gymnasium.make_vec("Dungeon-v1", COUNT, engine=engine, map=level)
    envs.reset(seed=0)
    envs.step(RIGHT)
    with pytest.raises(IndexError):
        envs.step(RIGHT)
    with pytest.raises(GameRulesError, match="reset all the games"):
        envs.step(RIGHT)
    envs.reset(seed=0)
    assert envs.step(RIGHT)[1].tolist() == [1] * COUNT
