import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dungeon import BadFileError, Rules, load_rules, parse_rules
from gamerules import GameRulesError

CHANGED = Rules(bomb_radius=12, assassin_chance=0.5, mercenaries_ambush=False)


@pytest.mark.filterwarnings("ignore:.*a comma before")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        '{"bomb_radius": 12, "assassin_chance": 0.5, "mercenaries_ambush": false}',
        '{"Bomb Radius": "12",\r\n "assassinChance": " 0.5", "MERCENARIES_AMBUSH": "False",}',
        '{"version": 1, "bomb_radius": 12.0, "assassin_chance":"1/2", "mercenaries_ambush": false}',
    ],
)
def test_a_file_as_people_save_it_gives_the_clean_rules(tmp_path, text, encoding):
    (tmp_path / "rules.json").write_bytes(text.encode(encoding))
    assert load_rules(tmp_path / "rules.json") == CHANGED


def test_rules_go_to_json_and_back_and_print_what_differs():
    assert parse_rules(json.loads(json.dumps(CHANGED.to_json()))) == CHANGED
    assert repr(Rules(bomb_radius=3)) == "Rules(bomb_radius=3)"


def test_every_fault_is_listed_under_the_name_of_the_file(tmp_path):
    figures = {"bomb_raduis": 1, "max_spiders": 2.5, "anduril_chance": 2, "bow_defence": 0}
    (tmp_path / "rules.json").write_text(json.dumps(figures))
    with pytest.raises(BadFileError, match=r"rules\.json: 4 faults") as caught:
        load_rules(tmp_path / "rules.json")
    assert 'unknown key "bomb_raduis"; did you mean "bomb_radius"?' in str(caught.value)
    assert "anduril_chance must be at most 1, not 2" in str(caught.value)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"version": 2}, "newer release"),
        ({"player_health": 10, "enemy_goal": 1, "treasure_goal": 1}, "later edition"),
        ({"death_threshold": 2}, "spider_health is 1, which is dead from the start"),
        ([], "expected an object"),
    ],
)
def test_rules_that_cannot_be_ours_are_refused(data, message):
    with pytest.raises(BadFileError, match=message):
        parse_rules(data)


@pytest.mark.parametrize(
    "figures",
    [
        {"hydras_hard_only": "no"},
        {"bribe_price": -1},
        {"player_damage_divisor": 0},
        {"bow_wear": 0.5},
    ],
)
def test_rules_built_in_python_are_checked(figures):
    with pytest.raises(GameRulesError, match=next(iter(figures))):
        Rules(**figures)


@given(st.data())
def test_mutated_rules_load_or_raise_our_error(mutated, data):
    try:
        rules = parse_rules(data.draw(mutated(CHANGED.to_json())))
    except BadFileError as error:
        assert error.faults
    else:
        assert parse_rules(rules.to_json()) == rules
