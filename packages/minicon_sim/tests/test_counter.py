"""`counter` against a plain loop over every lineup."""

import itertools
import pickle
from collections import Counter

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st
from profiles import examples

from gamerules import GameRulesError, LimitError
from gamerules.requirements import Condition
from minicon_sim import Match, Settings, builtin_roster, play
from minicon_sim.analysis import AtMost, Includes, counter
from minicon_sim.strategies import lineups, rosters

ROSTER = builtin_roster()
AGAINST = ROSTER.lineup("Cinder, Brine, Gravel")
OWNED = ROSTER.lineup("Tusker, Kiln, Flicker, Puddle, Zapling, Static")


def by_hand(candidates, against, side="attacker", top=10, **options):
    rows = []
    for lineup in candidates:
        pair = (lineup, against) if side == "attacker" else (against, lineup)
        result = play(Match(*pair, **options))
        verdict = {side: "win", "draw": "draw"}.get(result.winner, "loss")
        health = sum(figures.health for figures in result.final.of(side))
        row = {"survivors": result.survivors.of(side), "health": health, "verdict": verdict}
        row["score"] = {"win": 100, "draw": 50, "loss": 0}[verdict]
        rows.append({"lineup": [minicon.name for minicon in lineup], **row})
    counts = Counter(row["verdict"] for row in rows)
    rows.sort(key=lambda row: (-row["score"], -row["survivors"], -row["health"]))
    totals = {"wins": counts["win"], "draws": counts["draw"], "losses": counts["loss"]}
    return {"lineups": len(rows), "opponents": 1, **totals, "best": rows[:top]}


@examples(25)
@given(
    rosters(min_size=3, max_size=4),
    lineups(max_size=3),
    st.sampled_from(["attacker", "defender"]),
    st.integers(1, 3),
    st.integers(1, 30),
    st.booleans(),
)
def test_it_equals_a_plain_loop(roster, against, side, size, chunk_size, fast):
    short = Settings(round_limit=8, type_multiplier=2)
    report = counter(
        against,
        roster=roster,
        side=side,
        size=size,
        settings=short,
        chunk_size=chunk_size,
        fast=fast,
    )
    candidates = itertools.permutations(roster, size)
    assert report.to_json() == by_hand(candidates, against, side, settings=short)


def test_owning_just_enough_gives_the_orders_of_one_lineup():
    report = counter(AGAINST, owned=OWNED[:5], size=5, top=120)
    assert report.to_json() == by_hand(itertools.permutations(OWNED[:5]), AGAINST, top=120)
    assert pickle.loads(pickle.dumps(report)) == report


def test_rules_leave_lineups_out():
    rules = ~Includes("tusker") & AtMost(1, "fire") & (Includes("Puddle") | Includes("Static"))
    legal = [
        lineup
        for lineup in itertools.permutations(OWNED[1:], 3)
        if not {OWNED[1], OWNED[2]} <= set(lineup) and {OWNED[3], OWNED[5]} & set(lineup)
    ]
    assert counter(AGAINST, owned=OWNED, rules=rules).to_json() == by_hand(legal, AGAINST)


def test_a_rule_is_judged_once_for_each_combination_and_progress_reaches_its_total():
    judged, progress = [], []

    @attrs.frozen
    class Sturdy(Condition):
        def holds(self, lineup):
            judged.append(lineup)
            return sum(minicon.health for minicon in lineup) > 1550

    counter(
        AGAINST, owned=OWNED, rules=Sturdy(), chunk_size=4, progress=lambda *n: progress.append(n)
    )
    assert judged == list(itertools.combinations(OWNED, 3))
    assert progress == sorted(progress) and progress[-1] == (120, 120)


def test_rules_that_nothing_meets_are_an_answer():
    report = counter(AGAINST, rules=Includes("Kiln") & AtMost(0, "fire"))
    assert (report.lineups, str(report)) == (0, "No lineup meets the rules.")


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"rules": ~Includes("Kilm")}, GameRulesError, 'did you mean "Kiln"'),
        (
            {"owned": "Kiln, kiln, Pipit"},
            GameRulesError,
            "needs 3 different minicons, but there are 2",
        ),
        ({"size": 12}, LimitError, "limit of 10,000,000,000 matches"),
        ({"top": 0}, GameRulesError, "top must be at least 1"),
        ({"chunk_size": 0}, GameRulesError, "chunk_size must be at least 1"),
        ({"side": "both"}, GameRulesError, "unknown side"),
    ],
)
def test_refusals(options, error, message):
    with pytest.raises(error, match=message):
        counter(AGAINST, **options)
