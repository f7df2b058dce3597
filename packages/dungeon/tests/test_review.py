"""Reviews of maps."""

import json
import pickle
import xml.etree.ElementTree as ET

import pytest
from hypothesis import given
from profiles import examples

from dungeon import Game, Rules, extensions, load_map, parse_map
from dungeon.levels import generate_level
from dungeon.levels.difficulty import rate
from dungeon.review import review
from dungeon.solver import solve
from dungeon.strategies import maps
from gamerules.requirements import Spend

LEGEND = """
legend:
  1 = key key=1
  2 = key key=2
  I = door key=1
  % = switch, boulder
  & = switch_door logic=and
  ^ = floor
"""


def map_of(goal, picture, legend=LEGEND):
    return parse_map(f"goal: {goal}\nmap:\n" + "\n".join(picture.split()) + legend)


def review_of(goal, picture, mode="peaceful", steps=4000, **options):
    return review(map_of(goal, picture), mode, steps=steps, **options)


def wins(game, actions):
    game = game.copy()
    game.play(actions)
    return game.status == "won"


def fewest_actions(game, most):
    """Return the length of the shortest win, by trying every line, or None past `most`."""
    games = [game]
    for length in range(most + 1):
        if any(each.status == "won" for each in games):
            return length
        following = {}
        for each in games:
            for action in each.legal_actions():
                (after := each.copy()).apply(action)
                following[after.position_key(), after.tick] = after
        games = following.values()
    return None


@pytest.mark.parametrize(
    ("picture", "mechanism", "need"),
    [
        ("@1IE", "keys", "needed"),
        ("@1IE ....", "keys", "skippable"),
        ("@1IE *###", "keys", "skippable"),
        ("@BS+# ...+G ####E", "circuits", "needed"),
        ("@BS+# ...+G .###E .....", "circuits", "skippable"),
        ("@BS+# ...+G ####E", "boulders", "needed"),
        ("@B.. ##E#", "boulders", "needed"),
        ("@BE. ....", "boulders", "skippable"),
        ("@P#PE", "portals", "needed"),
        ("@P#PE .....", "portals", "skippable"),
        ("@b...#E ..B.S#.", "bombs", "needed"),
        ("@waaaXE", "crafting", "needed"),
        ("@waaaXE s######", "crafting", "skippable"),
        ("E@...M", "enemies", "skippable"),
    ],
)
def test_each_mechanism_is_found_needed_or_skippable(picture, mechanism, need):
    found = review_of("exit", picture)
    check = next(each for each in found.mechanisms if each.mechanism == mechanism)
    assert check.need == need
    assert wins(found.game, check.actions) == (need == "skippable")


def test_enemies_are_needed_when_the_goal_names_them():
    assert str(review_of("enemies", "$@...M").mechanisms[0]) == (
        "enemies: needed (the goal asks for them)"
    )


def test_a_door_that_can_be_walked_round_is_named_beside_one_that_cannot():
    found = review_of("exit", "@1I.IE ....##")
    assert found.mechanisms[0].need == "needed"
    assert [gate.cell for gate in found.bypassed] == [(2, 0)]
    assert "door 1 at 2,0" in str(found)


def test_a_door_on_the_shortest_way_is_named_if_a_longer_way_avoids_it():
    picture = "########## #@.#.....# #..#..#..# #k.#..#..# #..Dq.Q..# #..#..#.E# ##########"
    legend = "\nlegend:\n k = key key=1\n D = door key=1\n q = key key=2\n Q = door key=2"
    found = review(map_of("exit", picture, legend), steps=20_000)
    assert ([gate.cell for gate in found.bypassed], found.gates_unsettled) == ([(6, 4)], ())
    assert found.to_json()["bypassed"] == [{"type": "door", "cell": [6, 4]}]


@pytest.mark.parametrize(
    ("picture", "cells"),
    [
        ("@P#PE .#.#. .....", [(1, 0), (3, 0)]),
        ("@P#PE", []),
        ("@BS+# ...+G .###E .....", [(4, 1)]),
        ("@BS+# ...+G ####E", []),
        # Either door will do, though not neither.
        ("@1IE ..I.", [(2, 0), (2, 1)]),
    ],
)
def test_each_gate_is_tried_by_itself(picture, cells):
    found = review_of("exit", picture)
    assert ([gate.cell for gate in found.bypassed], found.gates_unsettled) == (cells, ())


def test_the_fewest_pushes_may_not_be_those_of_the_shortest_win():
    found = review_of("exit", "@B...# .##E.. .####. ......", steps=20_000)
    assert "Pushed" in str(found.game.copy().play(found.solution.actions))
    assert (found.pushes, found.is_fewest) == (0, True)


def test_a_door_that_can_be_blown_up_can_be_done_without():
    found = review_of("exit", "1@b.IE .BS.##", steps=20_000)
    assert ([gate.cell for gate in found.bypassed], found.gates_unsettled) == ([(4, 0)], ())


def test_pushes_that_take_no_thought_score_nothing():
    errand = review_of("boulders", "@B........S")
    assert (errand.pushes, errand.effort, errand.score) == (9, 10, 0)


def test_easy_rooms_that_share_doorways_stay_easy():
    room = ["........", ".B.#....", "...#....", ".....S..", "........"]
    doorways = zip(room, "####.", strict=True)
    one, five = (
        rate(Game(map_of("boulders", "@" + " ".join(rows)[1:]), "peaceful", seed=0))
        for rows in (room, [doorway.join([row] * 5) for row, doorway in doorways])
    )
    assert (five.score, five.effort) == (one.score, 5 * one.effort)


@pytest.mark.parametrize(
    ("goal", "picture", "moves"),
    [
        ("exit", "2@1IE", ["picking up the key at 0,0"]),
        ("exit", "@1IE I###", ["opening the door at 0,1 with the key"]),
        ("exit", "@1wwIE", ["building the shield from key and wood"]),
        ("exit", "@P#PE", []),
        (
            "boulders",
            ".... @BS# ....",
            [
                "pushing the boulder at 1,1 down",
                "pushing the boulder at 1,1 up",
                "pushing the boulder at 1,1 left",
            ],
        ),
    ],
)
def test_dead_ends_are_found_and_replay_to_a_lost_cause(goal, picture, moves):
    found = review_of(goal, picture)
    assert sorted(each.move for each in found.dead_ends) == sorted(moves)
    assert (found.moves_unsettled, found.all_moves_tried) == (0, True)
    for dead_end in found.dead_ends:
        game = found.game.copy()
        game.play(dead_end.actions)
        assert (game.status, solve(game).verdict) == ("playing", "impossible")


@pytest.mark.slow
@examples(25)
@given(maps(max_width=4, max_height=3))
def test_a_solution_that_is_called_shortest_has_no_shorter_rival(level):
    rules = Rules(anduril_chance=0, one_ring_chance=0, hydra_regrow_chance=0)
    found = review(level, "peaceful", rules=rules, steps=1500)
    assert wins(found.game, found.solution.actions) == (found.solution.verdict == "solved")
    if found.is_shortest:
        assert fewest_actions(found.game, min(5, len(found.solution.actions) - 1)) is None


def test_the_shortest_tour_is_proved():
    found = review_of("treasure AND exit", "$..$. .#@#. $...E", steps=40_000)
    assert found.is_shortest
    assert len(found.solution.actions) == fewest_actions(found.game, 20)


def test_a_solution_that_rests_on_luck_holds_on_a_share_of_seeds():
    # The mercenary is deadly just when it carries Anduril, which is one time in five.
    rules = Rules(mercenary_armour_chance=0, one_ring_chance=0)
    found = review_of("exit", "@.M.E", "standard", rules=rules, seed=1)
    assert found.holds.low < 0.8 < found.holds.high < 1
    assert {death.killer for death in found.deaths} == {"mercenary"}
    assert ET.fromstring(found.to_svg()).findall(".//{*}g[@class='death']")


def test_the_score_counts_locks_and_no_walking():
    near, far = (review_of("exit", f"@{way}1I.1IE") for way in ("", "." * 40))
    assert (near.score, far.score, far.difficulty) == (2 * 7 + 2, 2 * 7 + 2, "easy")


def test_a_small_budget_leaves_things_undecided_and_says_so():
    found = review_of("boulders AND exit", "...... .B.B.. ...... @S..SE", steps=450)
    assert found.solution.verdict == "solved"
    assert not found.is_shortest
    assert "the budget ended" in str(found)


def test_a_map_that_cannot_be_won_still_gets_its_reason_and_its_deaths():
    found = review_of("exit", "@.A#E", "standard")
    assert (found.solution.verdict, found.score, found.holds) == ("impossible", None, None)
    assert found.deaths[0].killer == "assassin"
    assert "impossible" in str(found)
    assert json.loads(json.dumps(found.to_json()))["difficulty"] is None


def test_a_generated_level_passes_its_review():
    level = generate_level("keys,portals", "easy", seed=1)
    found = review(level.map, steps=8000)
    assert [(c.mechanism, c.need) for c in found.mechanisms] == [
        ("keys", "needed"),
        ("portals", "needed"),
    ]
    assert (found.difficulty, found.holds.estimate, found.bypassed) == ("easy", 1, ())
    assert found.score == level.score
    assert pickle.loads(pickle.dumps(found)) == found


@pytest.fixture
def extension():
    look = extensions.Look("cross", "#b5651d")
    chute = extensions.TileDefinition(
        name="chute", symbol="!", look=look, on_enter=lambda visitor: visitor.move_to((4, 0))
    )
    club = extensions.GearDefinition(
        name="club", symbol="T", look=look, recipe=Spend("wood"), durability=9, weapon=True
    )
    extensions.register("review-test", chute, club)
    yield
    extensions.unregister("review-test")


def test_what_an_extension_opens_is_not_called_needed_or_a_dead_end(extension):
    found = review_of("exit", "2@1I.E #.#### #...!#")
    assert found.mechanisms[0].need == "skippable"
    assert found.dead_ends == ()


def test_an_extension_does_not_change_generated_levels(extension):
    extended = generate_level("crafting,enemies", "easy", seed=1)
    extensions.unregister("review-test")
    assert generate_level("crafting,enemies", "easy", seed=1) == extended


def test_the_command_prints_the_review_and_draws_it(cli, tmp_path):
    (file := tmp_path / "two.txt").write_text("goal: exit\nmap: 2@1IE\n" + LEGEND)
    found = review(load_map(file), steps=2000)
    assert cli("review", file, "--steps", 2000, "-o", tmp_path / "two.svg").out == f"{found}\n"
    marks = ET.parse(tmp_path / "two.svg").findall(".//{*}g[@class='dead-end']/{*}title")
    assert [mark.text for mark in marks] == [str(found.dead_ends[0])]
    assert json.loads(cli("review", file, "--steps", 2000, "--json").out) == json.loads(
        json.dumps(found.to_json())
    )


@pytest.mark.parametrize(
    ("output", "message"), [("gone/a.svg", "cannot write"), ("a.png", "SVG goes in a .svg file")]
)
def test_the_command_checks_its_output_first(cli, tmp_path, output, message):
    status, out, err = cli("review", "marsh", "-o", tmp_path / output)
    assert (status, out) == (2, "")
    assert message in err
