"""`counter`, `balance` and `meta` on a game with its own types, a budget and a summon."""

import collections
import itertools
import json
import math

import attrs
import pytest
from minicon_builders import con, minicon
from minicon_games import FARM, exact_scores, exact_shares, legal, value_of, whole_matrix

from gamerules import GameRulesError, LimitError
from minicon_sim import Game, Roster, charts, play, save_roster
from minicon_sim.analysis import AtMost, Includes, balance, compare, counter, meta

LINEUPS = [tuple(FARM.minicons[place] for place in row) for row in legal(FARM, 2)]


@pytest.mark.parametrize("fast", [True, False])
@pytest.mark.parametrize("side", ["attacker", "defender"])
def test_counter_plays_the_legal_lineups_and_counts_the_summoned(side, fast):
    report = counter("Wisp", roster=FARM, side=side, top=99, fast=fast)
    assert {each.lineup for each in report.best} == set(LINEUPS) and len(LINEUPS) == 28
    for each in report.best:
        pair = (each.lineup, "Wisp") if side == "attacker" else ("Wisp", each.lineup)
        result = play(FARM.match(*pair))
        assert each.survivors == result.survivors.of(side)
        assert each.health == sum(figures.health for figures in result.final.of(side))
    assert any(len(play(FARM.match(each, "Wisp")).final.attacker) > 2 for each in LINEUPS)


def test_balance_draws_each_legal_lineup_as_often():
    report = balance(FARM, matches=100_000, seed=1)
    scores, draws = exact_scores(FARM, 2)
    assert [each.score.estimate for each in report.minicons] == pytest.approx(scores, abs=0.6)
    assert 100 * report.draw_rate.estimate == pytest.approx(draws, abs=0.6)
    fielded = collections.Counter(itertools.chain.from_iterable(LINEUPS))
    for each in FARM:
        assert report[each.name].appearances == pytest.approx(2e5 * fielded[each] / 28, rel=0.02)
    assert [each.name for each in report.types] == ["steel", "moss", "ember"]
    assert report.sample("Moss").settings == FARM.settings
    assert balance(FARM, matches=90, seed=1, fast=False) == balance(FARM, matches=90, seed=1)


def large(budget):
    minicons = (attrs.evolve(con(5, 3, name=f"M{n}"), cost=n % 2) for n in range(40))
    return Roster(minicons, Game(size=5, budget=budget))


def test_lineups_too_many_to_list_are_still_drawn_evenly():
    report = balance(large(1), matches=4_000, seed=1)
    with_one = 20 * math.comb(20, 4)
    dear = sum(each.appearances for each in report.minicons[1::2])
    assert dear / 8_000 == pytest.approx(with_one / (with_one + math.comb(20, 5)), abs=0.015)
    study = {"matches": 30, "seed": 1, "rules": ~Includes("M0")}
    assert balance(large(1), **study, fast=False) == balance(large(1), **study, chunk_size=7)
    with pytest.raises(LimitError, match="too few of them are legal"):
        balance(large(1), rules=Includes("M1") & Includes("M3"))


def test_meta_equals_the_whole_matrix_of_legal_lineups():
    report = meta(FARM)
    assert report.best_reply.score == pytest.approx(value_of(whole_matrix(FARM, 2)[1]), abs=1e-5)
    most = [report.shares[each.name].most for each in FARM]
    assert most == pytest.approx(exact_shares(FARM, 2)[1], abs=1e-3)
    assert {each.lineup for each in report.mix} <= set(LINEUPS)
    assert counter(report.mix).best[0].score == report.best_reply.score


def test_each_roster_of_a_comparison_plays_its_own_game():
    flat = attrs.evolve(FARM.game, types={kind: {} for kind in FARM.game.types})
    found = compare(FARM, attrs.evolve(FARM, game=flat), matches=2_000, seed=1)
    assert found.paired and found.after.minicons != found.before.minicons
    richer = attrs.evolve(FARM, game=attrs.evolve(FARM.game, budget=6))
    assert not compare(FARM, richer, matches=100, seed=1).paired
    with pytest.raises(GameRulesError, match="2 a side and the other 3"):
        compare(FARM, attrs.evolve(FARM, game=attrs.evolve(FARM.game, size=3)))


def test_a_cap_takes_the_games_types_and_no_other():
    assert counter("Saw", roster=FARM, rules=AtMost(0, "Moss") & AtMost(1, "ember")).lineups == 10
    with pytest.raises(GameRulesError, match='did you mean "steel"'):
        balance(FARM, rules=AtMost(1, "stel"))
    with pytest.raises(GameRulesError, match='unknown type "fire"'):
        meta(FARM, rules=AtMost(1, "fire"))


@pytest.mark.parametrize(
    "search", [balance, meta, lambda r, size: counter("Saw", roster=r, size=size)]
)
def test_a_size_that_the_budget_cannot_meet_is_refused(search):
    with pytest.raises(GameRulesError, match="no lineup of 4 meets the budget of 5"):
        search(FARM, size=4)


def test_charts_tell_the_games_types_apart():
    for report in balance(FARM, matches=500, seed=1), meta(FARM):
        [legend] = charts.chart(report).legends
        assert [text.get_text() for text in legend.get_texts()] == ["ember", "moss", "steel"]


def test_the_commands_take_their_defaults_from_the_game(tmp_path):
    save_roster(FARM, path := tmp_path / "farm.json")
    for line, expected in {
        "balance --matches 200 --seed 1": balance(FARM, matches=200, seed=1),
        "counter --against Saw": counter("Saw", roster=FARM),
        "meta": meta(FARM),
    }.items():
        run = minicon(*line.split(), "--roster", path, "--json")
        assert json.loads(run.stdout) == expected.to_json()
