"""`tune` meets its goals with few edits, as whole matrices confirm, and names those it misses."""

import json
import pickle
from pathlib import Path

import attrs
import numpy as np
import pytest
from minicon_builders import con, minicon
from minicon_games import CHICK, EVEN, FARM, GIANT, RUNT, SCALES, SKEWED, exact_scores, exact_shares

from gamerules import GameRulesError
from minicon_sim import Perk, Roster, load_roster, save_roster
from minicon_sim.analysis import Includes, Lever, balance, tune

PATIENT = {"seed": 1, "seconds": 10**6}
QUICK = PATIENT | {"band": 3, "size": 2}
BAND_ALONE = {"max_share": 100, "max_draws": 100}


def statuses(patch):
    return {goal.name: goal.status for goal in patch.goals}


@pytest.mark.parametrize(
    ("size", "goals"), [(2, BAND_ALONE), pytest.param(3, {}, marks=pytest.mark.slow)]
)
def test_a_band_of_3_takes_few_edits_and_none_can_be_spared(size, goals):
    patch = tune(SKEWED, band=3, size=size, levers=[Lever("health", step=5)], **goals, **PATIENT)
    assert statuses(patch)["band"] == statuses(patch)["max_share"] == "met"
    assert patch.finished and patch.outside == ()
    scores = exact_scores(patch.roster, size)[0]
    assert [each.score.low for each in patch.comparison.after.minicons] == pytest.approx(scores)
    assert np.abs(scores - 50).max() <= 3
    changes = {edit.minicon: edit.after - edit.before for edit in patch.edits}
    assert changes[GIANT] < 0 < changes[RUNT]
    assert len(changes) <= 6 and all(change % 5 == 0 for change in changes.values())
    for name in changes:
        undone = Roster(SKEWED[name] if each.name == name else each for each in patch.roster)
        assert np.abs(exact_scores(undone, size)[0] - 50).max() > 3
    assert patch.strongest_before.score > patch.strongest_after.score > 50
    assert SKEWED[GIANT] in patch.strongest_before.lineup


@pytest.mark.slow
def test_two_faults_take_two_edits():
    even = tune(EVEN, band=2, size=2, levers=["health", "attack"], **BAND_ALONE, **PATIENT).roster
    skewed = Roster(attrs.evolve(m, health=int(m.health * SCALES.get(m.name, 1))) for m in even)
    patch = tune(skewed, band=3, size=2, **BAND_ALONE, **PATIENT)
    assert patch.balanced and [edit.minicon for edit in patch.edits] == [GIANT, RUNT]


def test_a_sample_of_a_game_is_checked_on_other_matches():
    patch = tune(SKEWED, band=10, size=3, matches=10_000, levels=(1, 2), **PATIENT)
    after = patch.comparison.after
    assert patch.outside == () and (after.matches, after.levels) == (40_000, (1, 2))
    assert after.seed != patch.seed
    assert after == balance(patch.roster, size=3, levels=(1, 2), matches=40_000, seed=after.seed)


@pytest.mark.slow
def test_goals_for_best_play_and_draws_hold_on_the_whole_matrix():
    goals = {"band": 4, "max_share": 45, "min_worth": 9, "max_draws": 55}
    patch = tune(SKEWED, size=2, levers=["health", "attack"], **goals, **PATIENT)
    assert statuses(patch) == dict.fromkeys(goals, "met")
    for roster, play, is_good in (
        (SKEWED, patch.best_play_before, False),
        (patch.roster, patch.best_play_after, True),
    ):
        (scores, draws), (_, most) = exact_scores(roster, 2), exact_shares(roster, 2)
        assert [play.shares[each.name].most for each in roster] == pytest.approx(most, abs=1e-3)
        assert (np.abs(scores - 50).max() <= 4) == (most.max() <= 0.45) == is_good
    assert draws <= 55 and np.count_nonzero(most > 1e-4) >= 9
    assert pickle.loads(pickle.dumps(patch)) == patch


def test_even_scores_alone_are_never_called_balanced():
    patch = tune(EVEN, **QUICK | {"band": 20}, max_share=21, keep=[each.name for each in EVEN])
    assert patch.outside == () and not patch.balanced
    assert statuses(patch) == {"band": "met", "max_share": "missed", "max_draws": "met"}
    assert "Not shown to be balanced" in str(patch) and "above 21%" in str(patch)


def test_by_default_the_largest_share_may_not_rise():
    patch = tune(FARM, band=5, levers=["health", "attack", "perks"], **PATIENT)
    assert patch.edits and patch.goals[1].wanted == "No share of best play above 56.2%"
    assert exact_shares(patch.roster, 2)[1].max() <= exact_shares(FARM, 2)[1].max() + 1e-3


def test_by_default_no_minicon_may_rule_best_play_and_draws_are_held():
    patch = tune(EVEN, **QUICK | {"band": 8})
    assert patch.balanced and exact_shares(EVEN, 2)[1].max() == pytest.approx(1)
    assert exact_shares(patch.roster, 2)[1].max() <= 0.6
    assert exact_scores(patch.roster, 2)[1] <= exact_scores(EVEN, 2)[1] + 1


def test_draws_that_rise_miss_their_default_goal():
    patch = tune(SKEWED, **QUICK)
    old, new = (exact_scores(roster, 2)[1] for roster in (SKEWED, patch.roster))
    assert patch.outside == () and not patch.balanced
    goal = "max_draws", f"At most {old + 1:.1f}% draws", f"{new:.1f}%", "missed"
    assert attrs.astuple(patch.goals[-1]) == goal


@pytest.mark.slow
def test_the_shipped_game_meets_the_goals_that_the_manual_gives():
    orchard = load_roster(Path(__file__).parents[3] / "examples" / "orchard-tuned.csv")
    patch = tune(orchard, band=3, max_share=50, min_worth=12, max_draws=15, **PATIENT)
    assert patch.balanced and patch.edits == ()


def test_with_no_time_best_play_is_undecided():
    patch = tune(EVEN, **QUICK | {"band": 20, "seconds": 0}, min_worth=1)
    assert statuses(patch) == {"band": "met", "max_draws": "met"} | dict.fromkeys(
        ["max_share", "min_worth"], "undecided"
    )
    assert not patch.balanced and not patch.finished and "are estimates" in str(patch)


def test_a_score_whose_interval_reaches_past_the_band_is_undecided():
    twins = Roster(con(100, 60, name=name) for name in "AB")
    patch = tune(twins, size=1, band=0.1, matches=3, **PATIENT)
    assert patch.outside == () and statuses(patch)["band"] == "undecided"


def test_a_roster_within_the_given_goals_is_left_as_it_is_but_judged_by_all():
    patch = tune(EVEN, **QUICK | {"band": (30, 70)})
    assert (patch.edits, patch.roster) == ((), EVEN)
    assert exact_shares(EVEN, 2)[1].max() == pytest.approx(1)
    assert not patch.balanced and statuses(patch)["max_share"] == "missed"


def test_a_minicon_in_every_lineup_or_in_none_spoils_no_goal():
    rules = Includes(GIANT) & ~Includes(RUNT)
    patch = tune(EVEN, rules=rules, **QUICK | {"band": 20, "size": 3})
    # Eight minicons share two slots, so an even share is 25%.
    assert patch.goals[1].wanted == "No share of best play above 62.5%, unless forced"
    assert GIANT not in patch.goals[1].found
    assert f"In no lineup, and so without a score: {RUNT}." in str(patch)


def test_limits_hold_and_a_miss_is_named():
    levers = [Lever("health", max_change=2), Lever("attack", least=148, most=171)]
    patch = tune(SKEWED, levers=levers, keep=RUNT, **QUICK)
    assert RUNT in patch.outside and "Still outside 47 to 53" in str(patch)
    assert statuses(patch)["band"] == "missed" and patch.roster[RUNT] == SKEWED[RUNT]
    for old, new in zip(SKEWED, patch.roster, strict=True):
        assert abs(new.health - old.health) <= 0.02 * old.health
        assert min(old.attack, 148) <= new.attack <= max(old.attack, 171)
    assert "attack" in {edit.stat for edit in patch.edits}


def test_a_minicon_that_a_small_change_does_not_move_is_still_tuned():
    roster = Roster([*(con(100, 60, name=name) for name in "ABC"), con(150, 60, name="Wall")])
    patch = tune(roster, size=1, band=5, matches=2_000, **BAND_ALONE, **PATIENT)
    assert patch.balanced and [edit.minicon for edit in patch.edits] == ["Wall"]
    assert 100 < patch.roster["Wall"].health <= 120


def test_an_own_game_is_tuned_within_its_budget_on_any_chunks():
    patch = tune(FARM, band=5, levers=["health", "attack", "perks"], **PATIENT)
    assert patch.balanced and patch.roster.game == FARM.game
    assert np.abs(exact_scores(FARM, 2)[0] - 50).max() > 5
    assert np.abs(exact_scores(patch.roster, 2)[0] - 50).max() <= 5
    assert patch == tune(
        FARM, band=5, levers=["health", "attack", "perks"], chunk_size=999, **PATIENT
    )


def test_perks_include_the_numbers_of_what_only_one_minicon_summons():
    def hen(name, chick, health):
        summon = Perk("dead", "summon", minicon=attrs.evolve(CHICK, name=chick, health=health))
        return attrs.evolve(FARM["Hen"], name=name, perks=[summon])

    def edits(mighty):
        hens = [*(hen(name, "Chick", 20) for name in "ABC"), hen("Hen", mighty, 35)]
        roster = Roster(hens, attrs.evolve(FARM.game, budget=None))
        return tune(roster, size=1, band=5, levers="perks", **BAND_ALONE, **PATIENT).edits

    [edit] = edits("Poult")
    assert (edit.minicon, edit.stat, edit.before) == ("Hen", "Poult's health", 35)
    assert "Hen" not in [edit.minicon for edit in edits("Chick")]


def test_a_minicon_that_is_also_summoned_stays_one_and_no_patch_is_a_stalemate():
    chick = con(20, 14, name="Chick")
    hen = attrs.evolve(con(50, 22, name="Hen"), perks=[Perk("dead", "summon", minicon=chick)])
    others = con(70, 30, name="Saw"), con(55, 20, name="Owl"), con(60, 17, name="Pot")
    roster = Roster([hen, chick, *others])
    levers = [Lever(each, max_change=200) for each in ("health", "attack")]
    patch = tune(roster, levers=levers, **QUICK | {"band": 4})
    assert patch.roster["Hen"].perks[0].minicon == patch.roster["Chick"] != chick
    assert not any("Chick" in edit.stat for edit in patch.edits)
    scores, draws = exact_scores(patch.roster, 2)
    assert [each.score.low for each in patch.comparison.after.minicons] == pytest.approx(scores)
    assert draws <= (exact_scores(roster, 2)[1] + 100) / 2


def test_a_lever_with_no_room_is_refused():
    with pytest.raises(GameRulesError, match="health cannot be from 900 to 800"):
        Lever("health", least=900, most=800)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"band": (51, 55)}, "from below 50"),
        ({"levers": []}, "at least one stat"),
        ({"levers": ["helth"]}, 'did you mean "health"'),
        ({"keep": "Nobody"}, "unknown minicon"),
        ({"max_share": 0.4}, "always at least 25.0%"),
        ({"min_worth": 21}, "21 of 20"),
        ({"size": 20}, "nothing to tune"),
        ({"max_draws": 101}, "at most 100"),
    ],
)
def test_a_bad_request_is_refused(given, message):
    with pytest.raises(GameRulesError, match=message):
        tune(**given)


def test_a_spreadsheet_with_notes_is_never_written_over(tmp_path):
    save_roster(FARM, path := tmp_path / "farm.csv")
    path.write_bytes(typed := path.read_bytes().replace(b"\r\n", b",Notes\r\n", 1))
    run = minicon("tune", "--roster", path, "-o", path)
    assert (run.returncode, path.read_bytes()) == (2, typed) and "farm.csv" in run.stderr


def test_the_command_writes_the_roster_that_it_describes(tmp_path):
    save_roster(FARM, path := tmp_path / "roster.json")
    flags = "--band 44-56 --stats health,attack --step health=2 --max-change 30% --max-share 90%"
    flags += " --min-worth 3 --max-draws 60 --matches 4000 --seed 1 --seconds 1000000 --json"
    run = minicon("tune", "--roster", path, *flags.split(), "-o", path)
    levers = [Lever("health", step=2, max_change=30), Lever("attack", max_change=30)]
    goals = {"band": 6, "max_share": 90, "min_worth": 3, "max_draws": 60}
    patch = tune(FARM, levers=levers, matches=4000, **goals, **PATIENT)
    assert json.loads(run.stdout) == patch.to_json()
    assert load_roster(path) == patch.roster != FARM
