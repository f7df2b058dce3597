"""The kernel equals the readable engine, and both equal the reference cases."""

import json
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from minicon_builders import con, duel, minicon

from gamerules import LimitError, Rng
from minicon_sim import Effect, Match, Trigger, Type, parse_log, parse_match, play, rebuild
from minicon_sim.analysis import play_many
from minicon_sim.strategies import matches

pytestmark = pytest.mark.filterwarnings("error:using the readable engine")


@pytest.mark.parametrize("name", ["cases.jsonl", "own-game-cases.jsonl"])
def test_both_engines_give_every_reference_case(reference, name):
    lines = (reference / "minicon" / name).read_text().splitlines()
    cases = list(map(json.loads, lines))
    given = [parse_match(case["match"]) for case in cases]
    assert cases
    for case, match, outcome in zip(cases, given, play_many(given), strict=True):
        result = play(match)
        assert case["expect"].items() <= result.to_json().items(), case["id"]
        assert outcome == result.outcome, case["id"]
        assert rebuild(parse_log(case["expect"]["log"]), *result.lineups) == result, case["id"]


@given(st.lists(matches(max_size=7, vary_settings=True), min_size=1, max_size=4))
def test_the_kernel_equals_the_readable_engine(given):
    assert play_many(given) == [play(match).outcome for match in given]


@given(matches(max_health=10**15, max_attack=10**14, max_value=10**12))
def test_the_kernel_is_exact_for_huge_figures(match):
    assert play_many([match]) == [play(match).outcome]


@pytest.mark.parametrize(("count", "longest", "reach"), [(1500, 6, 3), (20, 100, 120)])
def test_the_kernel_equals_the_readable_engine_in_bulk(count, longest, reach):
    rng = Rng(1)

    def perk(trigger):
        targets = ",".join(
            str(rng.integer(-reach, reach))
            for _ in range(rng.integer(1, reach - 20 if reach > 20 else 4))
        )
        return f"{trigger} {rng.choice(list(Effect)[:4])} {rng.below(9)} {targets}"

    pool = [
        con(
            rng.integer(1, 15),
            rng.integer(1, 6),
            *map(perk, rng.sample(list(Trigger), 2)),
            type=rng.choice(list(Type)),
        )
        for _ in range(200)
    ]
    sizes = [1, longest // 2, longest]
    given = [
        duel(
            rng.sample(pool, rng.choice(sizes)),
            rng.sample(pool, rng.choice(sizes)),
            12,
            (rng.below(2), 0),
        )
        for _ in range(count)
    ]
    assert play_many(given) == [play(match).outcome for match in given]


def test_a_far_index_finds_nobody_in_the_kernel():
    match = Match([con(9, 1, f"start damage 1 256,{10**20},-256")], [con(99, 1)] * 100)
    assert play_many([match]) == [play(match).outcome]


@pytest.mark.parametrize(
    "giant",
    [
        con(2**63, 1),
        con(9, 2**61, type="fire"),
        con(999, 1, f"start attack_buff {2**57} 0"),
        con(9, 1, f"start damage {2**63} 0"),
    ],
)
def test_the_kernel_refuses_what_could_overflow_and_the_readable_engine_plays_it(giant):
    match = Match([giant], [con(10**18, 1, type="thunder")])
    with pytest.raises(LimitError, match="could overflow"):
        play_many([match])
    assert play_many([match], fast=False) == [play(match).outcome]


def test_the_kernel_has_the_same_limit_on_work():
    lineup = [con(10**9, 1, "kill heal 1 " + ",".join("0" * 99))] * 4
    assert play_many([duel(lineup, lineup, rounds=500)])[0].rounds == 500
    with pytest.raises(LimitError, match="400,000 steps"):
        play_many([duel(lineup, lineup, rounds=501)])


def test_no_matches_give_no_outcomes():
    assert play_many([]) == []


@pytest.mark.slow
def test_without_the_extra_the_same_call_works_and_says_so():
    hide = "import sys; sys.modules.update(numba=None, numpy=None)"
    bare = [sys.executable, "-c", f"{hide}; from minicon_sim.cli import main; main()"]
    arguments = ["balance", "--matches", 60, "--seed", 3, "--workers", 1, "--json"]
    slow, fast = minicon(*arguments, command=bare), minicon(*arguments)
    assert json.loads(slow.stdout) == json.loads(fast.stdout)
    assert "readable engine" in slow.stderr and "gamerules-minicon-sim[fast]" in slow.stderr
    assert fast.stderr == ""
