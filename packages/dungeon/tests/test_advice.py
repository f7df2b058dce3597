"""What a designer is told about a map."""

import json

import pytest

from dungeon import Game, parse_map
from dungeon.solver import solve

LOCKS = "k = key key=1; D = door key=1"


def level(picture, legend=""):
    rows, lines = picture.replace("/", "\n"), legend.replace(";", "\n")
    return parse_map(f"goal: exit\nmap:\n{rows}\nlegend:\n{lines}")


@pytest.mark.parametrize(
    ("picture", "legend", "expected"),
    [
        ("@kDE", "", {(1, 0): "opens no door", (2, 0): "no key opens it"}),
        ("@kDE", LOCKS, {}),
        ("@kDE", "k = key key=0; D = door key=0", {}),
        ("@kDE", "k = key key=2; D = door key=1", {(1, 0): "2 has no door", (2, 0): "has no key"}),
        ("@*DE", "", {}),
        ("@kwwE", "", {}),
        ("@G.SE", "", {(1, 0): "nothing that feeds it"}),
        ("@L++SE", "", {}),
        ("@L+.SE", "", {(1, 0): "nothing that feeds it"}),
        ("@G+SE", "G = switch_door logic=and", {(1, 0): "needs two switches"}),
        ("@SG+SE", "G = switch_door logic=and", {}),
        ("@S+E", "S = switch logic=or", {(1, 0): "nothing that feeds it"}),
        ("@SLE", "S = switch logic=not", {}),
        ("@bE", "b = bomb logic=or", {(1, 0): "nothing that feeds it"}),
        ("@b..SE", "b = bomb logic=or", {}),
        ("@E/.P", "", {(1, 1): "no partner"}),
    ],
)
def test_each_warning_comes_with_its_cell(picture, legend, expected):
    written = level(picture, legend)
    for each in (written, parse_map(written.to_json())):
        assert [warning.cells for warning in each.warnings] == [(cell,) for cell in expected]
        for warning, words in zip(each.warnings, expected.values(), strict=True):
            assert words in warning.message


def test_an_unused_legend_line_is_named():
    [warning] = level("@E", "1 = wood").warnings
    assert str(warning) == 'line 5: the legend has "1", but the picture does not'


def test_check_and_batch_carry_the_warnings(cli, tmp_path):
    (tmp_path / "locked.txt").write_text("goal: exit\nmap:\n@kDE")
    status, out, _ = cli("check", tmp_path / "locked.txt")
    assert (status, out.count("warning: line 3, column")) == (0, 2)
    odd = {"entities": [{"x": 0, "y": 0, "type": "player"}], "author": "me"}
    answer = json.loads(cli("batch", stdin=json.dumps({"map": odd, "actions": []})).out)
    [warning] = answer["warnings"]
    assert 'the key "author" is ignored' in warning


@pytest.mark.parametrize(
    ("picture", "legend", "words"),
    [
        ("@kDE", "", "the door at 2,0 is in the way, and it has no number"),
        ("@.DkE", LOCKS, "the door at 2,0 is in the way, and no key numbered 1 can be reached"),
        ("@kDJ.JE", f"{LOCKS}; J = door key=2", "the door at 3,0 "),
        ("@#E/.#./.D.", "", "the door at 1,2 "),
        ("@##E/..#.", "", "the wall at 2,1 is in the way"),
        ("@.GE", "", "the switch door at 2,0 "),
        ("@P#P.DE", "", "the door at 5,0 "),
        ("@DP#PE", "", "the door at 1,0 "),
        ("@.1", "1 = wall, exit", "the wall at 2,0 "),
    ],
)
def test_an_exit_out_of_reach_names_what_is_in_the_way(picture, legend, words):
    reason = solve(Game(level(picture, legend), seed=0)).reason
    assert reason.startswith("no exit can be reached: ")
    assert words in reason
