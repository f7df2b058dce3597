"""The commands `fight`, `list`, `check` and `batch`."""

import json
import subprocess
import sys

import pytest

from boss_scenarios import Loadout, fight

RIDLEY = ["fight", "Ridley", "--items", "Varia,Gravity,Morph", "--supers", 30, "--energy-tanks", 4]
HELD = Loadout("Varia,Gravity,Morph", supers=30, energy_tanks=4)


def test_fight_shows_the_working(cli):
    status, out, err = cli(*RIDLEY)
    assert (status, err) == (0, "")
    assert out.startswith("Ridley: win, for 410 energy and 30 Super.\n")
    for part in ("2400 frames (40.0 s)", "avoidable with ScrewAttack", "avoided with Morph"):
        assert part in out


def test_fight_prints_the_same_json_as_the_api(cli):
    assert json.loads(cli(*RIDLEY, "--json")[1]) == fight("Ridley", HELD).to_json()


def test_a_lost_or_unmodelled_fight_is_an_answer(cli):
    status, out, _ = cli(*RIDLEY, "--state", "energy=410")
    assert (status, out.split(",")[0]) == (0, "Ridley: lose")
    status, out, _ = cli("fight", "ridley", "--items", "Charge")
    assert status == 0
    assert "energy cost is unknown" in out
    assert "Regular Ridley needs Varia." in out


@pytest.mark.parametrize(
    ("state", "short"),
    [
        ("energy=410", "1 energy"),
        ("supers=28", "2 Super"),
        ("energy=9,supers=0", "402 energy, 30 Super"),
    ],
)
def test_a_lost_fight_says_what_is_short(cli, state, short):
    assert f"she is short of {short}\n" in cli(*RIDLEY, "--state", state)[1]


def test_the_overview_describes_each_command(cli):
    out = cli("--help")[1]
    assert "Find the best plan" in out
    assert "Show the bosses" in out


def test_fight_takes_settings_and_several_bosses(cli):
    arguments = ["Botwoon 1", "Botwoon 2", "--missiles", 200, "--items", "all", "--accuracy", "0.5"]
    answer = json.loads(cli("fight", *arguments, "--hit-rounding", "Up", "--json")[1])
    assert answer["verdict"] == "win"
    assert [each["best"]["attacks"] for each in answer["fights"]] == [9, 9]


def test_options_add_to_a_loadout_file(cli, tmp_path):
    file = tmp_path / "held.json"
    file.write_text('{"items": ["Varia", "Gravity"], "supers": 5, "energy_tanks": 4}')
    out = cli("fight", "Ridley", "--loadout", file, "--items", "Morph", "--supers", 30)[1]
    assert out == cli(*RIDLEY)[1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["fight", "Ridly"], 'did you mean "Ridley"'),
        (["fight", "\x1b[31m[red]"], r'"\x1b[31m[red]"'),
        (["fight", "Ridley", "--supers", "many"], "many"),
        (["fight", "Ridley", "--supers", "29.7"], "expected a whole number"),
        (["minimum", "Ridley", "--max-supers", "29.7"], "--max-supers"),
        (["risk", "Ridley", "--seed", "1.5"], "expected a whole number"),
        (["risk", "Ridley", "--trials", "0", "--chart", "odds.txt"], ".png, .svg or .pdf"),
        (["fight", "Ridley", "--accuracy", "80"], "at most 1"),
        (["fight", "Ridley", "--state", "energy"], "pairs such as"),
        (["fight", "Ridley", "--state", "enrgy=5"], 'did you mean "energy"'),
        (["fight", "Ridley", "--data", "nowhere"], "nowhere: not a folder"),
        (["fight", "Ridley", "--loadout", "nowhere.json"], "nowhere.json: cannot read"),
        (["check", "nowhere"], "not a folder"),
        (["list", "bossez"], 'did you mean "bosses"'),
    ],
)
def test_bad_input_gets_one_message(cli, arguments, message):
    status, out, err = cli(*arguments)
    assert (status, out) == (2, "")
    assert err.startswith("error: ")
    assert message in err


def test_list(cli):
    lists = json.loads(cli("list", "--json")[1])
    assert {kind: len(rows) for kind, rows in lists.items()} == {
        "bosses": 16,
        "scenarios": 11,
        "weapons": 39,
        "items": 22,
    }
    out = cli("list", "Scenarios")[1]
    assert "canSuitlessMaridia and Morph and (Super or Missile)" in out
    assert "Kraid" not in out


def test_check_exits_with_1_on_an_error(cli, tmp_path):
    status, out, _ = cli("check", tmp_path, "--json")
    assert (status, json.loads(out)["errors"][0]["file"]) == (1, "items.json")


def test_check_passes_the_real_data_with_a_warning(cli, data_folder):
    status, out, _ = cli("check", data_folder)
    assert (status, out.splitlines()[-1]) == (0, "0 errors, 1 warning")


def ask(cli, *requests):
    lines = (each if isinstance(each, str) else json.dumps(each) for each in requests)
    status, out, _ = cli("batch", stdin="\n".join(lines))
    assert status == 0
    return [json.loads(line) for line in out.splitlines()]


def test_batch_answers_in_order_and_goes_on_after_a_bad_line(cli):
    request = {"boss": "Ridley", "loadout": HELD.to_json()}
    answers = ask(
        cli,
        {"id": 1, **request},
        "{not json",
        {"id": 3, **request, "setings": {}},
        {"id": 4, **request, "settings": {"hit_rounding": "down", "accuracy": "1"}},
        {"id": 5, **request, "state": {"supers": 29}},
        {"id": 6, **request, "state": {"supers": 31}},
        {"id": 7, "boss": "Ridley"},
        {"id": 8, "loadout": {}},
        {"id": 9, "boss": ["Ridley"], "loadout": {}},
    )
    assert [answer["id"] for answer in answers] == [1, None, *range(3, 10)]
    assert [answer.get("verdict") for answer in answers if "error" not in answer] == [
        "win",
        "win",
        "lose",
    ]
    assert [answers[at]["best"]["energy"] for at in (0, 3)] == [410, 350]
    assert 'did you mean "settings"' in answers[2]["error"]
    assert answers[5]["error"].startswith("state: ")


def test_batch_sorts_options_by_name_and_chains_states(cli):
    request = {"boss": "Botwoon 1", "loadout": {"missiles": 40, "supers": 13, "energy_tanks": 3}}
    [first] = ask(cli, request)
    assert [option["weapon"] for option in first["options"]] == ["Missile", "Super"]
    [second] = ask(cli, request | {"state": first["left"]})
    assert first["best"]["ammo"] == {"Missile": 2, "Super": 12}
    assert second["best"]["ammo"] == {"Missile": 38}
    assert second["left"]["missiles"] == 0


def test_batch_judges_requirements(cli):
    requires = ["Morph", {"ammo": {"type": "Super", "count": 4}}]
    met, unmet = ask(
        cli, *({"requires": requires, "loadout": held} for held in (HELD.to_json(), {}))
    )
    assert (met["verdict"], met["left"]["supers"]) == ("met", 26)
    assert (unmet["verdict"], "Morph" in str(unmet["lacking"])) == ("not_met", True)


def test_importing_the_package_loads_no_command_line_or_test_code():
    code = "import boss_scenarios, sys; print({'cyclopts', 'rich', 'hypothesis'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
