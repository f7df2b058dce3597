"""`tune` keeps to its levers, and says whether it reached the band."""

import json

import attrs
import pytest
from minicon_builders import con, minicon

from gamerules import GameRulesError
from minicon_sim import Roster, builtin_roster, load_roster, save_roster
from minicon_sim.analysis import Lever, balance, tune

EVEN = Roster(builtin_roster().minicons[:10])
GIANT, RUNT = (minicon.name for minicon in EVEN.minicons[:2])
SCALES = {GIANT: 1.4, RUNT: 0.7}
SKEWED = Roster(attrs.evolve(m, health=int(m.health * SCALES.get(m.name, 1))) for m in EVEN)
QUICK = {"band": 3, "size": 3, "seed": 1, "matches": 10_000}


def test_a_patch_reaches_the_band_and_leaves_the_rest_alone():
    patch = tune(SKEWED, levers=[Lever("health", step=5)], **QUICK | {"band": 5})
    assert patch.outside == ()
    assert patch.comparison.after.seed != patch.seed
    fresh = balance(patch.roster, size=3, seed=99, matches=40_000)
    assert all(45 <= each.score.estimate <= 55 for each in fresh.minicons)
    changes = {edit.minicon: edit.after - edit.before for edit in patch.edits}
    assert changes[GIANT] < 0 < changes[RUNT]
    assert len(changes) < len(SKEWED) and all(change % 5 == 0 for change in changes.values())
    # It stops at the band's edge, short of the even roster.
    assert patch.roster[RUNT].health < EVEN[RUNT].health
    assert patch.strongest_before.score > patch.strongest_after.score > 50
    assert SKEWED[GIANT] in patch.strongest_before.lineup


def test_a_roster_within_the_band_is_left_as_it_is():
    patch = tune(EVEN, **QUICK | {"band": (40, 60)})
    assert (patch.edits, patch.roster) == ((), EVEN)


def test_limits_hold_and_a_miss_is_named():
    levers = [Lever("health", max_change=2), Lever("attack", least=148, most=171), "perks"]
    patch = tune(SKEWED, levers=levers, keep=RUNT, **QUICK | {"matches": 4_000})
    assert RUNT in patch.outside and "Still outside 47 to 53" in str(patch)
    assert patch.roster[RUNT] == SKEWED[RUNT]
    for old, new in zip(SKEWED, patch.roster, strict=True):
        assert abs(new.health - old.health) <= 0.02 * old.health
        assert min(old.attack, 148) <= new.attack <= max(old.attack, 171)
    assert {"health", "attack"} < {edit.stat for edit in patch.edits}


def test_a_minicon_that_a_small_change_does_not_move_is_still_tuned():
    roster = Roster([*(con(100, 60, name=name) for name in "ABC"), con(150, 60, name="Wall")])
    patch = tune(roster, size=1, band=5, seed=1, matches=2_000)
    assert patch.outside == () and patch.roster["Wall"].health <= 120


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
    ],
)
def test_a_bad_request_is_refused(given, message):
    with pytest.raises(GameRulesError, match=message):
        tune(**given)


def test_the_command_writes_the_roster_that_it_describes(tmp_path):
    save_roster(SKEWED, path := tmp_path / "roster.json")
    flags = "--band 46-54 --stats health,attack --step health=10 --max-change 30% --size 3 --seed 1"
    run = minicon("tune", "--roster", path, *flags.split(), "--matches", 4000, "-o", path, "--json")
    levers = [Lever("health", step=10, max_change=30), Lever("attack", max_change=30)]
    patch = tune(SKEWED, band=4, levers=levers, size=3, seed=1, matches=4000)
    assert json.loads(run.stdout) == patch.to_json()
    assert load_roster(path) == patch.roster != SKEWED


@pytest.mark.slow
def test_health_alone_evens_the_original_roster(reference):
    patch = tune(load_roster(reference / "minicon" / "arcadia-roster.json"), seed=1)
    assert patch.outside == ()
    assert 75 < patch.strongest_after.score < patch.strongest_before.score
