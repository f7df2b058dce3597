"""Matches as arrays, and logged matches in bulk, equal the readable engine's."""

import json
import os
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from minicon_builders import con, duel, minicon, summon

from gamerules import GameRulesError
from minicon_sim import Game, Match, Player, Roster, builtin_roster, parse_match, play
from minicon_sim.analysis import play_logged
from minicon_sim.arrays import play_arrays
from minicon_sim.strategies import matches

ROSTER = builtin_roster()


@pytest.mark.parametrize("priority", ["attacker", "defender"])
def test_arrays_equal_the_readable_engine(priority):
    random = np.random.default_rng(1)
    attackers, defenders = random.integers(20, size=(60, 3)), random.integers(20, size=(60, 2))
    outcomes = play_arrays(attackers, defenders, priority=priority, chunk_size=7)
    for row, picks in enumerate(zip(attackers, defenders, strict=True)):
        left, right = ([ROSTER.minicons[pick] for pick in each] for each in picks)
        result = play(Match(Player(left, int(priority == "defender")), right))
        assert outcomes.rounds[row] == result.rounds
        assert tuple(outcomes.survivors[row]) == result.survivors
        assert outcomes.scores[row] == {"attacker": 100, "draw": 50, "defender": 0}[result.winner]
        for healths, attacks, final in zip(
            outcomes.healths, outcomes.attacks, result.final, strict=True
        ):
            assert tuple(zip(healths[row], attacks[row], strict=True)) == final


def test_arrays_play_a_rosters_own_game_and_have_columns_for_the_summoned():
    hen = con(1, 1, summon("dead", con(7, 4, type="moss")), type="moss", name="Hen")
    game = Game(round_limit=1, types={"steel": {"moss": 2}, "moss": {}})
    roster = Roster([hen, con(9, 3, type="steel", name="Saw"), con(9, 1, type="moss")], game)
    outcomes = play_arrays([[0], [2]], [1], roster=roster, chunk_size=1)
    assert outcomes.healths.attacker.tolist() == [[0, 7], [3, 0]]
    assert outcomes.attacks.attacker.tolist() == [[1, 4], [1, 0]]
    assert outcomes.healths.defender.tolist() == [[8], [8]]
    assert outcomes.survivors.tolist() == [[1, 1], [1, 1]]
    with pytest.raises(GameRulesError, match='"Hen" has the unknown type "moss"'):
        play_arrays([0], [1], roster=roster.minicons)


def test_one_row_meets_every_row():
    assert (
        play_arrays([0], [[1], [2]]).scores.tolist()
        == play_arrays([[0], [0]], [[1], [2]]).scores.tolist()
    )
    assert len(play_arrays([0], np.empty((0, 2), np.uint8))) == 0


@pytest.mark.parametrize(
    ("attackers", "message"),
    [
        ([[20]], "from 0 to 19"),
        ([[-1]], "from 0 to 19"),
        ([[0.5]], "whole numbers"),
        ([[0], [1, 2]], "same length"),
        ([[0], [1], [2]], "3 attackers cannot meet 2"),
        ([[0] * 101], "limit of 100"),
    ],
)
def test_bad_arrays_are_refused(attackers, message):
    with pytest.raises(GameRulesError, match=message):
        play_arrays(attackers, [[1], [2]])


def as_played(given, **options):
    logged = [each.to_json() for each in play_logged(given, **options)]
    return logged == [play(match).to_json() for match in given]


def test_logs_in_bulk_need_no_kernel():
    assert as_played([Match(ROSTER.minicons[:2], ROSTER.minicons[2:5])], fast=False)


@pytest.mark.slow
def test_both_engines_write_the_same_text():
    match = Match(ROSTER.minicons[:2], ROSTER.minicons[2:5])
    [fast], [readable] = (play_logged([match], fast=fast) for fast in (True, False))
    assert fast.log_json == readable.log_json


@pytest.mark.slow
class TestTheLoggingKernel:
    @given(st.lists(matches(max_size=7, vary_settings=True), min_size=1, max_size=4))
    def test_any_match(self, given):
        assert as_played(given)

    def test_a_log_that_is_empty_or_very_long(self):
        idle = duel([con(9, 1, type="fire")], [con(9, 1, type="water")], multiplier="1/2")
        assert as_played([idle, duel([con(999, 1, "start damage 1 0,0")], [con(999, 1)], 100)])

    @pytest.mark.parametrize("name", ["cases.jsonl", "own-game-cases.jsonl"])
    def test_every_reference_case(self, reference, name):
        cases = (reference / "minicon" / name).read_text().splitlines()
        assert as_played([parse_match(json.loads(line)["match"]) for line in cases])

    def test_a_long_batch_keeps_its_order_its_errors_and_its_huge_numbers(self):
        given = [Match([a], [d]) for a in ROSTER for d in ROSTER] * 7
        given[2_700] = Match([con(2**70, 2**69)], [con(5, 5)])
        requests = [{"id": n, "match": match.to_json()} for n, match in enumerate(given)]
        requests[2_300]["match"] = {}
        run = minicon("batch", input="\n".join(map(json.dumps, requests)))
        answers = list(map(json.loads, run.stdout.splitlines()))
        assert "is missing" in answers.pop(2_300)["error"]
        assert answers == [
            {"id": n, **play(m).to_json()} for n, m in enumerate(given) if n != 2_300
        ]


@pytest.mark.slow
def test_with_nowhere_to_cache_the_kernel_is_compiled_and_it_says_so_once():
    # Root can write anywhere, so Numba is left only a folder that cannot be made.
    nowhere = {
        "NUMBA_CACHE_DIR": f"{os.devnull}/cache",
        "NUMBA_CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator",
    }
    main = [sys.executable, "-c", "from minicon_sim.cli import main; main()"]
    run = subprocess.run(
        [*main, "counter", "--against", "Cinder"],
        env=os.environ | nowhere,
        capture_output=True,
        text=True,
    )
    assert run.stdout == minicon("counter", "--against", "Cinder").stdout
    assert run.stderr.count("\n") == 1 and "NUMBA_CACHE_DIR" in run.stderr
