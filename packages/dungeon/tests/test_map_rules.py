"""A map's own rules hold wherever the map goes."""

import json
import pickle
from pathlib import Path

import attrs
import pytest
from hypothesis import given

from dungeon import (
    BadFileError,
    Game,
    Rules,
    Session,
    builtin_map,
    format_game,
    format_map,
    load_map,
    parse_game,
    parse_map,
)
from dungeon.environment import DungeonEnv
from dungeon.strategies import rule_sets

SAMPLE = Path(__file__).parent / "data" / "map-v2.txt"
OWN = Rules(player_health=2.5, mercenaries_ambush=False, bomb_radius=3)


def test_the_sample_of_version_2_reads_and_is_written_back_the_same():
    level = load_map(SAMPLE)
    assert (level.rules, level.warnings) == (OWN, ())
    assert format_map(level) == SAMPLE.read_text()


def test_a_released_level_opens_whole_and_its_stored_solution_wins():
    sample = SAMPLE.with_name("level-v2.txt")
    level = load_map(sample)
    assert format_map(level) == sample.read_text()
    game = Game(level)
    game.play(level.notes.comments[-1].text.removeprefix("solution: "))
    assert game.status == "won"


@pytest.mark.parametrize("section", ["", "rules:\n", "rules: bomb_radius = 2\n"])
def test_a_map_with_the_default_rules_stays_version_1(section):
    level = parse_map(f"{section}map: @")
    assert level.rules is None
    assert format_map(level).startswith("version: 1\n")
    assert "rules" not in format_map(level) + format_map(level, "json")


@pytest.mark.parametrize(
    "section",
    [
        "rules: player_health=2.5, bomb_radius=3, mercenaries_ambush=false,",
        "RULES:\r\n\tPlayer Health = 5/2\r\n; big\r\n bomb-radius=3.0\r\n mercenariesAmbush= False",
        "rules:\nplayer_health: 2.5\nbomb_radius: 3\nmercenaries_ambush: false",
        'rules: {"player_health": 2.5,\n "bomb_radius": 3, "mercenaries_ambush": false}',
    ],
)
def test_rules_as_people_type_them(section):
    assert parse_map(f"{section}\ngoal: exit\nmap: @E").rules == OWN
    assert parse_map(f"map: @E\n{section}").rules == OWN


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("bomb_raduis = 3", 'line 3: unknown rule "bomb_raduis"; did you mean "bomb_radius"'),
        ("bomb_radius = -1", "line 3: bomb_radius must be at least 0"),
        ("bomb_radius = big", "line 3: expected a whole number"),
        ("bomb_radius 3", "line 3: expected a rule like"),
        ("player_health = 2,5", 'line 3: expected a rule like .* got "5"'),
        ("max_spiders = 2", "line 3: the rule max_spiders is given twice"),
        ("death_threshold = 50", "line 2: .* dead from the start"),
    ],
)
def test_a_bad_rule_is_refused_at_its_line(line, message):
    with pytest.raises(BadFileError, match=message):
        parse_map(f"rules:\n max_spiders = 1\n {line}\nmap: @")


@given(rule_sets())
def test_any_rules_survive_both_formats(rules):
    level = attrs.evolve(builtin_map("first-steps"), rules=rules)
    for form in ("text", "json"):
        assert Game(parse_map(format_map(level, form))).rules == rules


def test_games_saves_sessions_and_the_environment_play_by_them():
    level = load_map(SAMPLE)
    session = Session(maps={"tuned": level})
    session.new_game("tuned")
    saved = parse_game(format_game(Game(level)))
    for game in (saved, pickle.loads(pickle.dumps(saved)), session.game, DungeonEnv(SAMPLE).game):
        assert (game.rules, game.map.rules, game.health) == (OWN, OWN, 2.5)


def test_whole_rules_replace_the_maps_and_a_table_changes_them():
    level = load_map(SAMPLE)
    saved = parse_game(format_game(Game(level, rules=Rules())))
    assert (saved.rules, saved.map.rules) == (Rules(), OWN)
    session = Session(maps={"tuned": level}, rules={"bomb_radius": 2})
    session.new_game("tuned")
    assert session.game.rules == attrs.evolve(OWN, bomb_radius=2)


def test_the_commands_lay_their_rules_over_the_maps(cli, tmp_path):
    (tmp_path / "rules.json").write_text('{"bomb_radius": 2}')
    cli("convert", SAMPLE, tmp_path / "tuned.json")
    for path in (SAMPLE, tmp_path / "tuned.json"):
        assert "solved" in cli("solve", path).out
        assert "impossible" in cli("solve", path, "--rules", tmp_path / "rules.json").out
        assert "health 2.5" in cli("run", path, "--rules", tmp_path / "rules.json").out
    request = {"map": SAMPLE.read_text(), "actions": ["wait"], "rules": {"bomb_radius": 2}}
    assert json.loads(cli("batch", stdin=json.dumps(request)).out)["steps"][0]["health"] == 2.5


def test_a_json_map_whose_rules_are_prose_still_loads():
    level = parse_map({"entities": [{"x": 0, "y": 0, "type": "player"}], "rules": "be kind"})
    assert level.rules is None
    assert "ignored" in level.warnings[0].message
