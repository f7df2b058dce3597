"""The expert, its demonstrations, and Minari's format."""

import gymnasium
import numpy as np
import pytest
from agents import environment
from gymnasium.utils.env_checker import data_equivalence

from dungeon import IllegalArgumentError
from dungeon.environment import demonstrate, save_minari
from dungeon.solver import solve
from gamerules import GameRulesError, LimitError


@pytest.mark.parametrize("options", [{}, {"observation": "planes"}, {"observation": "text"}])
def test_a_demonstration_is_what_its_actions_replay(options):
    env = gymnasium.make("DungeonCraft-v1", **options)
    for episode in demonstrate(env, np.arange(3)):
        steps = [env.reset(seed=episode.seed), *map(env.step, episode.actions)]
        seen, kept = [step[0] for step in steps], episode.observations
        if options.get("observation") == "text":
            assert kept == tuple(seen)
        else:
            assert data_equivalence(kept, {k: np.stack([o[k] for o in seen]) for k in kept}, True)
        assert episode.rewards.tolist() == [step[1] for step in steps[1:]]
        assert np.array_equal(episode.action_masks, [step[-1]["action_mask"] for step in steps])
        assert (steps[-1][-1]["is_success"], episode.level_seed) == (True, episode.seed)


def test_it_records_what_wrappers_show():
    env = gymnasium.wrappers.FlattenObservation(gymnasium.make("DungeonKey-v1"))
    [episode] = demonstrate(env, [4])
    assert episode.observations.shape == (len(episode.actions) + 1, 5 * 7 * 7 + 22 + 16)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("DungeonLevels-v1", {"mechanisms": "bombs,crafting", "view_radius": 2}),
        ("DungeonMaze-v1", {}),
        ("Dungeon-v1", {"map": ["first-steps", "clockwork"]}),
    ],
)
def test_it_plays_larger_maps_too(name, options):
    episodes = demonstrate(gymnasium.make(name, **options), [0, 1])
    assert [each.rewards[-1] for each in episodes] == [1, 1]


def test_the_expert_takes_over_from_any_state():
    env, rng = gymnasium.make("DungeonKey-v1", max_steps=200), np.random.default_rng(0)
    for seed in range(8):
        env.reset(seed=seed)
        for step in range(60):
            if (action := env.expert_action()) is None:
                break
            before = env.game
            assert (env.expert_action(), env.game) == (action, before)
            env.step(rng.integers(7) if step < 12 and step % 3 else action)
        assert env.game.status == "won"


def test_it_chooses_among_targets():
    env = environment("##X##/@s.XE", max_steps=9)
    assert demonstrate(env, [0])[0].rewards[-1] == 1


@pytest.mark.parametrize(
    ("picture", "legend", "options", "unnumbered"),
    [
        ("@k......t.ppE", ["k = key key=1", "p = door key=1"], {}, "rewind:8"),
        ("...#####/@pq..###/...BS#.E/.....###", ["p = bomb logic=not", "q = bomb"], {}, "use:#7"),
        ("@#E/...", [], {"actions": "up,down,right"}, None),
        ("@*q", ["q = mercenary, mercenary"], {"goal": "enemies", "mode": "peaceful"}, None),
    ],
)
def test_it_finds_a_win_whose_actions_all_have_numbers(picture, legend, options, unnumbered):
    env = environment(picture, *legend, **options)
    if unnumbered:
        assert unnumbered in map(str, solve(env.game, seconds=None, steps=10**6).actions)
    assert demonstrate(env, [0])[0].rewards[-1] == 1


def test_it_has_no_action_where_no_win_lies_ahead():
    env = environment("..../.@B./..S.", goal="boulders")
    assert env.expert_action() is not None
    env.step("right")
    assert env.expert_action() is None


def test_it_does_not_call_an_undecided_game_unwinnable(monkeypatch):
    monkeypatch.setattr("dungeon.environment.expert.MAX_EXPERT_STEPS", 1)
    with pytest.raises(LimitError, match="cannot decide"):
        gymnasium.make("Dungeon-v1", map="quarry").expert_action()


@pytest.mark.parametrize(
    ("picture", "options", "cause"),
    [
        ("@#E", {}, "seed 7, .* cannot be won"),
        ("@..E", {"max_steps": 2}, "seed 7, .* is truncated after 2 steps"),
        ("@..E", {"actions": "left"}, "right, is not among the environment's"),
    ],
)
def test_an_episode_that_it_does_not_win_is_an_error(picture, options, cause):
    with pytest.raises(GameRulesError, match=cause):
        demonstrate(environment(picture, **options), [7])


def test_a_count_is_not_taken_for_seeds():
    with pytest.raises(IllegalArgumentError, match=r"range\(10\)"):
        demonstrate(environment("@E"), 5)


@pytest.fixture
def minari(tmp_path, monkeypatch):
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path))
    return pytest.importorskip("minari")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("observation", ["compact", "planes", "text"])
def test_minari_opens_the_episodes_and_makes_their_environment_again(minari, observation):
    env = gymnasium.make("DungeonMix-v1", split="test", observation=observation)
    episodes = demonstrate(env, range(3))
    save_minari(episodes, "dungeon/mix/solver-v0", env, description="Three episodes")
    stored = minari.load_dataset("dungeon/mix/solver-v0")
    again = stored.recover_environment()
    assert (stored.observation_space, len(stored)) == (env.observation_space, 3)
    for ours, theirs in zip(episodes, stored, strict=True):
        seen = tuple(theirs.observations) if observation == "text" else theirs.observations
        assert data_equivalence(ours.observations, seen, exact=True)
        assert np.array_equal(ours.action_masks, theirs.infos["action_mask"])
        again.reset(seed=ours.seed)
        outcomes = [again.step(action)[1:4] for action in theirs.actions]
        assert outcomes == [
            *zip(theirs.rewards, theirs.terminations, theirs.truncations, strict=True)
        ]


def test_a_bad_or_used_id_changes_nothing(minari, tmp_path):
    env = gymnasium.make("DungeonExit-v1")
    for name in ("key", "../key-v0", "my key-v0"):
        with pytest.raises(IllegalArgumentError, match="expected an id like"):
            save_minari(demonstrate(env, [0]), name, env)
    assert not any(tmp_path.iterdir())
    save_minari(demonstrate(env, [0]), "exit-v0", env)
    with pytest.raises(ValueError, match="already exists"):
        save_minari(demonstrate(env, [0, 1]), "exit-v0", env)
    assert len(minari.load_dataset("exit-v0")) == 1
