"""The `reach`, `route` and `defeat` commands, their requests in `batch`, and their pictures."""

import json
import shutil
from pathlib import Path
from xml.etree import ElementTree

import attrs
import pytest

from boss_scenarios import Loadout, load_world, reach, route
from boss_scenarios.charts import chart
from boss_scenarios.graphs import room_graph

OUTPOST = Path(__file__).resolve().parents[3] / "examples" / "outpost"
READY = {"items": ["Morph"], "techs": ["canHeatRun"], "missiles": 10, "energy_tanks": 1}
HELD = ["--data", OUTPOST, "--techs", "canHeatRun", "--missiles", 10, "--energy-tanks", 1]
SHORTCUT = {
    "direction": "Bidirectional",
    "nodes": [{"roomid": 8, "nodeid": 1}, {"roomid": 3, "nodeid": 1}],
}


@pytest.fixture
def ask(cli):
    def answer(request):
        line = json.dumps({"loadout": READY, **request})
        return json.loads(cli("batch", "--data", OUTPOST, stdin=line)[1])

    return answer


def test_batch_answers_all_three_questions(ask):
    assert ask({"reach": {}})["items"] == [[1, 2], [1, 3], [1, 4], [2, 3], [3, 2]]
    kill = ask({"defeat": "Guard"})
    assert [kill[key] for key in ("verdict", "room", "strat")] == ["met", 3, "Missile Fight"]
    assert (kill["left"]["energy"], kill["lacking"]) == (139, [])
    first = ask({"route": {"to": [3, 2]}})["steps"][0]
    assert [first[key] for key in ("room", "link", "strat")] == [8, [5, 2], "Walk"]


@pytest.mark.parametrize("inside", [False, True])
def test_the_options_of_a_route_may_stand_inside_it_or_beside_it(ask, inside):
    options = {"from": [2, 1], "and_back": True}
    request = (
        {"route": {"to": [2, 3], **options}} if inside else {"route": {"to": [2, 3]}, **options}
    )
    assert [step["strat"] for step in ask(request)["steps"]] == ["Climb", "Fall"]


def test_a_request_may_bring_connections_settings_and_overrides(ask):
    assert ask({"reach": {}, "connections": [SHORTCUT]})["rooms"] == [2, 3, 8]
    gravity = {"loadout": {"items": ["Gravity"], "missiles": 5}, "route": {"to": [2, 3]}}
    assert ask(gravity)["verdict"] == "met"
    assert ask(gravity | {"settings": {"suits": "progressive"}})["verdict"] == "not_met"
    overrides = {"helpers": {"h_heatProof": ["Varia"]}}
    assert ask(gravity | {"overrides": overrides})["verdict"] == "not_met"


@pytest.mark.parametrize(
    ("request_", "message"),
    [
        ({"route": {}}, '"to" is missing'),
        ({"route": {"to": [3, 9]}}, "has no node 9"),
        ({"route": {"to": [3]}}, "[room id, node id]"),
        ({"route": {"to": [3, 2], "and_back": "perhaps"}}, "and_back"),
        ({"route": "Guard"}, "route"),
        ({"reach": {"form": [2, 1]}}, "from"),
        ({"reach": {}, "and_back": True}, "and_back"),
        ({"defeat": "Gard"}, "Guard"),
        ({"defeat": "Guard", "reach": {}}, "one of"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(ask, request_, message):
    assert message in ask(request_)["error"]


@pytest.mark.parametrize("command", [["reach"], ["route", "--to", "Kraid"], ["defeat", "Kraid"]])
def test_the_commands_say_that_they_need_data(cli, command):
    status, _, error = cli(*command)
    assert (status, "--data" in error) == (2, True)


def test_a_folder_with_a_few_rooms_has_defeats_but_no_ship(cli, data_folder):
    held = ["--data", data_folder, "--items", "Varia,Morph", "--supers", 30]
    assert "costs 30 Super" in cli("defeat", "Ridley", *held)[1]
    assert "whole checkout" in cli("reach", *held)[2]


def test_a_file_of_connections_replaces_those_of_its_doors(cli, tmp_path):
    (file := tmp_path / "doors.json").write_text(json.dumps({"connections": [SHORTCUT]}))
    _, output, _ = cli("route", "--to", "Guard", *HELD, "--connections", file, "--json")
    assert {step["room"] for step in json.loads(output)["steps"]} == {8, 3}


@pytest.mark.parametrize("option", ["--svg", "--chart"])
def test_a_picture_that_cannot_be_written_is_refused_first(cli, tmp_path, option):
    status, output, error = cli("route", "--to", "Nobody", *HELD, option, tmp_path / "no" / "x.svg")
    assert (status, output, "Nobody" in error) == (2, "", False)


def texts(svg):
    return [each.text for each in ElementTree.fromstring(svg).findall(".//{*}text")]


def test_the_commands_draw_their_pictures(cli, tmp_path):
    graph, plot = tmp_path / "rooms.svg", tmp_path / "energy.png"
    assert cli("route", "--to", "Guard", *HELD, "--svg", graph, "--chart", plot)[0] == 0
    assert {"Surface", "Depths", "Furnace", "3"} <= set(texts(graph.read_text("utf-8")))
    assert plot.read_bytes().startswith(b"\x89PNG")
    assert cli("reach", "--data", OUTPOST, "--svg", graph)[0] == 0
    assert "1 of 5 items, in 2 rooms" in texts(graph.read_text("utf-8"))


def test_a_name_stays_text_in_a_graph():
    world = load_world(OUTPOST)
    rooms = [attrs.evolve(room, name="<b>&\x00", area='"><x') for room in world.rooms]
    world = attrs.evolve(world, rooms=rooms)
    assert '"><x' in texts(room_graph(world, reach(world, Loadout())))


def test_the_chart_follows_the_route():
    way = route(load_world(OUTPOST), Loadout(**READY), "Guard")
    energy, ammo = chart(way).axes
    assert list(energy.lines[0].get_ydata()) == [199, *(step.left.energy for step in way.steps)]
    assert ammo.lines[0].get_ydata()[-1] == 0


@pytest.mark.parametrize(
    ("door", "message"),
    [
        (66, "connection/more.json: connections[0]: Guard Room (room 3) has no node 66"),
        (1, "leads to both"),
    ],
)
def test_check_finds_the_connections_that_stop_a_search(cli, tmp_path, door, message):
    folder = shutil.copytree(OUTPOST, tmp_path / "game")
    nodes = [{"roomid": 8, "nodeid": 1}, {"roomid": 3, "nodeid": door}]
    more = {"connections": [{**SHORTCUT, "nodes": nodes}]}
    (folder / "connection" / "more.json").write_text(json.dumps(more))
    for command, expected in ((["check"], 1), (["reach", "--data"], 2)):
        status, out, err = cli(*command, folder)
        assert status == expected
        assert message in (out + err).replace("\\", "/")
