"""Every action of a game has a place in the environment."""

import numpy as np
import pytest
from agents import TARGETS, allowed, environment
from scenes import cells, scene

from dungeon import IllegalArgumentError, Interact, Rules, Tick
from dungeon.environment import DungeonEnv
from dungeon.solver import solve


def test_the_numbers_that_agents_were_trained_on_stay():
    actions = DungeonEnv().actions
    assert actions[:5] == ("up", "down", "left", "right", "wait")
    assert actions[29:] == ("interact", "rewind:1", "rewind:5", *TARGETS[1:])


@pytest.mark.parametrize(("action", "left"), [("interact", (3, 1)), ("interact:2nd", (2, 0))])
def test_either_of_two_targets_can_be_chosen(action, left):
    env = environment("##X##/@s.XE")
    env.step("right"), env.step("right")
    assert allowed(env)[5:] == ["interact", "interact:2nd"]
    env.step(env.actions.index(action))
    assert cells(env.game, "zombie_toast_spawner") == [left]


def test_the_solvers_actions_replay_where_there_are_two_targets():
    env = environment("##X##/@s.XE")
    solution = solve(env.game, seconds=None, steps=5000).actions
    assert Interact((3, 1)) in solution
    assert [env.step(action)[1] for action in solution][-1] == 1


@pytest.mark.parametrize(("reach", "count"), [(2, 12), (3, 24)])
def test_a_crowd_in_range_has_an_action_each(reach, count):
    picture = "/".join(["q" * 7] * 3 + ["qqqpqqq"] + ["q" * 7] * 3)
    legend = "p = player, sun_stone", "q = mercenary, swamp_tile movement_factor=9"
    env = environment(picture, *legend, figures={"bribe_range": reach})
    env.step("wait")
    start, won_over = env.game, set()
    for name in allowed(env)[5:]:
        env.reset(options={"game": start})
        env.step(env.actions.index(name))
        won_over |= {each.cell for each in env.game.entities("mercenary") if each.ally}
    assert len(won_over) == count
    assert ("interact:23rd" in env.actions) == (reach == 3)


def test_a_game_with_more_targets_than_actions_is_refused():
    game = scene("@..../...../....E", goal="exit", bribe_range=3)
    with pytest.raises(IllegalArgumentError, match=r"15 cells in range of a bribe, .* for 13"):
        DungeonEnv(game.map, rules=Rules()).reset(options={"game": game})


@pytest.mark.parametrize("picture", ["@E", "@AE"])
def test_after_the_end_every_action_is_allowed_and_does_nothing(picture):
    env = environment(picture)
    *_, terminated, _, info = env.step("right")
    assert terminated and info["action_mask"].all() and env.action_masks().all()
    end = env.game
    assert {env.step(number)[1] for number in range(len(env.actions))} == {0}
    assert env.game == end
    assert env.reset()[1]["action_mask"].sum() == 5


def test_an_action_may_be_a_number_a_name_or_the_games_own():
    env = environment("@t......E")
    for action in (3, np.int64(3), np.array(3), "right", " Right\n", Tick("right"), "rewind:3"):
        env.step(action)
    assert (env.game.cell, env.game.tick) == ((6, 0), 3)


def test_what_the_game_refuses_only_counts_and_what_is_no_action_is_an_error():
    env = environment("@.E", max_steps=3)
    before = env.game
    with pytest.raises(IllegalArgumentError, match="right"):
        env.step("rihgt")
    steps = [env.step(action)[1:4] for action in ("interact:2nd", "interact:1,0", "use:#9")]
    assert steps == [(-0.001, False, False)] * 2 + [(-0.001, False, True)]
    assert env.game == before


def test_some_actions_may_be_chosen():
    env = environment("@s.X", actions="Right, interact")
    assert (env.actions, env.action_space.n) == (("right", "interact"), 2)
    assert [env.step(0)[-1]["action_mask"].tolist() for _ in "ab"] == [[1, 0], [1, 1]]
