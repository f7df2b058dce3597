"""`meta` equals a linear programme over the whole matrix, and its best reply is exact."""

import itertools
import json
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import attrs
import numpy as np
import pytest
from hypothesis import given
from minicon_builders import con, minicon
from minicon_games import exact_shares, value_of
from profiles import examples

from gamerules import GameRulesError, LimitError
from minicon_sim import (
    Match,
    Roster,
    builtin_roster,
    charts,
    load_field,
    load_roster,
    play,
    save_roster,
)
from minicon_sim.analysis import AtMost, Includes, MetaStatus, Share, counter, meta
from minicon_sim.arrays import play_arrays
from minicon_sim.strategies import rosters

ROSTER = builtin_roster()
EIGHT = Roster(ROSTER.minicons[::2][:8])


@examples(12)
@given(rosters(min_size=2, max_size=4))
def test_any_small_roster_is_solved_as_its_whole_matrix_is(roster):
    lineups = list(itertools.permutations(roster, 2))
    points = {"attacker": 100, "draw": 50, "defender": 0}
    scores = [[points[play(Match(a, d)).winner] for d in lineups] for a in lineups]
    report = meta(roster, size=2)
    assert report.status is MetaStatus.SOLVED
    assert report.best_reply.score == pytest.approx(value_of(np.array(scores)), abs=1e-5)
    shares = [attrs.astuple(report.shares[each.name]) for each in roster]
    least, most = exact_shares(roster, 2)
    assert np.array(shares) == pytest.approx(np.array([least, most]).T, abs=2e-3)
    assert all(most[roster.minicons.index(roster[name])] < 1e-4 for name in report.never_fielded)


def test_a_share_covers_every_best_mix():
    # Either twin can stand in for the other, and neither side can do without the giant.
    twins = [con(9, 5, name=name) for name in ("Castor", "Pollux")]
    report = meta(Roster([con(20, 5, name="Giant"), *twins, con(1, 1, name="Runt")]), size=2)
    assert report.shares == {
        "Giant": Share(1, 1),
        "Castor": Share(0, 1),
        "Pollux": Share(0, 1),
        "Runt": Share(0, 0),
    }
    assert report.never_fielded == ("Runt",) and "0.0 to 100.0%" in str(report)


def test_a_minicon_that_only_the_best_reply_fields_is_worth_fielding(reference):
    report = meta(load_roster(reference / "minicon" / "arcadia-roster.json"), size=3)
    assert report.fielded["Thunderbolt"] == 0 and "Thunderbolt" not in report.never_fielded
    replies = counter(report.mix, top=200).best
    best = [each.lineup for each in replies if each.score > report.best_reply.score - 1e-5]
    assert report.never_fielded
    assert {each.name for lineup in best for each in lineup}.isdisjoint(report.never_fielded)


@pytest.mark.parametrize("rules", [None, AtMost(1, "fire") & ~Includes(EIGHT.minicons[0].name)])
def test_three_of_eight_equal_the_whole_matrix(rules):
    report = meta(EIGHT, size=3, rules=rules)
    legal = counter(EIGHT.minicons[:3], roster=EIGHT, rules=rules, top=999).best
    rows = np.array([[EIGHT.minicons.index(m) for m in each.lineup] for each in legal])
    pairs = np.repeat(rows, len(rows), axis=0), np.tile(rows, (len(rows), 1))
    scores = play_arrays(*pairs, roster=EIGHT).scores.reshape(len(rows), -1)
    assert report.best_reply.score == pytest.approx(value_of(scores), abs=1e-5)
    assert {each.lineup for each in report.mix} <= {each.lineup for each in legal}
    assert sum(each.weight for each in report.mix) == 1
    assert sum(report.fielded.values()) == pytest.approx(3)
    assert counter(report.mix, roster=EIGHT, rules=rules).best[0].score == report.best_reply.score
    assert meta(EIGHT, size=3, rules=rules, chunk_size=50) == report


@pytest.mark.parametrize(("chunk_size", "least", "most"), [(None, 0, 0.25), (100, 0.75, 1)])
def test_only_sweeps_and_large_steps_travel_to_the_executor(chunk_size, least, most):
    # In so small a game, a step is larger than one chunk only if the chunks are made tiny.
    ten, steps = Roster(ROSTER.minicons[:10]), mock.Mock()
    with (
        ThreadPoolExecutor(2) as pool,
        mock.patch.object(pool, "submit", wraps=pool.submit) as sent,
    ):
        report = meta(ten, size=3, executor=pool, chunk_size=chunk_size, progress=steps)
    assert report == meta(ten, size=3)
    assert least < sent.call_count / steps.call_count <= most


def test_with_no_time_the_best_reply_is_still_exact():
    report = meta(size=3, seconds=0)
    assert report.status is MetaStatus.OUT_OF_TIME
    assert counter(report.mix, owned=report.choices).best[0].score == report.best_reply.score
    assert "another may concede less" in str(report) and "Never worth" not in str(report)
    assert {each.name for each in report.best_reply.lineup}.isdisjoint(report.never_fielded)


def test_an_interrupt_gives_the_best_so_far():
    calls = itertools.count()

    def impatient(*_):
        if next(calls) == 20:
            raise KeyboardInterrupt

    report = meta(size=3, progress=impatient)
    assert report.status is MetaStatus.INTERRUPTED
    assert counter(report.mix, owned=report.choices).best[0].score == report.best_reply.score


@pytest.mark.slow
def test_a_large_game_is_solved_through_short_mixes():
    report = meta(Roster(builtin_roster().minicons[:17]), size=4)
    assert report.status is MetaStatus.SOLVED
    reply = counter(report.mix, owned=report.choices).best[0]
    assert reply.score == report.best_reply.score == pytest.approx(50, abs=1)


def test_what_cannot_be_solved_is_refused():
    with pytest.raises(GameRulesError, match="no lineup meets the rules"):
        meta(size=1, rules=Includes("Cinder") & Includes("Brine"))
    with pytest.raises(LimitError, match="100,000,000 lineups"):
        meta(size=9)


def test_the_command_prints_a_field_file_and_draws_a_chart(tmp_path):
    save_roster(EIGHT, tmp_path / "eight.json")
    banned = EIGHT.minicons[1].name
    flags = "--roster", tmp_path / "eight.json", "--size", 2, "--ban", banned
    run = minicon("meta", *flags, "--json", "--chart", tmp_path / "mix.svg")
    (tmp_path / "mix.json").write_text(run.stdout)
    report = meta(EIGHT, size=2, rules=~Includes(banned))
    assert load_field(tmp_path / "mix.json") == report.mix
    assert json.loads(run.stdout)["best_reply"]["score"] == report.best_reply.score
    assert banned in report.never_fielded
    assert "</svg>" in (tmp_path / "mix.svg").read_text()
    bars = charts.chart(report).axes[0].patches
    assert sum(bar.get_width() for bar in bars) == pytest.approx(200)
