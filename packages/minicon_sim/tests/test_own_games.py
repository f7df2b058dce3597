"""A roster with a game of its own: its file, its budget, and the commands that read it."""

import json
from pathlib import Path

import attrs
import pytest
from minicon_builders import con, minicon, summon

from gamerules import DocumentError, GameRulesError
from minicon_sim import (
    Game,
    Minicon,
    Roster,
    Settings,
    builtin_roster,
    load_log,
    load_match,
    load_roster,
    parse_match,
    parse_roster,
    play,
    rebuild,
)
from minicon_sim.model.features import beyond_arcadia

SAMPLES = Path(__file__).parent / "samples"
FILE = SAMPLES / "roster-v2.json"
TYPES = {"steel": {"moss": "3/2"}, "moss": {"steel": "5/6"}}
CHICK = Minicon("Chick", "moss", 7, 4)
PERKS = "start shield 2 -1,weakest 1", summon("dead", CHICK)
ROSTER = Roster(
    [
        con(1400, 3, *PERKS, type="moss", name="Hen", cost=2),
        Minicon("Éclair", "steel", 7, 4, cost=3),
        Minicon("Saw", "steel", 9, 6, cost=4, origin="a=1&b=2"),
    ],
    Game(size=2, budget=5, round_limit=9, types=TYPES),
)


@pytest.mark.parametrize("suffix", ["json", "csv", "xlsx"])
def test_rosters_of_version_2_open(suffix):
    roster = load_roster(SAMPLES / f"roster-v2.{suffix}")
    assert roster == ROSTER
    assert roster.to_json() == json.loads(FILE.read_text("utf-8"))


def test_a_match_of_version_2_opens_with_no_roster():
    assert load_match(SAMPLES / "match-v2.json") == ROSTER.match("Hen", "Saw")


def test_a_log_of_the_first_release_opens():
    result = play(load_match(SAMPLES / "match-v1.json"))
    assert rebuild(load_log(SAMPLES / "log-v1.json"), *result.lineups) == result


def test_a_roster_gives_its_games_defaults():
    assert (ROSTER.size, ROSTER.settings) == (2, Settings(round_limit=9, types=TYPES))
    assert (builtin_roster().size, builtin_roster().settings) == (5, Settings())
    assert [ROSTER.affords(ROSTER.lineup(each)) for each in ("Hen,Éclair", "Hen,Saw")] == [1, 0]


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({}, ROSTER.settings),
        ({"Round Limit": 3}, Settings(round_limit=3, types=TYPES)),
        (
            {"types": {"steel": {}, "moss": {}}},
            Settings(round_limit=9, types={"steel": {}, "moss": {}}),
        ),
    ],
)
def test_a_match_changes_only_the_settings_that_it_states(given, expected):
    data = {"attacker": {"lineup": ["Hen"]}, "defender": {"lineup": ["Saw"]}, "settings": given}
    assert parse_match(data, roster=ROSTER).settings == expected


def test_a_multiplier_is_never_dropped_in_favour_of_a_rosters_chart():
    data = {"attacker": {"lineup": ["Hen"]}, "defender": {"lineup": ["Saw"]}}
    with pytest.raises(DocumentError, match='"Hen" has the unknown type "moss"'):
        parse_match(data | {"settings": {"type_multiplier": 2}}, roster=ROSTER)
    run = minicon(
        "play", "--roster", FILE, "--attacker=Hen", "--defender=Saw", "--type-multiplier=2"
    )
    assert (run.returncode, "this game has its own" in run.stderr) == (2, True)


SUMMONED = "minicons[0].perks[1].minicon"


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        (
            '"Chick", "type": "moss"',
            '"Chick", "type": "mos"',
            f'{SUMMONED}.type: unknown type "mos"; did you mean "moss"?',
        ),
        (
            '{"moss": "3/2"}',
            '{"mos": "3/2"}',
            'game.types.steel.mos: unknown type "mos"; did you mean "moss"?',
        ),
        ('"budget"', '"budgte"', 'game: unknown key "budgte"; did you mean "budget"?'),
        (
            '"budget": 5',
            '"budget": 4',
            "no lineup of 2 meets the budget of 4: the cheapest costs 5",
        ),
        ('"size": 2', '"size": 0', "game.size: size must be at least 1, not 0"),
        ('"times": 1', '"times": 0', "minicons[0].perks[0].times: times must be at least 1, not 0"),
        (
            '"weakest"',
            '"weak"',
            'minicons[0].perks[0].targets[1]: unknown target "weak"; did you mean "weakest"?',
        ),
        (
            '"summon"',
            '"sumon"',
            'minicons[0].perks[1].effect: unknown effect "sumon"; did you mean "summon"?',
        ),
        ('"value": 2, ', "", 'minicons[0].perks[0]: the key "value" is missing'),
    ],
)
def test_a_fault_has_its_place(old, new, fault):
    with pytest.raises(DocumentError) as refusal:
        parse_roster(FILE.read_text("utf-8").replace(old, new))
    assert str(refusal.value) == fault


@pytest.mark.parametrize("depth", [8, 9, 5000])
def test_summons_nest_up_to_the_limit(depth):
    data = figures = {"name": "Doll", "type": "normal", "health": 1, "attack": 1}
    for _ in range(depth):
        data = figures | {"perks": [{"trigger": "dead", "effect": "summon", "minicon": data}]}
    if depth == 8:
        assert play(parse_roster({"minicons": [data]}).match("Doll", "Doll")).rounds == 9
    else:
        with pytest.raises(DocumentError, match="nested past the limit of 8 levels"):
            parse_roster({"minicons": [data]})


def test_a_roster_is_checked_when_it_is_built():
    with pytest.raises(GameRulesError, match='"Hen" has the unknown type "moss"'):
        attrs.evolve(ROSTER, game=Game())
    with pytest.raises(GameRulesError, match="no lineup of 3 meets the budget of 5"):
        ROSTER.check_budget(3)


def test_each_feature_beyond_arcadias_is_named():
    assert beyond_arcadia(Roster(builtin_roster(), Game(size=3, round_limit=100))) == ()
    assert beyond_arcadia(attrs.evolve(ROSTER, minicons=ROSTER.minicons[:2])) == (
        "the game has a type chart",
        "the game has a budget",
        "the game has a round limit of 9",
        '"Hen" has the type "moss"',
        '"Hen" has a cost',
        '"Hen" has a shield',
        '"Hen" has a perk with "times"',
        '"Hen" has the target "weakest"',
        '"Hen" has a summon',
        '"Éclair" has the type "steel"',
        '"Éclair" has a cost',
        '"Éclair" has 0 perks instead of 1 or 2',
    )


def test_play_and_replay_keep_to_the_rosters_game(tmp_path):
    roster = attrs.evolve(ROSTER, game=attrs.evolve(ROSTER.game, round_limit=1))
    path, log = tmp_path / "roster.json", tmp_path / "log.json"
    path.write_text(json.dumps(roster.to_json()))
    sides = "--roster", path, "--attacker", "Hen", "--defender", "Saw"
    played, replayed = minicon("play", *sides, "--log", log), minicon("replay", log, *sides)
    assert played.stdout.endswith("A draw, 1-1 after 1 round, at the round limit.\n")
    assert (replayed.stdout, replayed.stderr, played.stderr) == (played.stdout, "", "")


def test_a_lineup_past_the_budget_is_refused_but_its_log_is_replayed(tmp_path):
    refusal, log = "Hen, Saw costs 6, past the budget of 5", tmp_path / "log.json"
    with pytest.raises(GameRulesError, match=refusal):
        ROSTER.match("Hen", "Hen,Saw")
    match = {"attacker": {"lineup": ["Hen"]}, "defender": {"lineup": ["Hen", "Saw"]}}
    answer = minicon("batch", "--roster", FILE, input=json.dumps({"match": match})).stdout
    assert json.loads(answer)["error"] == f"match.defender: {refusal}"
    sides = "--roster", FILE, "--attacker", "Hen", "--defender", "Hen,Saw"
    run = minicon("play", *sides)
    assert (run.returncode, refusal in run.stderr) == (2, True)
    forced = minicon("play", *sides, "--force", "--log", log)
    assert (forced.returncode, forced.stdout) == (0, minicon("replay", log, *sides).stdout)


def test_batch_takes_types_from_the_roster_or_the_request():
    named = {"attacker": {"lineup": ["Saw"]}, "defender": {"lineup": ["Hen"]}}
    ghost = {"lineup": [Minicon("Boo", "ghost", 5, 2).to_json()]}
    own = {
        "match": {"attacker": ghost, "defender": ghost},
        "settings": {"types": {"ghost": {"ghost": 3}}},
    }
    run = minicon(
        "batch", "--roster", FILE, input=f"{json.dumps({'match': named})}\n{json.dumps(own)}"
    )
    first, second = map(json.loads, run.stdout.splitlines())
    assert first["log"] == play(ROSTER.match("Saw", "Hen")).log
    assert second["log"][0]["AttackStage"][0][0] == ["ATTACK", "GHOST", "ATTACK", "1", "-1", "-6"]
