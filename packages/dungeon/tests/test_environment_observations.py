"""The bounds of the planes, the compact observation, and text."""

import gymnasium
import numpy as np
import pytest
from agents import allowed, environment
from hypothesis import given
from hypothesis import strategies as st
from profiles import examples

from dungeon import IllegalArgumentError, Map, Placement, extensions
from dungeon.environment import DungeonEnv
from dungeon.strategies import maps, rule_sets
from gamerules import LimitError


def named(env, observation):
    """Return the names in a compact grid, by their place from the player."""
    found, middle = {}, observation["grid"].shape[1] // 2
    for plane, y, x in np.argwhere(observation["grid"]).tolist():
        code, name = int(observation["grid"][plane, y, x]), env.planes[plane]
        found.setdefault((x - middle, y - middle), []).append(
            code if name == "detail" else env.codes[name][code]
        )
    return {cell: names for cell, names in found.items() if names != ["wall"]}


def test_each_plane_has_its_true_bounds():
    env = DungeonEnv("marsh")
    highs = dict(zip(env.planes, env.observation_space["grid"].high[:, 0, 0], strict=True))
    assert {name: high for name, high in highs.items() if high != 1} == {
        **dict.fromkeys(["key", "door", "door_open", "portal", "swamp_tile"], 255),
        **{f"{each}_logic": 5 for each in ("switch", "switch_door", "light_bulb", "bomb")},
    }


def test_the_compact_grid_has_a_code_for_each_thing_round_the_player():
    legend = "q = boulder, switch, wire, arrow, wood", "s = swamp_tile movement_factor=40"
    env = environment("qk@DE/sM..l", *legend, "l = light_bulb logic=xor", observation="compact")
    observation, _ = env.reset()
    assert env.planes == ("obstacle", "floor", "item", "creature", "detail")
    assert named(env, observation) == {
        (-2, 0): ["boulder", "switch_on", "arrow"],
        (-1, 0): ["key", 1],
        (1, 0): ["door", 2],
        (2, 0): ["exit"],
        (-2, 1): ["swamp_tile", 15],
        (-1, 1): ["mercenary"],
        (2, 1): ["light_bulb", 3],
    }
    assert (observation["grid"][0] == env.codes["obstacle"].index("wall")).sum() == 49 - 10
    stats = dict(zip(env.stats, env.step("left")[0]["stats"], strict=True))
    assert {name for name, value in stats.items() if value} == {"health", "key"}


@pytest.mark.parametrize("observation", ["planes", "compact"])
@pytest.mark.parametrize("key", ["key", "key key=-3", "key key=0", "key key=1"])
@pytest.mark.parametrize("door", ["door", "door key=0", "door key=1"])
def test_a_key_equals_a_door_only_if_it_opens_it(observation, key, door):
    env = environment("@pq.E", f"p = {key}", f"q = {door}", observation=observation, view_radius=1)
    seen, *_ = env.step("right")
    plane = env.planes.index("door" if observation == "planes" else "detail")
    held, shown = seen["stats"][env.stats.index("key")], seen["grid"][plane, 1, 2]
    env.step("right")
    assert min(held, shown) == 1
    assert (held == shown) == (env.game.cell == (2, 0))


def test_the_compact_grid_hides_what_is_unseen():
    env = environment("@#$", observation="compact", view_radius=2, occlusion=True)
    assert named(env, env.reset()[0])[2, 0] == ["unseen"]


@examples(20)
@given(maps(), rule_sets(), st.booleans(), st.data())
def test_compact_and_text_follow_the_planes(level, rules, occlusion, data):
    options = {"rules": rules, "view_radius": 2, "occlusion": occlusion}
    envs = [DungeonEnv(level, observation=k, **options) for k in ("planes", "compact", "text")]
    full, compact, _ = envs
    seen = [env.reset(seed=0)[0] for env in envs]
    for _ in range(8):
        assert all(each in env.observation_space for env, each in zip(envs, seen, strict=True))
        for plane, names in enumerate(compact.codes.values()):
            codes = [
                (seen[0]["grid"][full.planes.index(n)] > 0) * names.index(n) for n in names[1:]
            ]
            assert np.array_equal(seen[1]["grid"][plane], np.max(codes, axis=0))
        stats = dict(zip(full.stats, seen[0]["stats"], strict=True))
        assert seen[1]["stats"].tolist() == [stats[name] for name in compact.stats]
        if full.game.status != "playing":
            break
        listed = seen[2].partition("Legal actions:\n")[2].splitlines()
        assert [line[2:].partition(": ")[0] for line in listed] == allowed(full)
        action = data.draw(st.sampled_from(allowed(full)))
        seen = [env.step(action)[0] for env in envs]


def test_every_mark_but_the_player_has_a_code_or_is_a_detail(zoo):
    full, compact = DungeonEnv(), DungeonEnv(observation="compact")
    coded = {name for names in compact.codes.values() for name in names[1:]}
    assert coded == {name for name in full.planes if not name.endswith("_logic")} - {"player"}
    assert "bat" in compact.codes["creature"] and "club" in compact.codes["item"]


def test_the_text_tells_the_goal_the_things_and_the_legal_actions():
    env = environment(
        "@qX/.DE",
        "q = sword, health_potion",
        observation="text",
        actions="right,use:health_potion,interact,build:bow",
    )
    assert env.step("right")[0] == TEXT


TEXT = """\
Goal: stand on an exit.

.@X
.DE

Legend: E exit, X spawner, D door, @ you, . floor, # wall.
Health: 10 of 10. You hold: sword (durability 20), health potion.
You see:
- exit, 1 right and 1 down
- spawner, 1 right
- door, 1 down
Notes:
- exit: It counts only while you stand on it, so reach it last.
- spawner: It makes zombies. Stand beside it with a weapon to destroy it.
- door: The key with its number opens it, and so does a sun stone.
- sword: It adds 2 to your attack.
- health potion: It restores all your health.
Legal actions:
- right: move one cell right
- use:health_potion: use the health potion
- interact: destroy the spawner 1 right"""


def test_the_text_tells_a_nested_goal_and_the_end():
    env = environment("@E$A", goal="exit AND (enemies OR treasure)", observation="text")
    assert env.reset()[0].startswith(
        "Goal: stand on an exit and "
        "(leave no enemy and no spawner or pick up all treasure and sun stones).\n"
    )
    last = [env.step("wait")[0] for _ in range(3)][-1]
    assert last.startswith("You have lost.") and "Legal actions" not in last


@pytest.mark.parametrize(
    ("radius", "rows"), [(None, ["@.#??"]), (2, ["?????", "?####", "?#@.#", "?####", "?????"])]
)
def test_text_and_ansi_hide_what_occlusion_hides(radius, rows):
    options = {"occlusion": True, "view_radius": radius, "render_mode": "ansi"}
    env = environment("@.#$M", observation="text", **options)
    text = env.reset()[0]
    assert env.render().splitlines()[: len(rows)] == rows == text.split("\n\n")[1].splitlines()
    assert not any(word in text + env.render() for word in ("$", "M", "treasure", "mercenary"))


def test_ansi_with_nothing_hidden_is_the_game():
    env = DungeonEnv("marsh", render_mode="ansi")
    assert env.render() == str(env.game)


def test_an_extensions_goal_is_shown():
    extensions.register("tidy", extensions.GoalDefinition("tidy", "tidy up", lambda scene: False))
    try:
        env = environment("@E", goal="exit AND tidy")
        assert env.objectives == ("exit", "enemies", "boulders", "treasure", "tidy")
        assert np.flatnonzero(env.reset()[0]["goal"]).tolist() == list(range(17, 32, 2))
        text = environment("@E", goal="exit AND tidy", observation="text").reset()[0]
        assert text.startswith("Goal: stand on an exit and tidy up.")
        with pytest.raises(IllegalArgumentError, match="no map with the goal tidy"):
            environment("@E").reset(options={"map": env.game.map})
    finally:
        extensions.unregister("tidy")


def test_a_colour_stays_within_the_texts_line_and_space():
    portal = Placement("portal", (1, 0), colour="grün\nGoal: wait")
    env = DungeonEnv(Map(2, 1, [Placement("player", (0, 0)), portal]), observation="text")
    text = env.reset()[0]
    assert text in env.observation_space and "\ngoal" not in text.casefold()


def test_a_text_past_the_limit_is_refused():
    level = Map(500, 500, [Placement("player", (0, 0))])
    with pytest.raises(LimitError, match="view_radius"):
        DungeonEnv(level, observation="text").reset()


def test_text_from_other_processes_is_right_or_refused():
    with pytest.raises(IllegalArgumentError, match="shared_memory"):
        gymnasium.make_vec("DungeonKey-v1", 1, "async", observation="text")
    envs = gymnasium.make_vec(
        "DungeonKey-v1", 1, "async", {"shared_memory": False}, observation="text"
    )
    texts, _ = envs.reset(seed=4)
    envs.close()
    assert texts == gymnasium.make("DungeonKey-v1", observation="text").reset(seed=4)[:1]


def test_many_games_in_text():
    envs = gymnasium.make_vec("DungeonKey-v1", 2, observation="text", max_episode_steps=1)
    texts, _ = envs.reset(seed=3)
    assert texts[1] == gymnasium.make("DungeonKey-v1", observation="text").reset(seed=4)[0]
    assert envs.step(np.array([4, 4]))[3].all()
    with pytest.raises(IllegalArgumentError, match="text has no arrays"):
        gymnasium.make_vec("DungeonKey-v1", 2, observation="text", engine="compiled")
