"""The kernel equals the readable engine, and both equal the reference cases."""

import json
import subprocess
import sys
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from minicon_builders import con, duel, minicon, summon

from gamerules import LimitError, Rng
from minicon_sim import (
    Action,
    Effect,
    Match,
    Minicon,
    Perk,
    Player,
    Settings,
    Target,
    Trigger,
    Type,
    parse_log,
    parse_match,
    play,
    rebuild,
)
from minicon_sim.analysis import play_logged, play_many
from minicon_sim.model.minicons import ARCADIA_EFFECTS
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
        return f"{trigger} {rng.choice(ARCADIA_EFFECTS)} {rng.below(9)} {targets}"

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


@given(matches(own_game=True))
def test_the_kernel_equals_the_readable_engine_in_own_games(match):
    assert play_many([match]) == [play(match).outcome]


def own_games(count):
    """Return matches that use every rule of own games, some with lineups about the 32 slots."""
    rng, types = Rng(2), ["steel", "moss", 'gh"öst']

    def perk(depth):
        trigger, times = rng.choice(list(Trigger)), rng.choice([None, None, 1, 2, 10**20])
        effect = rng.choice([each for each in Effect if depth or each is not Effect.SUMMON])
        if effect is Effect.SUMMON:
            return summon(trigger, made(depth - 1, 3), times)
        targets = [rng.choice([0, 0, 1, -1, 2, -2, *Target]) for _ in range(rng.integer(1, 2))]
        return Perk(trigger, effect, rng.below(7), targets, times=times)

    def made(depth, most_perks):
        perks = [perk(depth) for _ in range(rng.integer(0, most_perks))]
        return Minicon("M", rng.choice(types), rng.integer(1, 20), rng.integer(1, 8), perks)

    pool = [made(2, rng.choice([2, 4, 8])) for _ in range(600)]
    charts = [{a: {b: f"{rng.below(5)}/2" for b in types} for a in types} for _ in range(3)]
    games = [Settings(round_limit=6, types=chart) for chart in charts]

    def player():
        size = rng.choice([31, 32, 33] if rng.below(40) == 0 else [1, 2, 4])
        return Player(rng.sample(pool, size), rng.below(2))

    return [Match(player(), player(), settings=rng.choice(games)) for _ in range(count)]


def test_the_kernel_equals_the_readable_engine_in_own_games_in_bulk():
    given = own_games(600)
    results = list(map(play, given))
    assert play_many(given) == [each.outcome for each in results]
    actions = (event for each in results for event in each.events if isinstance(event, Action))
    reached = Counter((action.effect, action.trigger) for action in actions)
    assert min(reached[effect, trigger] for effect in Effect for trigger in Trigger) > 10
    assert any(len(each.final.attacker) == 32 > len(each.lineups.attacker) for each in results)


@pytest.mark.slow
def test_the_kernel_logs_every_step_of_own_games_alike():
    given = own_games(1500)
    assert [each.log for each in play_logged(given)] == [play(match).log for match in given]


@pytest.mark.slow
def test_a_change_to_any_file_of_a_kernel_is_compiled_anew(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    imports = "from minicon_sim.engines.jit import inlined, kernel_entry\n"
    entry = "from part import part\n@kernel_entry\ndef entry(): return part()\nprint(entry())"
    (tmp_path / "entry.py").write_text(imports + entry)
    for number in (1, 22):
        (tmp_path / "part.py").write_text(f"{imports}part = inlined(lambda: {number})")
        assert int(subprocess.check_output([sys.executable, tmp_path / "entry.py"])) == number
    assert list(tmp_path.rglob("*.nbi"))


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
        con(999, 1, f"start shield {2**57} all"),
        con(9, 1, summon("start", con(2**61, 1))),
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


def test_newcomers_count_towards_the_limit_on_work_in_both_engines():
    idler = con(10**9, 1, "kill heal 1 " + ",".join("0" * 99))
    lineup = [con(10**9, 1, summon("start", idler, times=4))]
    # Round n takes 2 + 200 * min(n - 1, 4) steps.
    for fast in (True, False):
        assert play_many([duel(lineup, lineup, rounds=501)], fast=fast)[0].rounds == 501
        with pytest.raises(LimitError, match="400,000 steps"):
            play_many([duel(lineup, lineup, rounds=502)], fast=fast)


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
