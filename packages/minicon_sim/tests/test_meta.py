"""`meta` equals a linear programme over the whole matrix, and its best reply is exact."""

import itertools
import json
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import numpy as np
import pytest
from hypothesis import given
from minicon_builders import minicon
from profiles import examples
from scipy.optimize import linprog

from gamerules import GameRulesError, LimitError
from minicon_sim import Match, Roster, builtin_roster, charts, load_field, play, save_roster
from minicon_sim.analysis import AtMost, Includes, MetaStatus, counter, meta
from minicon_sim.arrays import play_arrays
from minicon_sim.strategies import rosters

ROSTER = builtin_roster()
EIGHT = Roster(ROSTER.minicons[::2][:8])


def value_of(scores):
    """Return the least that the best row can be held to, by a mix of the columns."""
    rows, columns = scores.shape
    below = np.hstack([scores, -np.ones((rows, 1))])
    return linprog([0] * columns + [1], below, [0] * rows, [[1] * columns + [0]], [1]).fun


@examples(12)
@given(rosters(min_size=2, max_size=4))
def test_any_small_roster_is_solved_as_its_whole_matrix_is(roster):
    lineups = list(itertools.permutations(roster, 2))
    points = {"attacker": 100, "draw": 50, "defender": 0}
    scores = [[points[play(Match(a, d)).winner] for d in lineups] for a in lineups]
    report = meta(roster, size=2)
    assert report.status is MetaStatus.SOLVED
    assert report.best_reply.score == pytest.approx(value_of(np.array(scores)), abs=1e-5)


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


@pytest.mark.slow
def test_only_sweeps_and_large_steps_travel_to_the_executor():
    steps = mock.Mock()
    with (
        ThreadPoolExecutor(2) as pool,
        mock.patch.object(pool, "submit", wraps=pool.submit) as sent,
    ):
        report = meta(size=3, executor=pool, progress=steps)
    assert report == meta(size=3)
    assert 0 < sent.call_count < steps.call_count / 2


def test_with_no_time_the_best_reply_is_still_exact():
    report = meta(size=3, seconds=0)
    assert report.status is MetaStatus.OUT_OF_TIME
    assert counter(report.mix, owned=report.choices).best[0].score == report.best_reply.score
    assert "another may concede less" in str(report)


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
