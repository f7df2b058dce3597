"""A slip that would change an answer is an error, with its place and the nearest valid name."""

import pytest

from boss_scenarios import Loadout, Skill, evaluate, fight, parse_overrides, parse_skill
from gamerules import GameRulesError

WALL_JUMP = {"id": 76, "name": "canWallJump"}
DIVE = {"room_id": 1, "notable_id": 2, "notable_name": "Dive"}


def on_and_off(setting):
    return [setting | {"enabled": True}, setting | {"enabled": False}]


@pytest.mark.parametrize(
    ("preset", "message"),
    [
        (
            {"gate_glich_leniency": 14},
            'gate_glich_leniency: .* did you mean "gate_glitch_leniency"',
        ),
        ({"gate_glitch_lenience": 14}, 'did you mean "gate_glitch_leniency"'),
        ({"ridly_proficiency": 0}, 'did you mean "ridley_proficiency"'),
        ({"skill_assumption_setting": {}}, 'did you mean "skill_assumption_settings"'),
        (
            {"tech_settings": on_and_off(WALL_JUMP)},
            r'tech_settings\[1\]: the tech "canWallJump" is both',
        ),
        ({"notable_settings": on_and_off(DIVE)}, '"Dive" is both on and off'),
    ],
)
def test_a_slip_in_a_skill_is_refused(preset, message):
    with pytest.raises(GameRulesError, match=message):
        parse_skill(preset)


def test_a_misspelt_trick_is_refused_in_python_too():
    with pytest.raises(GameRulesError, match='did you mean "gate_glitch"'):
        Skill(retries={"gate_glich": 14})


def test_two_overrides_of_one_name_are_refused():
    with pytest.raises(GameRulesError, match=r'helpers\.h_heatproof: .* "h_heatProof"'):
        parse_overrides({"helpers": {"h_heatProof": [], "h_heatproof": ["never"]}})


def test_an_answer_names_the_sections_of_a_settings_file_that_it_did_not_apply():
    whole = {"version": 119, "skill_assumption_settings": {}, "quality_of_life_settings": {}}
    expected = ('these sections of the settings file are not applied: "quality_of_life_settings"',)
    assert fight("Ridley", Loadout(), skill=parse_skill(whole)).warnings == expected
    assert evaluate([], Loadout(), skill=parse_skill(whole)).warnings == expected


def test_neither_leniency_nor_proficiency_calls_for_patience():
    skill = parse_skill({"ridley_proficiency": 0, "resource_multiplier": 4})
    rich = Loadout("all", missiles=230, supers=50, energy_tanks=14, reserve_tanks=4)
    assert evaluate({"ridleyKill": {}}, rich, skill=skill).verdict == "met"
