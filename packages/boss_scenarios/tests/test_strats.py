"""Rooms, the `strats` command, and the real requirements."""

import json

import pytest

from boss_scenarios import (
    Loadout,
    Settings,
    Skill,
    Tech,
    builtin_data,
    evaluate,
    evaluate_room,
    load_room,
    parse_room,
    states_left,
    usable_strats,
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
    report = evaluate_room(parse_room(ROOM), Loadout(), judge_for=lambda *_: lambda *_: True)
    assert [each.evaluation.verdict for each in report.strats] == ["met", "not_met", "met"]


def test_a_judge_can_learn_the_room_and_strat():
    def judge_for(room, strat):
        return (lambda *_: room.name == "Lair") if strat.link is None else None

    report = evaluate_room(parse_room(ROOM), Loadout(), judge_for=judge_for)
    assert report.strats[2].evaluation.verdict == "met"


TECHS = ["canHorizontalShinespark", "canShinechargeMovement", "canGMode", "canArtificialMorph"]
DATA = builtin_data().with_changes(techs=map(Tech, TECHS))
RUNNER = Loadout("SpeedBooster", techs="canDash")


def hall(fields, heated=False):
    nodes = [{"id": 1, "doorOrientation": "left"}, {"id": 2, "doorOrientation": "up"}]
    strat = {"name": "Run", "link": [1, 2], "requires": [], **fields}
    environments = [{"heated": heated}]
    return parse_room(
        {"id": 7, "nodes": nodes, "roomEnvironments": environments, "strats": [strat]}
    )


def alone(room, loadout, judge=None, **options):
    [report] = evaluate_room(room, loadout, data=DATA, judge_for=lambda *_: judge, **options).strats
    if judge is None:
        usable = usable_strats(room, loadout, data=DATA, **options)
        assert usable == (room.strats if report.evaluation.verdict == "met" else ())
    return str(report.evaluation)


def entering(kind, **argument):
    return {"entranceCondition": {kind: argument}}


@pytest.mark.parametrize(
    ("fields", "lacks"),
    [
        (entering("comeInGettingBlueSpeed", length=3), "SpeedBooster; canDash"),
        (entering("comeInRunning", speedBooster="yes"), "canDash; SpeedBooster"),
        (entering("comeInRunning", speedBooster=True), "canDash; SpeedBooster"),
        (entering("comeInJumping", speedBooster="no", minTiles=0), "canDisableEquipment"),
        (entering("comeInJumping", speedBooster="any", minTiles=2), "canDash"),
        (entering("comeInWithSpark"), "canHorizontalShinespark"),
        (entering("comeInWithGMode", morphed=True), "canGMode; Morph or canArtificialMorph"),
        (
            entering("comeInWithGMode", mode="direct"),
            "canGMode; XRayScope; 1 ReserveEnergy in hand (has 0)",
        ),
        ({"exitCondition": {"leaveShinecharged": {}}}, "canShinechargeMovement"),
        ({"exitCondition": {"leaveSpaceJumping": {}}}, "SpaceJump"),
        ({"exitCondition": {"leaveSpinning": {"blue": "yes"}}}, "SpeedBooster; canDash"),
        ({"bypassesDoorShell": "yes"}, "canSkipDoorLock"),
        ({"bypassesDoorShell": True}, "canSkipDoorLock"),
    ],
)
def test_a_strat_needs_what_its_fields_imply(fields, lacks):
    assert alone(hall(fields), Loadout()) == f"not met: lacks {lacks}"
    assert alone(hall(fields), Loadout(), judge=lambda *_: True) == f"not met: lacks {lacks}"


@pytest.mark.parametrize(
    ("fields", "kind"),
    [
        (entering("comeInGettingBlueSpeed", length=3), "comeInGettingBlueSpeed"),
        (entering("comeInWithPlatformBelow"), "comeInWithPlatformBelow"),
        (entering("comeInDancing"), "comeInDancing"),
        ({"exitCondition": {"leaveDancing": {}}}, "leaveDancing"),
        ({"startsWithShineCharge": True}, "startsWithShineCharge"),
        ({"notable": True}, "notable"),
        (
            {"entranceCondition": {"comeInNormally": {}, "comesThroughToilet": "yes"}},
            "comesThroughToilet",
        ),
    ],
)
def test_what_comes_before_a_strat_leaves_it_undecided(fields, kind):
    assert alone(hall(fields), RUNNER) == f"undecided: rests on {kind}; at best it costs nothing"
    assert alone(hall(fields), RUNNER, judge=lambda asked, *_: asked == kind).startswith("met")


@pytest.mark.parametrize(
    "fields",
    [
        entering("comeInNormally"),
        {"exitCondition": {"leaveWithRunway": {"length": 5, "openEnd": 1}}},
        {"exitCondition": {"leaveWithSpark": {}}},
        {"bypassesDoorShell": "free", "notable": False},
    ],
)
def test_a_plain_entrance_or_exit_implies_nothing(fields):
    assert alone(hall(fields), Loadout()) == "met: costs nothing"


def test_a_run_in_a_heated_room_needs_protection_or_has_an_unknown_cost():
    room = hall({"exitCondition": {"leaveWithRunway": {"length": 5}}}, heated=True)
    assert alone(room, Loadout()) == "not met: lacks h_heatProof [Varia or Gravity] or canHeatRun"
    assert alone(room, Loadout(techs="canHeatRun")).startswith("undecided: rests on leaveWithRun")
    assert alone(room, Loadout("Varia")) == "met: costs nothing"


def test_a_heated_runway_needs_more_tiles_unless_samus_is_heat_proof():
    room = hall({"requires": [{"canShineCharge": {"usedTiles": 20, "openEnd": 1}}]}, heated=True)
    skill = Skill(shinespark_tiles=20, heated_shinespark_tiles=21, techs="canDash")
    assert alone(room, Loadout("SpeedBooster"), skill=skill).endswith("20 tiles (needs 21)")
    assert alone(room, Loadout("SpeedBooster,Varia"), skill=skill) == "met: costs nothing"


def test_a_skill_knows_a_notable_by_its_room_and_id():
    strats = [{"name": "Dive", "requires": [{"notable": "Dive"}]}]
    room = parse_room({"id": 7, "notables": [{"id": 2, "name": "Dive"}], "strats": strats})
    assert alone(room, Loadout(), skill=Skill(notables=[(7, 2)])).startswith("met")
    assert alone(room, Loadout(), skill=Skill(notables=[(8, 2)])).startswith("not met")


def test_the_strats_of_locks_are_listed(cli, write):
    lock = {"name": "Gray Lock", "unlockStrats": [{"name": "Base", "requires": ["Morph"]}]}
    path = write({"name": "Lair", "nodes": [{"id": 4, "locks": [lock]}], "strats": []})
    assert cli("strats", path)[1].splitlines()[3] == "    lock 4  not met  Gray Lock: Base"
    [strat] = json.loads(cli("strats", path, "--json")[1])["strats"]
    assert (strat["node"], strat["lock"], strat["lacking"]) == (4, "Gray Lock", ["Morph"])


def test_a_misspelt_key_of_a_room_is_a_warning(cli, write):
    path = write({"strats": [{"name": "Skip", "requires": [], "bypasesDoorShell": "yes"}]})
    with pytest.warns(UserWarning, match='did you mean "bypassesDoorShell"'):
        load_room(path)


def test_a_strat_exposes_its_fields():
    [strat] = hall(
        {
            "entranceCondition": {"comeInRunning": {"minTiles": 2}, "comesInHeated": "no"},
            "unlocksDoors": [{"types": ["super"], "nodeId": 1, "useImplicitRequires": False}],
            "farmCycleDrops": [{"enemy": "Zeb", "count": 2}],
            "gModeRegainMobility": {},
            "clearsObstacles": ["A"],
        }
    ).strats
    entrance, [unlock], [drop] = (
        strat.entrance_condition,
        strat.unlocks_doors,
        strat.farm_cycle_drops,
    )
    assert (entrance.kind, entrance.argument) == ("comeInRunning", {"minTiles": 2})
    assert (entrance.comes_in_heated, entrance.comes_through_toilet) == ("no", None)
    assert (unlock.types, unlock.node_id, unlock.use_implicit_requires) == (("super",), 1, False)
    assert (drop.enemy, drop.count, strat.clears_obstacles) == ("Zeb", 2, ("A",))
    assert (strat.g_mode_regain_mobility, strat.bypasses_door_shell) == (True, "no")


def test_warnings_go_to_standard_error(cli, write):
    path = write({"strats": [{"name": "Old", "requires": [{"quicksandFrames": 1}]}]})
    status, out, err = cli("strats", path)
    assert (status, out.splitlines()[0]) == (0, "room: 0 met, 0 not met, 1 undecided")
    assert err.startswith(f'warning: {path}: strats[0].requires[0]: unknown kind "quicksandFrames"')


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


@pytest.mark.slow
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
    return [json.loads(line) for line in lines[::12]]


@pytest.mark.slow
def test_real_requirements_get_a_verdict_and_more_never_does_worse(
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
    count = len(real_requirements)
    assert len(answers) == 3 * count
    for answer in answers:
        assert (answer["verdict"] == "met") == bool(answer["left"]) == (not answer["lacking"])
        assert (answer["verdict"] == "undecided") == bool(answer["undecided"])
        assert not answer["warnings"]

    by_loadout = [answers[start : start + count] for start in range(0, len(answers), count)]
    for loadout, given in zip(loadouts, by_loadout, strict=True):
        assert len({answer["verdict"] for answer in given}) == 3
        for requires, answer in list(zip(real_requirements, given, strict=True))[::20]:
            assert {"id": None, **evaluate(requires, loadout, data=real_data).to_json()} == answer
    order = ["not_met", "undecided", "met"]
    for requires, *given in zip(real_requirements, *by_loadout, strict=True):
        if "resourceMaxCapacity" not in str(requires) and "MissingAtMost" not in str(requires):
            grades = [order.index(answer["verdict"]) for answer in given]
            assert grades == sorted(grades), requires
