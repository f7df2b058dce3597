"""Skills: presets, the named ones, and how they reach Python, the commands and batch."""

import itertools
import json
import pickle
from fractions import Fraction
from pathlib import Path

import pytest

from boss_scenarios import (
    Loadout,
    Settings,
    Skill,
    builtin_data,
    builtin_skill,
    evaluate,
    fight,
    load_skill,
    parse_loadout,
    parse_skill,
)
from gamerules import DocumentError, GameRulesError, UnknownNameError

PRESET = Path(__file__).parent / "samples" / "preset.json"
NAMES = ["casual", "regular", "veteran", "expert"]
RIDLEY = ["Ridley", "--items", "Gravity,Varia,Morph", "--supers", 50, "--energy-tanks", 14]


def can(tech, skill, data=None, items="all"):
    loadout = Loadout(items, power_bombs=5)
    return evaluate(tech, loadout, skill=skill, data=data).verdict == "met"


def batch(cli, *requests, options=()):
    status, out, _ = cli("batch", *options, stdin="\n".join(map(json.dumps, requests)))
    assert status == 0
    return [json.loads(line) for line in out.splitlines()]


def test_a_preset_gives_every_number():
    skill = load_skill(PRESET)
    tiles = (skill.shinespark_tiles, skill.heated_shinespark_tiles, skill.speed_ball_tiles)
    assert (skill.name, tiles) == ("Sample", (25, 27, Fraction(89, 2)))
    assert (skill.shinecharge_leniency_frames, skill.farm_time_limit) == (40, 75)
    assert skill.proficiency["Mother Brain"] == Fraction(7, 10)
    assert pickle.loads(pickle.dumps(skill)) == skill == parse_skill(PRESET.read_text())


def test_what_a_preset_leaves_out_has_the_default():
    skill = parse_skill({"preset": None})
    assert (skill.shinespark_tiles, skill.speed_ball_tiles, skill.farm_time_limit) == (33, 65, 90)
    assert (skill.leniency, skill.proficiency, skill.notables) == (1, {}, frozenset())


def test_a_whole_settings_file_gives_its_preset():
    whole = {"version": 118, "skill_assumption_settings": json.loads(PRESET.read_text())}
    assert parse_skill(whole) == load_skill(PRESET)


def test_other_keys_are_ignored_with_one_warning():
    with pytest.warns(UserWarning, match="escape_timer_multiplier") as caught:
        skill = parse_skill({"escape_timer_multiplier": 2.5, "shine_colour": 0})
    assert len(caught) == 1
    assert "shine_colour" in str(caught[0].message)
    assert skill == parse_skill({})


@pytest.mark.parametrize(
    ("preset", "message"),
    [
        ({"ridley_proficiency": 1.5}, "ridley_proficiency must be at most 1"),
        ({"resource_multiplier": -1}, "resource_multiplier must be at least 0"),
        ({"shinespark_tiles": "many"}, "shinespark_tiles: expected a number"),
        ({"gate_glitch_leniency": 2.5}, "gate_glitch_leniency: expected a whole number"),
        ({"tech_settings": [{"id": 6}]}, r'tech_settings\[0\]: the key "enabled" is missing'),
        ({"notable_settings": {}}, "notable_settings: expected a list"),
        ({"farm_time_limit": 1, "Farm Time Limit": 2}, "given twice"),
        ([], "expected an object"),
    ],
)
def test_a_bad_preset_is_refused_with_the_place(preset, message):
    with pytest.raises(DocumentError, match=message):
        parse_skill(preset)


@pytest.mark.parametrize(
    "fields",
    [{"proficiency": 2}, {"notables": [3]}, {"retries": {"a": -1}}, {"speed_ball_tiles": -1}],
)
def test_a_bad_skill_is_refused(fields):
    with pytest.raises(GameRulesError):
        Skill(**fields)


def test_techs_match_by_id_and_every_player_has_a_few(real_data):
    skill = load_skill(PRESET)
    techs = ["canWallJump", "canHeatRun", "canUseGrapple", "canSpecialBeamAttack", "canIBJ"]
    assert [can(tech, skill, real_data) for tech in techs] == [True, True, True, False, False]
    assert can("canHeatRun", skill)


def test_the_id_wins_over_a_name_that_fits_another_tech():
    skill = parse_skill({"tech_settings": [{"id": 71, "name": "canHeatRun", "enabled": True}]})
    assert (can("canCarefulJump", skill), can("canHeatRun", skill)) == (True, False)


def test_the_loadout_s_techs_count_beside_the_skill_s():
    both = ["canHeatRun", "canCarefulJump"]
    assert evaluate(both, Loadout(techs=both[0]), skill=Skill(techs=both[1])).verdict == "met"


def test_notables_match_by_id_or_by_name():
    skill = load_skill(PRESET)
    assert skill.allows_notable(222, 1, "Reverse")
    assert not skill.allows_notable(223, 1, "Renamed")
    assert Skill(notables=["reverse"]).allows_notable(1, 2, "Reverse")
    assert Skill(notables="all").allows_notable(None, None, "Any")


def test_what_is_enabled_and_not_in_the_data_is_a_warning(real_data):
    preset = PRESET.read_text().replace("false", "true")
    techs, notables = fight("Ridley", Loadout(), skill=parse_skill(preset), data=real_data).warnings
    assert "canHyperGateShot" in techs
    assert "Gone" in notables
    (boss,) = fight("Ridley", Loadout(), skill=Skill(proficiency={"Ridly": 0})).warnings
    assert 'did you mean "Ridley"' in boss


@pytest.mark.parametrize(
    ("numeric", "value"),
    [
        ("n_gateGlitchLenience", 3),
        ("n_bombIntoCrystalFlashLenience", 2),
        ("n_spikeXModeAttempts", 2),
        ("n_speedKeepLenience", 4),
        ("n_jumpIntoCrystalFlashLenience", 9),
    ],
)
def test_leniencies_set_the_numerics_unless_they_are_overridden(real_data, numeric, value):
    def spent(data):
        requires = {"ammo": {"type": "Missile", "count": numeric}}
        answer = evaluate(requires, Loadout(missiles=50), skill=load_skill(PRESET), data=data)
        return answer.cost.missiles

    assert spent(real_data) == value
    assert spent(real_data.with_changes(numerics={numeric: 20})) == 20


def test_the_resource_multiplier_is_a_leniency():
    options = {"skill": load_skill(PRESET), "settings": Settings(leniency=2)}
    assert evaluate({"heatFrames": 100}, Loadout(), **options).cost.energy == 75


def test_each_named_skill_holds_the_one_before():
    for less, more in itertools.pairwise(map(builtin_skill, NAMES)):
        assert less.techs < more.techs or more.techs == {"all"}
        assert less.leniency > more.leniency
        assert less.shinespark_tiles > more.shinespark_tiles
    with pytest.raises(UnknownNameError, match='did you mean "veteran"'):
        fight("Ridley", Loadout(), skill="vetran")


@pytest.mark.parametrize("name", NAMES)
def test_a_named_skill_has_real_techs_and_all_that_they_rest_on(real_data, name):
    assert not fight("Ridley", Loadout(), skill=name, data=real_data).warnings
    for tech in builtin_skill(name).techs - {"all"}:
        assert can({"tech": tech}, name, real_data), tech


def test_the_built_in_techs_have_the_data_s_ids(real_data):
    real = {tech.name: tech.id for tech in real_data.techs}
    assert {tech.name: tech.id for tech in builtin_data().techs}.items() <= real.items()


@pytest.mark.parametrize("loadout", [Loadout(techs="all"), parse_loadout({"techs": "all"})])
def test_all_stands_for_every_tech(loadout):
    assert evaluate(["canHeatRun", "canBeExtremelyPatient"], loadout).verdict == "met"


@pytest.mark.parametrize("command", ["fight", "minimum", "sweep", "risk"])
def test_every_command_follows_skill_suits_and_overrides(cli, tmp_path, command):
    overrides = tmp_path / "overrides.json"
    overrides.write_text('{"helpers": {"h_fullEnemyDamageReduction": ["Varia", "Gravity"]}}')
    own = {"risk": ["--seed", 1, "--trials", 20], "minimum": ["--max-missiles", 0, "--packs"]}
    base = [command, "Draygon", "--items", "Gravity", "--supers", 30, "--json"]
    options = [[], ["--skill", PRESET], ["--suits", "progressive"], ["--overrides", overrides]]
    runs = [cli(*base, *own.get(command, []), *more) for more in options]
    assert [(status, err) for status, _, err in runs] == [(0, "")] * 4
    plain, skilled, progressive, overridden = (out for _, out, _ in runs)
    assert len({plain, skilled, progressive}) == 3
    assert overridden == progressive


@pytest.mark.parametrize(
    ("option", "message"),
    [
        (["--skill", "vetran"], 'did you mean "veteran"'),
        (["--skill", "missing.json"], "missing.json"),
        (["--suits", "both"], "vanilla, progressive"),
        (["--overrides", PRESET], "unknown key"),
    ],
)
def test_a_bad_option_gets_one_message(cli, option, message):
    status, out, err = cli("fight", *RIDLEY, *option)
    assert (status, out) == (2, "")
    assert message in err


def test_a_notable_s_name_may_hold_commas(cli, reference):
    folder = reference / "boss" / "whole-game"
    names = "Shinespark, Morph Tunnel Rush,Reverse,Nonesuch"
    status, _, err = cli("fight", *RIDLEY, "--data", folder, "--notables", names)
    assert (status, err.count("\n")) == (0, 1)
    assert 'lacks: "Nonesuch"' in err


def test_batch_takes_them_in_a_request_or_for_all(cli):
    dive = {"requires": [{"heatFrames": 200}], "loadout": {"items": ["Gravity"], "energy_tanks": 2}}
    no_proof = {"helpers": {"h_heatProof": ["never"]}}
    answers = batch(
        cli,
        dive | {"skill": "expert"},
        dive | {"skill": "expert", "settings": {"suits": "progressive"}},
        dive | {"skill": json.loads(PRESET.read_text()) | {"odd": 1}, "overrides": no_proof},
        dive | {"skill": {"ridley_proficiency": 3}},
        dive | {"requires": [{"notable": "Any"}], "notables": "all"},
    )
    assert [each["cost"]["energy"] for each in answers[:3]] == [0, 50, 75]
    assert '"odd"' in answers[2]["warnings"][0]
    assert answers[3]["error"].startswith("skill.ridley_proficiency")
    assert answers[4]["verdict"] == "met"
    options = ["--skill", "casual", "--suits", "progressive"]
    (answer,) = batch(cli, dive | {"settings": {"accuracy": 0.5}}, options=options)
    assert answer["cost"]["energy"] == 150
