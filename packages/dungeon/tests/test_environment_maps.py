"""Where episodes come from: lists, folders, functions and a reset's options."""

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from scenes import played

import dungeon.environment  # noqa: F401
from dungeon import Game, IllegalArgumentError, Rules, load_maps, parse_map, save_map
from dungeon.levels import generate_level
from gamerules import GameRulesError

SHORT, LONG, TALL = (parse_map(f"goal: exit\nmap:\n{rows}") for rows in ("@E", "@..E", "@\n.\nE"))


def make(level, **options):
    return gymnasium.make("Dungeon-v1", map=level, **options)


def maps_met(env, seeds=range(30)):
    met = []
    for seed in seeds:
        observation, _ = env.reset(seed=seed)
        assert observation in env.observation_space
        assert seed is None or env.game == Game(env.game.map, seed=seed)
        met.append(env.game.map)
    return met


def test_the_seed_picks_from_a_list_of_maps_names_and_files(tmp_path):
    save_map(TALL, tmp_path / "tall.txt")
    given = [LONG, "marsh", tmp_path / "tall.txt"]
    met = maps_met(make(given))
    assert {level.name for level in met} == {LONG.name, "marsh", "tall"}
    assert met == maps_met(make(tuple(given)))
    check_env(make(given))


def test_a_folder_gives_its_map_files(tmp_path):
    save_map(LONG, tmp_path / "long.txt")
    save_map(TALL, tmp_path / "tall.json")
    (tmp_path / "notes.md").write_text("Not a map.")
    for folder in (tmp_path, str(tmp_path)):
        assert {level.name for level in maps_met(make(folder))} == {"long", "tall"}


def test_a_sokoban_collection_gives_all_its_levels(tmp_path):
    (tmp_path / "two.xsb").write_text("#####\n#@$.#\n#####\n\n######\n#@ $.#\n######\n")
    for given in (tmp_path, tmp_path / "two.xsb", load_maps(tmp_path)):
        assert [level.width for level in maps_met(make(given), range(3))] == [5, 6, 5]


def test_smaller_maps_are_padded_with_walls():
    env = make([LONG, TALL])
    grid = env.reset(options={"map": SHORT})[0]["grid"]
    assert grid[env.planes.index("wall")].tolist() == [[0, 0, 1, 1], [1, 1, 1, 1], [1, 1, 1, 1]]


def test_a_function_is_given_the_episodes_seed():
    def corridor(seed):
        return parse_map(f"goal: exit\nmap: @{'.' * (seed % 4)}E")

    env = make(corridor, max_size=(5, 1))
    assert [level.width for level in maps_met(env, range(5))] == [2, 3, 4, 5, 2]
    check_env(env)
    with pytest.raises(IllegalArgumentError, match=r"3 by 1, .* 2 by 1: give it a larger max_size"):
        make(corridor).reset(seed=1)


def test_a_window_has_one_space_whatever_the_map():
    env = make(SHORT, view_radius=2)
    assert env.observation_space == make("marsh", view_radius=2).observation_space
    observation, _ = env.reset(seed=3, options={"map": "marsh"})
    expected, _ = make("marsh", view_radius=2).reset(seed=3)
    assert all(np.array_equal(observation[name], expected[name]) for name in expected)


def test_a_map_in_the_options_lasts_one_episode():
    env = make(LONG)
    env.reset(seed=2, options={"map": SHORT})
    assert env.game == Game(SHORT, seed=2)
    env.reset()
    assert env.game.map == LONG


def test_a_game_in_the_options_goes_on_from_where_it_stands_and_is_left_alone():
    game = played("right,right", "@ik.E", goal="exit")
    env, before = make(game.map), game.copy()
    observation, info = env.reset(options={"game": game})
    stats = dict(zip(env.stats, observation["stats"], strict=True))
    assert (env.game, stats["x"], stats["tick"], stats["key"]) == (game, 2, 2, 1)
    assert not observation["grid"][env.planes.index("key")].any()
    assert info["action_mask"].sum() == len(game.legal_actions())
    assert [env.step(env.actions.index("right"))[1] for _ in "ab"] == [-0.001, 1]
    assert game == before


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"level": SHORT}, 'no option "level"; did you mean "level_seed"'),
        ({"map": [SHORT]}, "expected a Map"),
        ({"map": "marhs"}, "marsh"),
        ({"map": TALL}, "max_size"),
        ({"game": SHORT}, "expected a Game"),
        ({"game": played("right", "@E", goal="exit")}, "still in play"),
        ({"game": Game(SHORT, rules=Rules(player_health=1000))}, "1000 health"),
        ({"map": SHORT, "game": Game(SHORT)}, "not both"),
    ],
)
def test_a_refused_reset_changes_nothing(options, cause):
    env = make(LONG)
    env.reset(seed=1)
    env.step(env.actions.index("right"))
    before = env.game, env.np_random.bit_generator.state
    with pytest.raises(GameRulesError, match=cause):
        env.reset(seed=2, options=options)
    assert (env.game, env.np_random.bit_generator.state) == before


@pytest.mark.parametrize(
    ("level", "cause"),
    [([], "no map"), (7, "not 7"), ([SHORT, None], "expected a Map"), (lambda seed: 7, "not 7")],
)
def test_what_is_no_map_is_refused(level, cause):
    with pytest.raises(IllegalArgumentError, match=cause):
        make(level)


def test_training_and_test_levels_never_meet():
    train, test = (
        gymnasium.make("DungeonLevels-v1", mechanisms="keys", split=split, num_levels=3)
        for split in ("train", "test")
    )
    assert train.observation_space == test.observation_space
    for env, first in ((train, 0), (test, 10**9)):
        expected = [generate_level("keys", "easy", seed=first + n).map for n in range(3)]
        assert maps_met(env, [0, 1, 2, 3, 10**9]) == [*expected, *expected[:2]]
        assert set(maps_met(env, [None] * 20)) == set(expected)


def test_a_generated_levels_solution_wins_its_episode():
    level = generate_level("circuits,bombs", "easy", seed=777)
    env = gymnasium.make("DungeonLevels-v1", mechanisms=["bombs", "circuits"], num_levels=None)
    env.reset(seed=777)
    rewards = [env.step(env.actions.index(str(action)))[1] for action in level.solution]
    assert rewards[-2:] == [-0.001, 1]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"split": "tset"}, "test"),
        ({"num_levels": 0}, "num_levels"),
        ({"mechanisms": "kyes"}, "keys"),
        ({"difficulty": "brutal"}, "brutal"),
    ],
)
def test_bad_levels_are_refused(options, cause):
    with pytest.raises(GameRulesError, match=cause):
        gymnasium.make("DungeonLevels-v1", **options)
