import pickle
import warnings

import gymnasium
import numpy as np
import pytest
from agents import legal_names
from gymnasium import wrappers
from gymnasium.utils.env_checker import check_env
from hypothesis import given
from hypothesis import strategies as st

from dungeon import (
    EntityType,
    Game,
    IllegalArgumentError,
    Map,
    Placement,
    Rules,
    builtin_map,
    builtin_maps,
    parse_map,
    save_map,
)
from dungeon.environment import DungeonEnv
from dungeon.strategies import maps, rule_sets
from gamerules import GameRulesError

SMALL = (9, 7)
ACTIONS, PLANES, STATS = (getattr(DungeonEnv(), name) for name in ("actions", "planes", "stats"))


def started(picture, **options):
    env = DungeonEnv(parse_map(f"goal: exit\nmap: {picture}"), **options)
    return env, env.reset(seed=0)[0]


def take(env, *names):
    return [env.step(ACTIONS.index(name)) for name in names][-1]


def marked(observation):
    return {(PLANES[p], (x, y)) for p, y, x in np.argwhere(observation["grid"]).tolist()}


def expected_marks(game):
    marks = set()
    for entity in game.entities():
        name = entity.shown_type.removesuffix("_off")
        name = "switch_on" if name == "switch" and entity.on else name
        marks.add(("placed_bomb" if entity.placed else name, entity.cell))
        if entity.logic:
            marks.add((f"{entity.type}_logic", entity.cell))
        if entity.ally:
            marks.add(("ally", entity.cell))
    return marks


@pytest.mark.parametrize(
    ("name", "options"),
    [
        *[("Dungeon-v1", {"map": name}) for name in builtin_maps()],
        ("Dungeon-v1", {"view_radius": 3, "mode": "hard"}),
        ("Dungeon-v1", {"view_radius": 3, "occlusion": True}),
        ("Dungeon-v1", {"observation": "compact", "occlusion": True}),
        ("Dungeon-v1", {"observation": "text", "map": "clockwork"}),
        ("DungeonKey-v1", {"observation": "planes", "actions": None, "split": "test"}),
        *[(name, {}) for name in gymnasium.registry if name.startswith("Dungeon")],
    ],
)
def test_it_passes_gymnasiums_checks(name, options):
    env = gymnasium.make(name, **options).unwrapped
    with warnings.catch_warnings(action="error"):
        check_env(env)


@given(maps(), rule_sets(), st.data())
def test_observations_and_masks_follow_the_game(level, rules, data):
    env = DungeonEnv(level, rules=rules)
    for seed in (0, 1):
        observation, info = env.reset(seed=seed)
        for _ in range(15):
            game = env.game
            assert observation in env.observation_space
            assert marked(observation) == expected_marks(game)
            stats = dict(zip(STATS, observation["stats"], strict=True))
            assert stats["health"] == pytest.approx(game.health)
            assert stats["wood"] == [item.type for item in game.inventory].count("wood")
            allowed = np.flatnonzero(info["action_mask"]).tolist()
            if game.status != "playing":
                break
            assert {ACTIONS[number] for number in allowed} == legal_names(game)
            observation, *_, info = env.step(data.draw(st.sampled_from(allowed)))


@pytest.mark.parametrize(
    ("picture", "moves", "action", "allowed"),
    [
        ("@$.....M", "right wait wait wait", "interact", [0, 0, 0, 1]),
        ("@s.X", "right right left", "interact", [0, 1, 0]),
        ("@*[#X.", "right right wait wait", "build:midnight_armour", [0, 1, 0, 0]),
    ],
)
def test_the_mask_follows_the_surroundings(picture, moves, action, allowed):
    env, _ = started(picture, rules=Rules(zombie_spawn_period=3))
    masks = [take(env, move)[-1]["action_mask"] for move in moves.split()]
    assert [mask[ACTIONS.index(action)] for mask in masks] == allowed


def test_blasted_walls_go_and_come_back_on_reset():
    env, first = started("@BSb#..E")
    assert ("wall", (4, 0)) not in marked(take(env, "right")[0])
    assert marked(env.reset()[0]) == marked(first)


def test_keys_and_portals_show_what_they_pair_with():
    legend = "k = key key=70\n D = door key=70\n J = door key=9\n Q = portal colour=red"
    env, observation = started(f"@kDJPQPQ\nlegend:\n {legend}")
    assert observation["grid"][PLANES.index("door"), 0].tolist() == [0, 0, 2, 1, 0, 0, 0, 0]
    assert observation["grid"][PLANES.index("portal"), 0].tolist() == [0, 0, 0, 0, 1, 2, 1, 2]
    assert take(env, "right")[0]["stats"][STATS.index("key")] == 2


def test_a_window_is_centred_on_the_player_with_walls_beyond_the_map():
    env, _ = started("@.$..M", view_radius=1)
    walls = {("wall", (x, y)) for x in range(3) for y in (0, 2)}
    assert marked(take(env, "right")[0]) == walls | {("player", (1, 1)), ("treasure", (2, 1))}


def test_rewards_and_endings():
    env, _ = started("@.E", max_steps=2)
    assert take(env, "wait")[1:4] == (-0.001, False, False)
    assert take(env, "wait")[1:4] == (-0.001, False, True)
    env.reset()
    *_, reward, terminated, truncated, info = take(env, "right", "right")
    assert (reward, terminated, truncated, info["is_success"]) == (1, True, False, True)
    assert take(started("@AE")[0], "wait")[1:4] == (-1, True, False)


@pytest.mark.parametrize(
    ("text", "reward"), [("exit\nmap: @E", 1), ("exit\nmap: @AE", -1), ("enemies\nmap: @.", 1)]
)
def test_an_ending_is_paid_once(text, reward):
    env = gymnasium.make("Dungeon-v1", map=parse_map(f"goal: {text}"))
    for _ in range(2):
        env.reset(seed=0)
        steps = [take(env, "right")[1:4] for _ in range(3)]
        assert steps == [(reward, True, False), (0, True, False), (0, True, False)]


@pytest.mark.parametrize(
    ("options", "length"),
    [
        ({}, 1000),
        ({"max_episode_steps": 2000}, 1000),
        ({"max_episode_steps": 7}, 7),
        ({"max_steps": 1200}, 1200),
        ({"max_steps": 5, "max_episode_steps": 7}, 5),
        ({"max_episode_steps": -1}, 1000),
    ],
)
def test_the_shorter_limit_on_steps_holds(options, length):
    def first_cut(env, action):
        env.reset(seed=0)
        return next((n for n in range(1, 2100) if env.step(action)[3]), None)

    name, options = "Dungeon-v1", {"map": parse_map("map: @."), **options}
    env = gymnasium.make(name, **options)
    assert first_cut(env, 0) == first_cut(gymnasium.make_vec(name, 1, **options), [0]) == length
    assert first_cut(gymnasium.make(env.spec), 0) == length


def test_gymnasiums_wrappers_work_on_it():
    env = gymnasium.make("Dungeon-v1", view_radius=2, render_mode="rgb_array_list", max_steps=3)
    env = wrappers.FrameStackObservation(wrappers.FlattenObservation(env), 2)
    env = wrappers.RecordEpisodeStatistics(wrappers.PassiveEnvChecker(env))
    env.reset(seed=1)
    observation, *_, info = take(env, "wait", "wait", "wait")
    assert observation in env.observation_space
    assert (info["episode"]["l"], len(env.render())) == (3, 4)


def test_the_reward_can_be_replaced():
    def eastward(before, after, events):
        return 10 * (after.cell[0] - before.cell[0]) + len(events)

    assert take(started("@$E", reward=eastward)[0], "right")[1] == 12


def test_a_masked_action_changes_nothing_and_an_unknown_one_is_refused():
    env, _ = started("@.E")
    before = env.game
    take(env, "build:bow", "interact", "left+use:bomb")
    assert env.game == before
    for number in (-1, len(ACTIONS)):
        with pytest.raises(IllegalArgumentError):
            env.step(number)


def test_reset_seeds_this_episode_and_those_after_it():
    env, twin = (DungeonEnv(maze_size=SMALL) for _ in "ab")
    mazes = set()
    for seed in (4, None, None):
        assert marked(env.reset(seed=seed)[0]) == marked(twin.reset(seed=seed)[0])
        mazes.add(env.game.map)
    assert len(mazes) == 3
    assert {(maze.width, maze.height) for maze in mazes} == {SMALL}
    env = DungeonEnv("marsh")
    env.reset(seed=4)
    assert env.game == Game(builtin_map("marsh"), seed=4)


@pytest.mark.parametrize("name", ["demolition", "clockwork", None])
def test_a_pickle_taken_at_any_moment_plays_on_alike(name):
    env = gymnasium.make("Dungeon-v1", map=name, maze_size=SMALL, max_steps=25)
    pickle.loads(pickle.dumps(env)).reset()
    _, info = env.reset(seed=1)
    env.action_space.seed(1)
    for _ in range(60):
        twin, action = pickle.loads(pickle.dumps(env)), env.action_space.sample(info["action_mask"])
        (observation, *ending, info), other = env.step(action), twin.step(action)
        assert (marked(observation), *ending) == (marked(other[0]), *other[1:4])
        if any(ending[1:]):
            (observation, info), other = env.reset(), twin.reset()
            assert marked(observation) == marked(other[0])
        assert env.unwrapped.game == twin.unwrapped.game


def test_vector_environments_agree_in_and_out_of_process():
    runs = []
    for mode in ("sync", "async"):
        envs = gymnasium.make_vec("DungeonMaze-v1", 2, mode, maze_size=SMALL, max_steps=5)
        envs.reset(seed=1)
        for step in range(14):
            observations, *_, info = envs.step(np.array([step % 4, 1]))
        envs.close()
        assert info["action_mask"].shape == (2, len(ACTIONS))
        runs.append(observations["grid"])
    assert np.array_equal(*runs)


def test_rendering_shows_each_type_in_its_own_way():
    assert started("@.E", render_mode="ansi")[0].render().startswith("@.E\n")
    kinds = [kind for kind in EntityType if kind != "older_player"]
    extras = {"swamp_tile": {"movement_factor": 2}}
    placements = [Placement(kind, (x, 0), **extras.get(kind, {})) for x, kind in enumerate(kinds)]
    image = DungeonEnv(Map(len(kinds), 1, placements), render_mode="rgb_array").render()
    assert len({tile.tobytes() for tile in np.hsplit(image, len(kinds))}) == len(kinds)


@pytest.mark.parametrize(
    "options",
    [
        {"maze_size": 9},
        {"maze_size": (2, 9)},
        {"max_steps": 0},
        {"view_radius": -1},
        {"render_mode": "human"},
        {"map": "marhs"},
        {"observation": "compcat"},
        {"occlusion": "no"},
        {"actions": "up,dwon"},
        {"actions": ["up", "UP"]},
        {"actions": []},
        {"map": "marsh", "max_size": (3, 3)},
    ],
)
def test_bad_options_are_refused(options):
    with pytest.raises(GameRulesError):
        DungeonEnv(**options)


def test_a_map_file_can_be_given_by_its_path(tmp_path):
    save_map(builtin_map("marsh"), tmp_path / "mine.json")
    assert DungeonEnv(tmp_path / "mine.json").game.map == builtin_map("marsh")
