"""`balance` under lineup rules and levels, and `compare` across rosters and settings."""

import json

import pytest
from minicon_builders import minicon

from gamerules import GameRulesError
from minicon_sim import Roster, Settings, builtin_roster, charts, save_roster
from minicon_sim.analysis import AtMost, Includes, balance, compare

ROSTER = builtin_roster()
RULES = Includes("Cinder") & ~Includes("Brine") & AtMost(1, "fire")


def test_only_legal_lineups_are_drawn_and_each_as_often():
    report = balance(matches=20_000, seed=1, size=3, rules=RULES)
    counts = {minicon.name: report[minicon.name].appearances for minicon in ROSTER}
    assert counts.pop("Cinder") == 40_000
    free = {each.name for each in ROSTER if each.type != "fire" and each.name != "Brine"}
    for name, count in counts.items():
        assert count == pytest.approx(80_000 / len(free) if name in free else 0, rel=0.05)
    assert [slot.appearances for slot in report["Cinder"].slots] == pytest.approx(
        [13_333] * 3, rel=0.03
    )


def test_one_level_is_the_roster_at_that_level():
    raised = balance(Roster(each.at_level(4) for each in ROSTER), matches=2_000, seed=1)
    assert balance(matches=2_000, seed=1, levels=4).minicons == raised.minicons


def test_levels_are_drawn_for_each_minicon_alike_on_both_engines():
    study = {"matches": 120, "seed": 1, "size": 3, "levels": range(1, 6), "rules": RULES}
    report = balance(**study, chunk_size=7)
    assert report == balance(**study, fast=False)
    matches = [report.sample(each.name) for each in report.minicons if each.appearances]
    fielded = {each for match in matches for each in match.attacker.lineup + match.defender.lineup}
    levels = {
        level
        for each in fielded
        for level in range(1, 6)
        if each == ROSTER[each.name].at_level(level)
    }
    assert levels == {1, 2, 3, 4, 5}


def test_settings_are_compared_on_the_same_pairings():
    strong = Settings(type_multiplier=2)
    found = compare(ROSTER, ROSTER, matches=2_000, seed=1, settings_after=strong)
    assert found.paired
    assert found.after == balance(matches=2_000, seed=1, settings=strong) != found.before


def test_rosters_of_different_lengths_are_matched_by_name():
    before, after = Roster(ROSTER.minicons[:8]), Roster(ROSTER.minicons[10:0:-1])
    found = compare(before, after, matches=2_000, seed=1, rules=~Includes(after.minicons[0].name))
    rows = found.to_json()["changes"]
    assert not found.paired and len(found.changes) == 7
    assert [(bool(row["before"]), bool(row["after"])) for row in rows].count((False, True)) == 3
    for row in rows[1:8]:
        old, new = found.before[row["before"]].score, found.after[row["after"]].score
        assert row["change"]["estimate"] == pytest.approx(new.estimate - old.estimate)
        assert row["change"]["high"] - row["change"]["low"] > old.high - old.low
    assert "removed" in str(found) and len(found.to_csv().splitlines()) == 12
    assert len(charts.chart(found).axes[0].get_yticks()) == 9


def test_a_banned_minicon_is_left_out_of_a_comparison_and_of_charts():
    found = compare(ROSTER, ROSTER, matches=2_000, seed=1, rules=~Includes("Brine"))
    assert "Brine" not in str(found) and "Kiln" in str(found)
    for report in (found, found.after):
        low, high = charts.chart(report).axes[0].get_xlim()
        assert 30 < low < high < 70


@pytest.mark.parametrize(("levels", "message"), [(6, "at most 5"), ((), "must not be empty")])
def test_bad_levels_are_refused(levels, message):
    with pytest.raises(GameRulesError, match=message):
        balance(levels=levels)


def test_the_command_takes_rules_levels_and_changed_settings():
    flags = "--matches 500 --seed 1 --levels 1-2,5 --ban Brine --compare-round-limit 3 --json"
    study = {"matches": 500, "seed": 1, "levels": (1, 2, 5), "rules": ~Includes("Brine")}
    expected = compare(ROSTER, ROSTER, settings_after=Settings(round_limit=3), **study)
    assert json.loads(minicon("balance", *flags.split()).stdout) == expected.to_json()


@pytest.mark.parametrize("line", ["balance --matches 9000000000 --csv", "meta --chart", "tune -o"])
def test_an_output_is_checked_before_the_work(line, tmp_path):
    run = minicon(*line.split(), tmp_path / "nowhere" / "x.png")
    assert (run.returncode, run.stdout) == (2, "")
    assert "its folder does not exist" in run.stderr


def test_a_report_never_replaces_the_roster(tmp_path):
    save_roster(ROSTER, path := tmp_path / "roster.json")
    assert "the command reads it" in minicon("balance", "--roster", path, "--csv", path).stderr
