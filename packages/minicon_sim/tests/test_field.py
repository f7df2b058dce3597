"""`counter` against several lineups, and the files that hold them."""

import itertools
import json
from fractions import Fraction
from pathlib import Path

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st
from minicon_builders import con, minicon
from profiles import examples

from gamerules import DocumentError, GameRulesError
from minicon_sim import (
    Match,
    Opponent,
    Roster,
    Settings,
    Side,
    builtin_roster,
    load_field,
    load_roster,
    parse_field,
    play,
    save_roster,
)
from minicon_sim.analysis import Includes, Verdict, counter
from minicon_sim.strategies import lineups, rosters

ROSTER = builtin_roster()


def by_hand(lineup, field, side):
    points = survivors = health = 0
    for opponent in field:
        pair = (lineup, opponent.lineup) if side is Side.ATTACKER else (opponent.lineup, lineup)
        result = play(Match(*pair))
        points += opponent.weight * {side: 100, side.other: 0}.get(result.winner.value, 50)
        survivors += result.survivors.of(side)
        health += sum(each.health for each in result.final.of(side))
    return points / sum(each.weight for each in field), survivors, health


@examples(15)
@given(
    rosters(min_size=2, max_size=4),
    st.dictionaries(lineups(max_size=3).map(tuple), st.integers(1, 9), min_size=1, max_size=3),
    st.sampled_from(Side),
    st.booleans(),
)
def test_the_ranking_equals_playing_every_match(roster, weights, side, fast):
    field = [Opponent(lineup, Fraction(weight, 7)) for lineup, weight in weights.items()]
    report = counter(field, roster=roster, size=2, side=side, top=20, fast=fast, chunk_size=7)
    tried = {each: by_hand(each, field, side) for each in itertools.permutations(roster, 2)}
    assert [each.lineup for each in report.best] == sorted(tried, key=tried.get, reverse=True)
    for each in report.best:
        assert (each.score, each.survivors, each.health) == pytest.approx(tried[each.lineup])
    assert (report.lineups, report.opponents) == (len(tried), len(field))


def test_a_draw_ranks_above_a_loss():
    roster = Roster([con(1, 1, name="Weak"), con(5, 5, name="Even")])
    best = counter([con(5, 5)], roster=roster).best
    assert [(each.verdict, each.score) for each in best] == [(Verdict.DRAW, 50), (Verdict.LOSS, 0)]


def test_every_way_to_write_a_field_is_the_same_field():
    weighted = counter({"Cinder, Brine": 2, "Gravel, Kiln@2": 1, "Pipit, Kiln": 0})
    assert counter(["Cinder, Brine", "Gravel, Kiln@2", "Cinder, Brine"]) == weighted
    text = '[{"lineup": ["Cinder", "Brine"], "weight": "2"}, "gravel,kiln@2"]'
    assert counter(parse_field(text)) == weighted
    assert counter(parse_field({"version": 1, "mix": json.loads(text)})) == weighted
    assert (weighted.lineups, weighted.opponents) == (380, 2)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"mixx": []}, 'the key "mix" is missing'),
        ({"version": 3, "mix": []}, "from a newer release"),
        ({"version": 2, "mix": ["Kiln"], "rooster": {}}, 'the key "roster" is missing'),
        ([], "must not be empty"),
        ([{"lineup": "Cindr"}], r'\[0\].lineup: unknown minicon "Cindr"'),
        ([{"lineup": "Cinder", "weigth": 2}], 'did you mean "weight"'),
        ({"mix": [{"lineup": "Cinder", "weight": -1}]}, r"mix\[0\].weight: .* at least 0"),
    ],
)
def test_a_bad_field_file_says_where(data, message):
    with pytest.raises(DocumentError, match=message):
        parse_field(data)


def test_a_field_with_no_weight_is_refused():
    with pytest.raises(GameRulesError, match="every weight"):
        counter({"Cinder, Brine": 0})


def test_the_command_joins_flags_and_a_file(tmp_path):
    (tmp_path / "field.json").write_text('{"version": 1, "mix": ["Pipit,Kiln"]}')
    flags = "--against", "Cinder,Brine", "--against", "Gravel,Kiln"
    run = minicon("counter", *flags, "--field", tmp_path / "field.json", "--json")
    assert (
        json.loads(run.stdout) == counter(["Cinder,Brine", "Gravel,Kiln", "Pipit,Kiln"]).to_json()
    )
    assert "each against 2" in minicon("counter", *flags).stdout


def test_a_field_of_version_1_still_opens():
    field = load_field(path := Path(__file__).parent / "samples" / "field-v1.json")
    assert field.roster is None and parse_field(field.to_json()) == field
    reply = json.loads(path.read_text())["best_reply"]
    assert counter(field).best[0].score == pytest.approx(reply["score"])


@pytest.fixture
def recorded(tmp_path):
    """What `meta` prints for frail minicons with the built-in names, under its own settings."""
    frail = Roster(attrs.evolve(each, health=200, attack=100) for each in ROSTER.minicons[:6])
    save_roster(frail, tmp_path / "frail.json")
    save_roster(Roster(ROSTER.minicons[:6]), tmp_path / "other.json")
    flags = "--roster", tmp_path / "frail.json", "--size", 2, "--type-multiplier", 2, "--json"
    (tmp_path / "mix.json").write_text(minicon("meta", *flags).stdout)
    return tmp_path / "mix.json"


def test_a_mix_is_played_in_the_game_that_it_was_found_for(recorded):
    score = pytest.approx(json.loads(recorded.read_text())["best_reply"]["score"])
    assert counter(load_field(recorded)).best[0].score == score
    for flags in [], ["--roster", recorded.with_name("frail.json")]:
        run = minicon("counter", "--field", recorded, *flags, "--json")
        assert json.loads(run.stdout)["best"][0]["score"] == score


def test_another_game_takes_force(recorded):
    names = {str(each): each.weight for each in load_field(recorded)}
    other = recorded.with_name("other.json")
    frail, six = load_field(recorded).roster, load_roster(other)
    for flags, message, roster, multiplier in (
        (["--roster", other], "found for another roster", six, 2),
        (["--type-multiplier", 3], "found with the type multiplier 2", frail, 3),
    ):
        refused = minicon("counter", "--field", recorded, *flags)
        assert refused.returncode == 2 and message in refused.stderr
        forced = minicon("counter", "--field", recorded, *flags, "--force", "--json")
        expected = counter(names, roster=roster, settings=Settings(type_multiplier=multiplier))
        assert json.loads(forced.stdout) == expected.to_json()


def test_a_mix_names_the_lineup_rules_that_it_was_found_under(tmp_path):
    (path := tmp_path / "mix.json").write_text(
        minicon("meta", "--size=1", "--ban=Kiln", "--json").stdout
    )
    assert "Kiln" in minicon("counter", "--field", path).stderr
    assert minicon("counter", "--field", path, "--ban", "Kiln").stderr == ""


def test_the_command_takes_the_field_from_a_database(tmp_path, monkeypatch):
    db = "--db", tmp_path / "game.db"
    players = {"ada": "Cinder,Brine", "bo": "Gravel@3,Kiln", "cy": "Pipit,Kelpie"}
    steps = [["init"], ["import"], *(["add-player", *each] for each in players.items())]
    for step in (*steps, ["start", "ada", "bo", "--run"], ["set-lineup", "bo", "Kiln,Gravel"]):
        assert minicon("db", *step, *db).returncode == 0

    def found(*flags):
        return json.loads(minicon("counter", *db, *flags, "--json").stdout)

    now = [players["ada"], "Kiln,Gravel@3", players["cy"]]
    assert found() == counter(now).to_json()
    assert found("--players", "CY") == counter(now[2]).to_json()
    assert found("--match", 1) == counter(players["bo"]).to_json()
    assert found("--match", 1, "--as", "defender") == counter(now[0], side="defender").to_json()
    mine = counter(now[::2], owned="Gravel@3,Kiln").to_json()
    assert found("--player", "bo", "--owned", "Gravel,Kiln") == mine
    assert found("--player", "bo", "--ban", "Pipit") == found("--player", "bo")
    levelled = counter(now[::2], owned="Gravel@2,Kiln").to_json()
    assert found("--player", "bo", "--owned", "Gravel@2,Kiln") == levelled
    assert "unknown minicon" in minicon("counter", *db, "--player", "bo", "--owned", "Pipit").stderr

    monkeypatch.setenv("MINICON_DB", str(db[1]))
    assert json.loads(minicon("counter", "--players", "cy", "--json").stdout) == found(
        "--players", "cy"
    )
    monkeypatch.setenv("MINICON_DB", str(tmp_path / "missing.db"))
    assert minicon("counter", "--against", "Kiln").returncode == 0


def test_one_minicon_is_not_owned_at_two_levels():
    run = minicon("counter", "--against", "Cinder,Brine", "--owned", "Kiln,Kiln@3,Pipit")
    assert run.returncode == 2 and 'one copy of "Kiln"' in run.stderr


def test_a_rule_that_names_a_level_is_refused():
    with pytest.raises(GameRulesError, match='every level, so write "Kiln"'):
        counter("Cinder", rules=~Includes("Kiln@3"))
    assert "every level" in minicon("counter", "--against", "Cinder", "--include", "Kiln@3").stderr
