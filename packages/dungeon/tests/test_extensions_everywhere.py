"""Every kind of entity that an extension adds, in every part of the package."""

import asyncio
import pickle
from xml.etree import ElementTree

import gymnasium
import numpy as np
import pytest
from agents import legal_names
from gymnasium.utils.env_checker import check_env
from hypothesis import given
from hypothesis import strategies as st
from profiles import examples
from scenes import scene
from starlette.testclient import TestClient
from test_properties import SoundGame, accepts
from test_solver_verdicts import proofs_of, winnable
from zoo import NAMES

from dungeon import (
    EntityType,
    Game,
    Map,
    Mode,
    Placement,
    format_game,
    format_map,
    parse_game,
    parse_map,
)
from dungeon.environment import DungeonEnv
from dungeon.pictures import render_svg
from dungeon.plays.play import Play
from dungeon.plays.saves import StampedSaves
from dungeon.playtest import playtest
from dungeon.server import create_app
from dungeon.solver import solve
from dungeon.strategies import games, maps, playthroughs
from dungeon.terminal.app import DungeonApp

pytestmark = pytest.mark.usefixtures("zoo")

TYPES = [*NAMES, "wood", "arrow", "boulder", "portal", "one_ring", "time_turner", "mercenary"]
ZOO_MAPS = st.deferred(lambda: maps(types=TYPES))


@pytest.fixture
def parade():
    kinds = ["player", *NAMES]
    return Map(len(kinds), 2, [Placement(kind, (x, 0)) for x, kind in enumerate(kinds)], "exit")


def verdict(goal, picture, mode="peaceful"):
    game = scene(picture, goal=goal, mode=mode)
    solution = solve(game, seconds=None, steps=4000)
    game.play(solution.actions)
    assert (game.status == "won") == (solution.verdict == "solved")
    return solution


def test_an_added_type_is_an_entity_type_that_iteration_leaves_out():
    club = EntityType("Club")
    assert (club, club.is_item, repr(club)) == ("club", True, "EntityType('club')")
    assert pickle.loads(pickle.dumps(club)) is club
    assert club not in list(EntityType)


def test_both_map_formats(parade):
    assert parse_map(format_map(parade, "json")) == parade
    assert parse_map(format_map(parade, "text")) == parade
    assert parse_map(f"goal: exit\nmap:\n{Game(parade).view().draw()}") == parade


@examples(30)
@given(playthroughs(maps=ZOO_MAPS), st.data())
def test_saves_pickles_and_legal_actions(play, data):
    split = data.draw(st.integers(0, len(play.actions)))
    game = play.start()
    game.play(play.actions[:split])
    assert all(accepts(game, action) for action in game.legal_actions())
    restored = [parse_game(format_game(game)), pickle.loads(pickle.dumps(game))]
    happened = game.play(play.actions[split:])
    for each in restored:
        assert (each.play(play.actions[split:]), each) == (happened, game)


class SoundZoo(SoundGame):
    def new_games(self):
        return games(maps=ZOO_MAPS, max_actions=0)


TestSoundZoo = SoundZoo.TestCase
TestSoundZoo.settings = examples(20)
del SoundGame


def test_the_default_strategy_draws_added_types():
    drawn = set()

    @examples(150)
    @given(maps())
    def note(level):
        drawn.update(each.type for each in level.entities)

    note()
    assert len(drawn.intersection(NAMES)) > len(NAMES) / 2


def test_pictures_show_each_type_in_its_own_way(parade):
    picture = ElementTree.fromstring(render_svg(Game(parade), route="down,right"))
    assert {f"dungeon-{name}" for name in NAMES} <= {each.get("id") for each in picture.iter()}
    image = DungeonEnv(parade, render_mode="rgb_array").render()
    assert len({tile.tobytes() for tile in np.hsplit(image, parade.width)}) == parade.width


def test_the_terminal_names_builds_and_uses_them(tmp_path):
    async def drive():
        async with app.run_test(size=(100, 30)) as pilot:
            await pilot.pause()
            screen = app.export_screenshot()
            await pilot.press("d", "d", "b", "enter", "u", "enter")
        return screen

    app = DungeonApp(Play(scene("@a%#._=IU")), saves=StampedSaves(tmp_path))
    screen = asyncio.run(drive())
    assert all(name in screen for name in ("gem", "rug", "lava", "pillar", "guard"))
    assert app.game.cell == (4, 0)


def test_the_server_lists_draws_and_builds_them(parade, tmp_path):
    levels = {"parade": parade, "shop": scene("@ww").map}
    client = TestClient(create_app(maps=levels, saves=tmp_path))
    view = client.post("/api/game/new/?dungeonName=parade&gameMode=standard").json()["result"]
    assert [each["type"] for each in view["entities"]] == ["player", *NAMES]
    skin = client.get("/skins/default.json").json()["entities"]
    assert all(client.get(f"/{skin[name]}").text.startswith("<svg") for name in NAMES)
    client.post("/api/game/new/?dungeonName=shop&gameMode=standard")
    for _ in range(2):
        client.post("/api/game/tick/?movementDirection=Right")
    view = client.post("/api/game/build/?buildable=club").json()["result"]
    assert [each["type"] for each in view["inventory"]] == ["club"]
    client.post("/api/game/save/?name=club")
    state = client.post("/api/play/load/?name=club&columns=9&rows=9").json()["result"]
    assert [each["label"].split(",")[0] for each in state["inventory"]] == ["club"]


def test_a_playtest_builds_a_weapon_and_counts_deaths_on_tiles():
    assert playtest(scene("@wwX", goal="enemies").map, games=2).wins == 2
    [death] = playtest(scene("@===E", goal="exit").map, games=2).deaths
    assert (death.killer, death.cell) == ("lava", (3, 0))


@pytest.mark.parametrize(
    ("goal", "picture"),
    [
        ("enemies", "@wwX"),
        ("exit", "@wwTE"),
        ("exit", "@aa<E"),
        ("exit", "@j#E"),
        ("exit", "@a%#E"),
        ("enemies", "@a?X"),
        ("treasure", "@%_%"),
        ("exit", "@%%..#.E/...BS#../.....#.."),
        ("exit", "@====E/.####./......"),
        ("enemies", "@#=U"),
        ("enemies", "@#=Z"),
    ],
)
def test_the_solver_wins_with_them(goal, picture):
    assert verdict(goal, picture).verdict == "solved"


@pytest.mark.parametrize(
    ("goal", "picture", "reason"),
    [
        ("exit", "@_IE", "the pillar at 2,0 is in the way"),
        ("exit", "@wTE", "the tree at 2,0 is in the way, and it takes a club"),
        ("treasure", "@#%", "the gem at 2,0 cannot be reached"),
        ("enemies", "@weX", "there is no weapon"),
        ("exit", "@.#jE", "no exit can be reached"),
        ("exit", "@=", "the map has no exit"),
        ("exit", "@...#E=", "the wall at 4,0 is in the way"),
        ("exit", "@Z..#E-", "the wall at 4,0 is in the way"),
        ("exit", "@.#EV", "the wall at 2,0 is in the way"),
    ],
)
def test_proofs_hold_where_the_definitions_say_all(goal, picture, reason):
    solution = verdict(goal, picture)
    assert (solution.verdict, reason in solution.reason) == ("impossible", True)


@pytest.mark.parametrize(
    ("picture", "name"), [("@-#E", "ice"), ("@#EU", "guard"), ("@j##E", "spring")]
)
def test_proofs_are_off_where_a_behaviour_could_matter(picture, name):
    solution = verdict("exit", picture)
    assert solution.verdict == "out_of_budget"
    assert solution.reason.endswith(f"cannot vouch for {name}")


def test_a_far_door_may_let_a_creature_onto_a_tile():
    game = scene("@BS111#/####ZG=", "1 = wall, wire", goal="enemies")
    assert solve(game, seconds=None, steps=10_000).verdict == "solved"


@examples(60)
@given(
    st.lists(st.sampled_from("wwa%%!TT<IXBSb#.-j?=UD"), min_size=2, max_size=5),
    st.sampled_from(["exit", "enemies", "treasure AND exit"]),
    st.sampled_from(Mode),
)
def test_no_proof_denies_a_win(row, goal, mode):
    game = scene(f"@{''.join(row)}E", goal=goal, mode=mode)
    assert not (proofs_of(game, 600) and winnable(game))


def test_the_environment_puts_what_is_added_last(parade):
    env = gymnasium.make("Dungeon-v1", map=parade).unwrapped
    check_env(env)
    check_env(gymnasium.make("DungeonMaze-v1", maze_size=(5, 5)).unwrapped)
    assert env.actions.index("rewind:5") == 31
    assert (env.planes.index("unseen"), env.stats.index("bomb_logic")) == (47, 24)
    assert {"build:club", "build:bomb", "up+use:spring", "use:spring"} <= set(env.actions)
    assert set(NAMES) <= set(env.planes)


@examples(20)
@given(ZOO_MAPS, st.data())
def test_the_environment_follows_the_game(level, data):
    env = DungeonEnv(level)
    observation, info = env.reset(seed=0)
    for _ in range(10):
        game = env.game
        marks = {(env.planes[p], (x, y)) for p, y, x in np.argwhere(observation["grid"]).tolist()}
        assert {m for m in marks if m[0] in NAMES} == {
            (e.type, e.cell) for e in game.entities(*NAMES)
        }
        gems = [item.type for item in game.inventory].count("gem")
        assert observation["stats"][env.stats.index("gem")] == gems
        allowed = np.flatnonzero(info["action_mask"]).tolist()
        if game.status == "playing":
            assert {env.actions[number] for number in allowed} == legal_names(game)
            observation, *_, info = env.step(data.draw(st.sampled_from(allowed)))
