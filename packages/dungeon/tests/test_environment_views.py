"""What the environment shows and hides, in arrays and in pictures."""

import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from profiles import examples
from scenes import scene

from dungeon import Logic, Map, Placement
from dungeon.environment import DungeonEnv
from dungeon.strategies import maps, rule_sets


def started(picture, *legend, goal="exit", **options):
    game = scene(picture, *legend, goal=goal)
    env = DungeonEnv(game.map, rules=game.rules, **options)
    return env, env.reset(seed=0)[0]


def take(env, *names):
    return [env.step(env.actions.index(name)) for name in names][-1][0]


def shadows(env, observation):
    unseen = observation["grid"][env.planes.index("unseen")]
    return "/".join("".join("?" if cell else "." for cell in row) for row in unseen)


@pytest.mark.parametrize(
    ("goal", "wins"),
    [
        ("exit", lambda exit, enemies, boulders, treasure: exit),
        ("enemies OR treasure", lambda exit, enemies, boulders, treasure: enemies or treasure),
        ("exit AND (boulders OR treasure)", lambda e, _, b, t: e and (b or t)),
        (None, lambda *_: False),
    ],
)
def test_the_goal_is_shown_as_its_truth_table(goal, wins):
    expected = [wins(*(number >> bit & 1 for bit in range(4))) for number in range(16)]
    assert started("@.$SME", goal=goal)[1]["goal"].tolist() == expected


@pytest.mark.parametrize("device", ["light_bulb", "switch_door", "bomb"])
def test_each_logic_of_a_device_has_its_own_value(device):
    values = []
    for logic in Logic:
        env, observation = started("@.qE", f"q = {device} logic={logic}")
        values.append(observation["grid"][env.planes.index(f"{device}_logic"), 0, 2])
    assert values == [1, 2, 3, 4, 5]


def test_the_logic_of_a_bomb_goes_with_it_into_the_hand_and_out():
    env, _ = started("@q.E", "q = bomb logic=xor")
    plane, stat = env.planes.index("bomb_logic"), env.stats.index("bomb_logic")
    held = take(env, "right")
    assert (held["stats"][stat], held["grid"][plane].any()) == (3, False)
    placed = take(env, "right+use:bomb")
    assert (placed["stats"][stat], placed["grid"][plane, 0, 2]) == (0, 3)


def test_stats_have_real_bounds():
    env, _ = started("@..E/....", max_steps=70)
    highs = dict(zip(env.stats, env.observation_space["stats"].high, strict=True))
    rules = env.game.rules
    assert list(highs.values())[:6] == [
        *(3, 1, env.game.full_health, 70),
        *(rules.invincibility_ticks, rules.invisibility_ticks),
    ]
    assert (highs["wood"], highs["bomb_logic"]) == (255, 5)


def test_counts_and_ticks_stop_at_their_bounds():
    level = Map(2, 1, [Placement("player", (0, 0)), *[Placement("wood", (1, 0))] * 300])
    env = DungeonEnv(level, max_steps=2)
    stats = dict(zip(env.stats, take(env, "right", "wait", "wait")["stats"], strict=True))
    assert (stats["wood"], stats["tick"]) == (255, 2)


@pytest.mark.parametrize(
    ("picture", "expected"),
    [
        ("@.#$E", "...??"),
        ("@.B$E", "....."),
        ("@.D$E", "...??"),
        ("...../...../@#.../...../.....", "...../...??/..???/...??/....."),
        ("#####/#.@.#/##.##/$...$", "...../...../...../?...?"),
    ],
)
def test_walls_and_shut_doors_hide_what_is_behind_them(picture, expected):
    env, observation = started(picture, occlusion=True)
    assert shadows(env, observation) == expected
    clear, hidden = started(picture)[1]["grid"], observation["grid"][env.planes.index("unseen")]
    assert np.array_equal(observation["grid"][:, hidden == 0], clear[:, hidden == 0])
    assert (observation["grid"].sum(axis=0)[hidden == 1] == 1).all()


@pytest.mark.parametrize(
    ("picture", "moves"), [("@*D.E", "right right left left"), ("@BSb#.E", "right left")]
)
def test_the_view_clears_with_a_door_or_a_blast_and_closes_on_reset(picture, moves):
    env, first = started(picture, occlusion=True)
    assert shadows(env, first).endswith("??")
    assert "?" not in shadows(env, take(env, *moves.split()))
    assert shadows(env, env.reset()[0]) == shadows(env, first)


@examples(10)
@given(st.sets(st.tuples(st.integers(0, 4), st.integers(0, 3)), max_size=8))
def test_whoever_sees_a_cell_is_seen_from_it(walls):
    floor = sorted(set(itertools.product(range(5), range(4))) - walls)
    hidden = {}
    for cell in floor:
        level = Map(5, 4, [Placement("player", cell), *(Placement("wall", w) for w in walls)])
        env = DungeonEnv(level, occlusion=True)
        hidden[cell] = env.reset()[0]["grid"][env.planes.index("unseen")].T
    assert all(hidden[a][b] == hidden[b][a] for a, b in itertools.combinations(floor, 2))


@given(maps(), rule_sets(), st.sampled_from([None, 0, 2]), st.booleans(), st.data())
def test_an_observation_is_what_a_new_environment_would_show(level, rules, radius, hides, data):
    options = {"rules": rules, "view_radius": radius, "occlusion": hides}
    env = DungeonEnv(level, **options)
    observation, info = env.reset(seed=0)
    for _ in range(12):
        assert observation in env.observation_space
        if env.game.status != "playing":
            break
        fresh, _ = DungeonEnv(level, **options).reset(options={"game": env.game})
        assert all(np.array_equal(observation[name], fresh[name]) for name in fresh)
        allowed = np.flatnonzero(info["action_mask"]).tolist()
        observation, *_, info = env.step(data.draw(st.sampled_from(allowed)))


def test_the_picture_is_the_window_with_what_is_unseen_in_black():
    picture, options = "......./.$.@#$./......E", {"render_mode": "rgb_array"}
    whole = started(picture, **options)[0].render()
    tile = whole.shape[0] // 3
    window = started(picture, view_radius=2, **options)[0].render()
    assert window.shape == (5 * tile, 5 * tile, 3)
    assert np.array_equal(window[tile : 4 * tile], whole[:, tile : 6 * tile])
    assert (window[:tile] == whole[tile, 4 * tile]).all()
    env, observation = started(picture, view_radius=2, occlusion=True, **options)
    unseen = observation["grid"][env.planes.index("unseen")].repeat(tile, 0).repeat(tile, 1)
    assert unseen[2 * tile, 4 * tile]
    assert np.array_equal(env.render(), window * (1 - unseen[..., None]))
