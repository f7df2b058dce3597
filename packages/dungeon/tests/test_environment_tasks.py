"""The ladder of tasks."""

import hashlib

import attrs
import gymnasium
import numpy as np
import pytest
from agents import TASKS, allowed, legal_names

from dungeon import Game, format_map
from dungeon.environment import demonstrate
from gamerules import GameRulesError

each_task = pytest.mark.parametrize("task", TASKS)


def make(task, **options):
    return gymnasium.make(f"Dungeon{task}-v1", **options)


def levels(task, count, **options):
    env = make(task, **options)
    return [env.reset(seed=seed) and env.game.map for seed in range(count)]


def can_be_won(level):
    """Search every position, with no help from the solver. Nothing here depends on the tick."""
    games, seen = [Game(level, seed=0)], set()
    while games:
        game = games.pop()
        if game.status == "won":
            return True
        for action in game.legal_actions():
            following = game.copy()
            following.apply(action)
            if (key := (following.status, following.position_key())) not in seen:
                seen.add(key)
                games.append(following)
    return False


def test_the_tasks_share_small_spaces():
    envs = [make(task) for task in TASKS]
    assert all(env.observation_space == envs[0].observation_space for env in envs)
    assert {env.actions for env in envs} == {
        ("up", "down", "left", "right", "wait", "build:bow", "interact")
    }
    observation, _ = envs[0].reset()
    assert observation["grid"].shape == (5, 7, 7)
    assert sum(array.nbytes for array in observation.values()) == 349


@each_task
@pytest.mark.parametrize("split", ["train", "test"])
def test_the_expert_wins_in_time(task, split):
    episodes = demonstrate(make(task, split=split), range(5))
    assert {each.rewards[-1] for each in episodes} == {1}


@pytest.mark.parametrize(
    ("task", "needed"),
    [
        ("Key", "key"),
        ("Boulder", "boulder"),
        ("Circuit", "boulder"),
        ("Craft", "wood"),
        ("Fight", "sword"),
        ("Mix", "key boulder wood sword"),
    ],
)
def test_no_level_can_be_won_without_its_mechanism(task, needed):
    for level in levels(task, 10):
        kinds = {each.type for each in level.entities} & set(needed.split())
        assert len(kinds) == (2 if task == "Mix" else 1)
        assert can_be_won(level)
        for kind in kinds:
            rest = [each for each in level.entities if each.type != kind]
            assert not can_be_won(attrs.evolve(level, entities=rest)), format_map(level)


@each_task
def test_levels_vary_and_the_splits_share_no_map(task):
    # The exit's rooms are the fewest, and repeat within this many.
    count = 1000 if task == "Exit" else 40
    train, test = (
        {frozenset(each.entities) for each in levels(task, count, split=split, num_levels=None)}
        for split in ("train", "test")
    )
    assert train.isdisjoint(test)
    assert min(len(train), len(test)) > 0.9 * count
    assert task != "Exit" or len(train) < count


@each_task
def test_all_that_is_legal_has_an_action(task):
    env, rng = make(task), np.random.default_rng(0)
    for episode in demonstrate(env, range(4)):
        env.reset(seed=episode.seed)
        for action in [*episode.actions[:-1], *rng.integers(5, size=10)]:
            if env.step(action)[2]:
                break
            assert set(allowed(env)) == legal_names(env.game)


def test_a_level_seed_gives_the_levels_that_the_published_results_are_for():
    text = "".join(format_map(each) for task in TASKS for each in levels(task, 20))
    assert hashlib.sha256(text.encode()).hexdigest()[:12] == "9a6dff1a75ef"


@pytest.mark.parametrize(
    ("name", "options", "seeds"),
    [
        ("DungeonKey-v1", {"num_levels": 5}, range(5)),
        ("DungeonKey-v1", {"split": "test"}, range(10**9, 10**9 + 1000)),
        ("DungeonLevels-v1", {"num_levels": 2}, range(2)),
        ("DungeonMaze-v1", {"maze_size": (7, 7)}, range(10**9)),
        ("Dungeon-v1", {"map": ["marsh", "locksmith"]}, range(2)),
    ],
)
def test_a_level_can_be_asked_for_again(name, options, seeds):
    env, other = (gymnasium.make(name, **options) for _ in "ab")
    env.reset(seed=1)
    for _ in range(6):
        level_seed = env.reset()[1]["level_seed"]
        assert level_seed in seeds
        assert env.step(4)[-1]["level_seed"] == level_seed
        _, info = other.reset(options={"level_seed": np.int64(level_seed)})
        assert (other.game.map, info["level_seed"]) == (env.game.map, level_seed)
    assert env.reset(options={"map": env.game.map})[1]["level_seed"] == -1


@pytest.mark.parametrize("level_seed", [-1, 2, 0.5, "1"])
def test_a_level_that_there_is_not_is_refused(level_seed):
    env = gymnasium.make("Dungeon-v1", map=["marsh", "locksmith"])
    with pytest.raises(GameRulesError, match="level_seed must be"):
        env.reset(options={"level_seed": level_seed})


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("DungeonKey-v1", {"num_level": 5}, 'no argument "num_level"; did you mean "num_levels"'),
        ("DungeonKey-v1", {"map": "marsh"}, 'no argument "map"'),
        ("DungeonKey-v1", {"difficulty": "hard"}, 'no argument "difficulty"'),
        ("Dungeon-v1", {"split": "test"}, 'no argument "split"'),
        ("DungeonLevels-v1", {"view_raduis": 2}, 'did you mean "view_radius"'),
    ],
)
def test_an_argument_that_would_do_nothing_is_refused(name, options, cause):
    with pytest.raises(GameRulesError, match=cause):
        gymnasium.make(name, **options)
