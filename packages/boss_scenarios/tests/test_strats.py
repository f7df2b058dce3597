"""Rooms, the `strats` command, and the real requirements."""

import json

import pytest

from boss_scenarios import (
    Loadout,
    Settings,
    evaluate,
    evaluate_room,
    load_room,
    parse_room,
    states_left,
)
from gamerules import DocumentError

ROOM = {
    "name": "Lair",
    "nodes": [],
    "strats": [
        {"id": 1, "link": [1, 2], "name": "Wade", "requires": [{"acidFrames": 20}]},
        {"id": 12, "link": [2, 1], "name": "Roll", "requires": ["Morph", "Bombs"]},
        {"name": "[red]Trick\x1b", "id": None, "requires": [{"notable": "Trick"}], "note": "?"},
    ],
}


@pytest.fixture
def write(tmp_path):
    def written(room, encoding="utf-8"):
        path = tmp_path / "room.json"
        path.write_text(json.dumps(room), encoding=encoding)
        return path

    return written


def test_the_command_gives_each_verdict_with_its_cost_or_lack(cli, write):
    status, out, err = cli("strats", write(ROOM, "utf-16"), "--items", "morph,varia")
    assert (status, err) == (0, "")
    assert out.splitlines() == [
        "Lair: 1 met, 1 not met, 1 undecided",
        "",
        "Id  Link  Verdict    Strat",
        " 1  1->2  met        Wade",
        "                       costs 15 energy",
        "12  2->1  not met    Roll",
        "                       lacks Bombs",
        "          undecided  [red]Trick\\x1b",
        "                       rests on notable; at best it costs nothing",
    ]


def test_the_commands_json_is_the_reports(cli, write):
    _, out, _ = cli("strats", write(ROOM), "--json", "--state", "energy=70", "--leniency", "2")
    [wade, roll, trick] = json.loads(out)["strats"]
    assert (wade["name"], wade["id"], wade["link"]) == ("Wade", 1, [1, 2])
    assert (wade["left"]["energy"], wade["cost"]) == (10, {"energy": 60, "ammo": {}})
    report = evaluate_room(parse_room(ROOM), Loadout(), state=Loadout().state(energy=70))
    assert report.to_json()["strats"][1:] == [roll, trick]


def test_a_judge_serves_a_whole_room():
    report = evaluate_room(parse_room(ROOM), Loadout(), judge=lambda *_: True)
    assert [each.evaluation.verdict for each in report.strats] == ["met", "not_met", "met"]


def test_warnings_go_to_standard_error(cli, write):
    path = write({"strats": [{"name": "Old", "requires": [{"energyAtMost": 1}]}]})
    status, out, err = cli("strats", path)
    assert (status, out.splitlines()[0]) == (0, "room: 0 met, 0 not met, 1 undecided")
    assert err.startswith(f'warning: {path}: strats[0].requires[0]: unknown kind "energyAtMost"')


@pytest.mark.parametrize(
    ("room", "message"),
    [
        ([], "expected an object, got a list"),
        ({"name": "Lair"}, 'the key "strats" is missing'),
        ({"strats": [{"name": "A"}]}, 'strats[0]: the key "requires" is missing'),
        ({"strats": [{"name": 1, "requires": []}]}, "strats[0].name: expected text, got 1"),
        ({"strats": [{"name": "A", "requires": None}]}, "strats[0].requires: expected a list"),
        (
            {"strats": [{"name": "A", "requires": [], "link": [1]}]},
            "strats[0].link: expected a list",
        ),
        ({"strats": [{"name": "A", "requires": [{}]}]}, "strats[0].requires[0]: an element must"),
        ({"strats": [{"name": "A", "requires": ["canIBJ"]}] * 2}, "strats[0].requires[0]: unknown"),
        ({"strats": [{}] * 5_001}, "strats: past the limit of 5,000 strats"),
    ],
)
def test_a_faulty_room_gets_one_message_with_file_and_place(cli, write, room, message):
    path = write(room)
    status, out, err = cli("strats", path)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert err.startswith(f"error: {path}: {message}")


def test_a_strat_past_the_limit_on_work_is_named():
    room = parse_room({"strats": [{"name": "Long", "requires": [{"ridleyKill": {}}]}]})
    loadout = Loadout("Morph,Varia", missiles=100_000, supers=100_000, power_bombs=100_000)
    with pytest.raises(DocumentError, match=r"strats\[0\].requires: .* limit of 600,000 steps"):
        evaluate_room(room, loadout, settings=Settings(accuracy=0.001))


def test_a_real_room_needs_its_data(data_folder, real_data):
    room = load_room(data_folder / "region/lowernorfair/east/Ridley's Room.json")
    loadout = Loadout("Varia,Morph", supers=30)
    with pytest.raises(DocumentError, match="--data"):
        evaluate_room(room, loadout)
    report = evaluate_room(room, loadout, data=real_data)
    [heat_proof] = [each for each in report.strats if each.strat.name == "Heat Proof Ridley"]
    assert str(heat_proof.evaluation) == "met: costs 30 Super"


@pytest.mark.parametrize("items", ["Gravity,Charge,Ice,Morph", "Varia,Morph", "Charge"])
def test_real_boss_strats_leave_the_best_of_all_their_states(data_folder, real_data, items):
    techs = {tech.name for tech in real_data.techs} - {"canSpecialBeamAttack"}
    loadout = Loadout(items, techs=techs, missiles=70, supers=22, power_bombs=12, energy_tanks=12)
    options = {"data": real_data, "state": loadout.state(missiles=55), "judge": lambda *_: True}
    rooms = map(load_room, sorted(data_folder.glob("region/**/*.json")))
    kills = {s.requires for room in rooms for s in room.strats if "Kill" in str(s.requires)}
    assert len(kills) > 10
    for requires in kills:
        result = evaluate(requires, loadout, **options)
        assert result.left == next(iter(states_left(requires, loadout, **options)), None)
        assert not result.warnings


@pytest.fixture(scope="module")
def real_requirements(data_folder):
    lines = (data_folder / "strat-requirements.jsonl").read_text().splitlines()
    return [json.loads(line) for line in lines]


def test_every_real_requirement_gets_a_verdict_and_more_never_does_worse(
    cli, data_folder, real_data, real_requirements
):
    techs = [tech.name for tech in real_data.techs]
    full = {
        "missiles": 230,
        "supers": 50,
        "power_bombs": 50,
        "energy_tanks": 14,
        "reserve_tanks": 4,
    }
    loadouts = [
        Loadout(),
        Loadout("Morph,Varia,Charge,Wave", missiles=100, supers=25, energy_tanks=6),
        Loadout(real_data.items, techs=techs, **full),
    ]
    requests = "".join(
        json.dumps({"requires": requires, "loadout": loadout}) + "\n"
        for loadout in map(Loadout.to_json, loadouts)
        for requires in real_requirements
    )
    _, out, _ = cli("batch", "--data", data_folder, stdin=requests)
    answers = [json.loads(line) for line in out.splitlines()]
    assert len(answers) == 3 * 4181
    for answer in answers:
        assert (answer["verdict"] == "met") == bool(answer["left"]) == (not answer["lacking"])
        assert (answer["verdict"] == "undecided") == bool(answer["undecided"])
        assert not answer["warnings"]

    by_loadout = [answers[start : start + 4181] for start in range(0, len(answers), 4181)]
    for loadout, given in zip(loadouts, by_loadout, strict=True):
        assert len({answer["verdict"] for answer in given}) == 3
        for requires, answer in list(zip(real_requirements, given, strict=True))[::20]:
            assert {"id": None, **evaluate(requires, loadout, data=real_data).to_json()} == answer
    order = ["not_met", "undecided", "met"]
    for requires, *given in zip(real_requirements, *by_loadout, strict=True):
        if "resourceMaxCapacity" not in str(requires) and "MissingAtMost" not in str(requires):
            grades = [order.index(answer["verdict"]) for answer in given]
            assert grades == sorted(grades), requires
