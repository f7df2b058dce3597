import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from dungeon import builtin_map, builtin_maps, generate_maze, load_map, parse_map

CORRIDOR = parse_map("goal: exit\nmap: @wE#").to_json()


@pytest.fixture
def corridor(tmp_path):
    path = tmp_path / "corridor.json"
    path.write_text(json.dumps(CORRIDOR))
    return path


def answers(cli, *requests):
    lines = [each if isinstance(each, str) else json.dumps(each) for each in requests]
    status, out, _ = cli("batch", stdin="\n".join(lines))
    assert status == 0
    return [json.loads(line) for line in out.splitlines()]


def test_run_tells_and_draws(cli, corridor):
    assert cli("run", corridor, "--actions", "right", "--seed", 3, "--mode", "Hard") == (
        0,
        "corridor, hard, seed 3\nYou pick up the wood.\n.@E#\ntick 1, playing, health 8\n"
        "inventory: wood\ngoals: exit\nlegend: E=exit  #=wall  @=player\n",
        "",
    )


def test_run_takes_a_built_in_map_and_rules_and_prints_json(cli, tmp_path):
    (tmp_path / "rules.json").write_text('{"player_health": 42}')
    result = cli(
        "run", "First Steps", "--rules", tmp_path / "rules.json", "--actions", "up", "--json"
    )
    answer = json.loads(result.out)
    assert (answer["health"], answer["events"][0]["event"]) == (42, "blocked")
    assert answer["seed"] == 0


def test_run_skips_what_cannot_be_done_and_stops_at_the_end(cli, corridor):
    status, out, err = cli("run", corridor, "--actions", "right,build:bow,right,left")
    assert (status, "You win." in out) == (0, True)
    assert err.splitlines() == [
        "warning: action 2, build:bow, is skipped: the bow still needs 3 arrows",
        "warning: the game is won after 3 of the 4 actions",
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["run", "first-step"], 'no such file, and unknown map "first-step"; did you mean'),
        (["run", "gone.json"], "gone.json: cannot read"),
        (["run", "first-steps", "--actions", "rihgt"], 'did you mean "right"'),
        (["run", "first-steps", "--actions", "up,build:wall"], "action 2, build:wall: "),
        (["run", "first-steps", "--mode", "easy"], 'unknown mode "easy"'),
        (["run", "first-steps", "--rules", "gone.json"], "gone.json: cannot read"),
        (["run", "first-steps", "--seed", "x"], "--seed"),
        (["generate", "--start", "0,0"], "the start of the maze"),
        (["generate", "--end", "7"], "expected a cell like 3,1"),
        (["generate", "--width", "2"], "at least 3"),
        (["convert", "first-steps", "no/such/folder.json"], "cannot write"),
        (["check"], "MAP"),
    ],
)
def test_bad_input_gets_one_message_and_status_2(cli, arguments, message):
    status, out, err = cli(*arguments)
    assert (status, out, err.startswith("error: ")) == (2, "", True)
    assert message in err


def test_check_prints_a_line_for_each_file(cli, corridor, tmp_path):
    (doubtful := tmp_path / "doubtful.txt").write_text("goal: exit\nmap: @")
    (bad := tmp_path / "bad.json").write_text('{"entities": [{"x": 0, "y": 0, "type": "playr"}]}')
    assert cli("check", corridor, doubtful).status == 0
    status, out, _ = cli("check", corridor, doubtful, bad, tmp_path / "gone", "--json")
    good, warned, refused, gone = map(json.loads, out.splitlines())
    assert good == {"path": str(corridor), "ok": True, "entities": 4, "warnings": [], "errors": []}
    assert (warned["ok"], len(warned["warnings"])) == (True, 1)
    assert refused["errors"][0].startswith('entities[0].type: unknown entity type "playr"')
    assert (status, refused["ok"], gone["ok"]) == (1, False, False)


def test_names_stay_text_in_the_terminal(cli, tmp_path):
    path = tmp_path / "[red]\x1b[2J.txt"
    path.write_text('map: @P\nlegend: P = portal colour="\\u001b[31m"')
    for command in ("check", "run", "convert"):
        _, out, err = cli(command, path)
        assert "\x1b" not in out + err
        assert "[red]" in out + err


def test_convert_goes_there_and_back(cli, corridor, tmp_path):
    assert cli("convert", corridor, tmp_path / "a.txt").status == 0
    assert cli("convert", tmp_path / "a.txt", "-o", tmp_path / "b.json").status == 0
    assert json.loads((tmp_path / "b.json").read_text()) == CORRIDOR
    assert cli("convert", corridor).out == (tmp_path / "a.txt").read_text()
    assert parse_map(cli("convert", "first-steps", "--json").out) == builtin_map("first-steps")


def test_generate_writes_an_ordinary_map_and_reports_its_seed(cli, tmp_path):
    result = cli("generate", "--start", "3,3", "--end", "8,8", "-o", tmp_path / "maze.json")
    seed = int(result.err.removeprefix("seed "))
    assert load_map(tmp_path / "maze.json") == generate_maze((3, 3), (8, 8), seed=seed)
    small = parse_map(cli("generate", "--width", 9, "--height", 5).out)
    assert (small.width, small.height) == (9, 5)


def test_maps_lists_the_built_in_maps(cli):
    assert "first-steps" in cli("maps").out
    assert (
        tuple(row["name"] for row in json.loads(cli("maps", "--json").out)["maps"])
        == builtin_maps()
    )


def test_batch_answers_each_action_even_a_refused_one(cli):
    actions = ["right", "use:wood", "use:bomb", "sideways", "right", "sideways"]
    [answer] = answers(cli, {"id": "a", "map": CORRIDOR, "actions": actions})
    assert answer["id"] == "a"
    assert answer["steps"][0] == {
        "player": [1, 0],
        "health": 10,
        "inventory": {"wood": 1},
        "entities": [["exit", 2, 0]],
        "status": "playing",
        "error": None,
    }
    assert [step["error"] for step in answer["steps"]] == [
        None,
        "illegal_argument",
        "invalid_action",
        "illegal_argument",
        None,
        "invalid_action",
    ]


def test_batch_seeds_with_0_unless_told_otherwise(cli):
    request = {"map": "map:\n@#....\n##.Z..\n......", "actions": ["wait"] * 9}
    default, zero, other = answers(cli, request, {**request, "seed": 0}, {**request, "Seed": "1"})
    assert default == zero != other


def test_a_bad_batch_line_gets_an_error_and_the_rest_go_on(cli):
    good = {"id": 1, "map": CORRIDOR, "actions": []}
    *bad, last = answers(
        cli,
        "{",
        {**good, "sede": 1},
        {"id": 1, "map": CORRIDOR},
        {**good, "mode": "easy", "rules": {"bomb_radius": -1}},
        {**good, "actions": ["wait"] * 50_001},
        {**good, "map": "map: @" + "$" * 999, "actions": ["wait"] * 1002},
        good,
    )
    causes = [
        "not JSON",
        '"seed"',
        '"actions" is missing',
        "rules.bomb_radius",
        "50,000",
        "1,000,000",
    ]
    assert [cause in answer["error"] for cause, answer in zip(causes, bad, strict=True)] == [
        True
    ] * 6
    assert last == {"id": 1, "steps": [], "warnings": []}


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(st.data())
def test_a_mutated_batch_line_gets_steps_or_an_error(cli, mutated, data):
    request = {
        "map": CORRIDOR,
        "actions": ["up"],
        "mode": "hard",
        "rules": {"bow_wear": 1},
        "seed": 1,
    }
    [answer] = answers(cli, data.draw(mutated(request)))
    assert answer.keys() in ({"id", "steps", "warnings"}, {"id", "error"})


def test_an_output_that_cannot_be_written_is_refused_before_the_work(cli, tmp_path):
    (level := tmp_path / "level.map").write_text("goal: exit\nmap: @.E")
    for arguments in (
        ("render", level, "--solution", "-o", level),
        ("render", level, "--solution", "-o", tmp_path / "nowhere" / "level.svg"),
        ("convert", level, tmp_path / "nowhere" / "level.json"),
    ):
        status, _, err = cli(*arguments)
        assert (status, "solved" in err, str(arguments[-1]) in err) == (2, False, True)
    assert level.read_text().startswith("goal")
