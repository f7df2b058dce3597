"""What a player's proficiency, her suits and her reserves do to a fight."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boss_scenarios import (
    Loadout,
    Settings,
    Skill,
    best_plan,
    builtin_data,
    can_win,
    evaluate,
    fight,
)
from boss_scenarios.analysis import minimum, risk, sweep
from boss_scenarios.strategies import fight_settings, loadouts

BOSSES = sorted({scenario.boss for scenario in builtin_data().scenarios})
SUITED = "Varia,Gravity,Morph"
NOVICE = Skill(proficiency=0)


def test_at_0_she_wastes_ammo_fires_slowly_and_is_hit_more():
    plan = best_plan("Ridley", Loadout(SUITED, supers=50, energy_tanks=14), skill=NOVICE)
    # An expert takes 30 Supers, 2,400 frames and 409 1/3 energy.
    assert (plan.attacks, plan.ammo["Super"], plan.frames, plan.energy) == (38, 38, 5000, 1066)
    assert all(h.avoided or h.hits == plan.frames / h.frequency_frames for h in plan.harms)
    assert "proficiency 0: aims 80% of attacks" in plan.explain()
    assert not can_win("Ridley", Loadout(SUITED, supers=37, energy_tanks=14), skill=NOVICE)


@given(st.sampled_from(BOSSES), loadouts(), fight_settings())
def test_at_1_a_fight_is_as_without_a_skill(boss, loadout, settings):
    plain = best_plan(boss, loadout, settings=settings)
    assert best_plan(boss, loadout, settings=settings, skill=Skill(proficiency=1)) == plain


@given(st.sampled_from(BOSSES), loadouts(), fight_settings(), st.integers(0, 19), st.integers(1, 9))
def test_more_skill_never_costs_more(boss, loadout, settings, twentieths, more):
    worse, better = (
        fight(boss, loadout, settings=settings, skill=Skill(proficiency=Fraction(n, 20)))
        for n in (twentieths, min(20, twentieths + more))
    )
    assert not worse.best or better.best.energy <= worse.best.energy
    affordable = {(each.scenario, each.weapon) for each in better.options if each.affordable}
    assert all((o.scenario, o.weapon) in affordable for o in worse.options if o.affordable)


def test_one_proficiency_covers_every_phase_of_its_boss_and_no_other_boss():
    skill, held = Skill(proficiency={"botwoon": 0.5}), Loadout("all", supers=50, energy_tanks=14)
    rated = [boss for boss in BOSSES if best_plan(boss, held, skill=skill).proficiency < 1]
    assert rated == ["Botwoon 1", "Botwoon 2", "Reverse Botwoon 1", "Reverse Botwoon 2"]


def test_ridley_kill_costs_about_380_at_proficiency_three_tenths():
    held = Loadout("Varia,Morph", supers=35, energy_tanks=4)
    cost = evaluate({"ridleyKill": {}}, held, skill=Skill(proficiency=0.3)).cost
    assert (cost.supers, cost.energy) == (35, pytest.approx(380, abs=5))


def test_it_reaches_minimum_and_sweep():
    least = minimum("Ridley", Loadout(SUITED), max_missiles=0, max_power_bombs=0, skill=NOVICE)
    assert [str(each) for each in least.sets] == ["10 ETank, 38 Super"]
    (row,) = sweep("Ridley", Loadout(SUITED), supers=[38], skill=NOVICE).rows
    assert (row.energy, row.tanks_needed) == (1066, 10)


@pytest.mark.parametrize(("boss", "ammo"), [("Ridley", "supers"), ("Draygon", "missiles")])
def test_risk_agrees_with_the_formulas_at_low_proficiency(boss, ammo):
    held = Loadout(SUITED, energy_tanks=14, **{ammo: 200})
    odds = risk(boss, held, skill=NOVICE, seed=1, trials=500)
    damage = float(sum(harm.damage for harm in odds.plan.harms))
    assert odds.means["attacks"].estimate == pytest.approx(odds.plan.attacks, rel=0.03)
    assert odds.means["damage"].estimate == pytest.approx(damage, rel=0.08)
    assert odds.means["healed"].estimate == pytest.approx(float(odds.plan.healed), rel=0.12)


def test_progressive_suits_halve_damage_one_by_one():
    def hit(items, suits):
        held = Loadout(items, missiles=40, energy_tanks=9)
        return best_plan("Botwoon 1", held, settings=Settings(suits=suits)).harms[-1].damage_per_hit

    suits = ["", "Varia", "Gravity", "Varia,Gravity"]
    assert [hit(items, "vanilla") for items in suits] == [96, 48, 24, 24]
    assert [hit(items, "progressive") for items in suits] == [96, 48, 48, 24]


def test_reserves_count_only_up_to_regular_capacity_without_the_tech():
    counts = {"supers": 30, "energy_tanks": 1, "reserve_tanks": 4}
    capped = fight("Ridley", Loadout(SUITED, **counts))
    assert capped.verdict == "lose"
    assert "only 199 of her 400 reserve energy counts" in str(capped)
    assert can_win("Ridley", Loadout(SUITED, techs="canManageReserves", **counts))
    assert can_win("Ridley", Loadout(SUITED, **counts), skill=Skill(techs="canManageReserves"))


@pytest.mark.parametrize("techs", ["", "canManageReserves"])
@pytest.mark.parametrize("reserves", range(5))
def test_the_tanks_needed_are_the_fewest_that_win(techs, reserves):
    held = Loadout(SUITED, techs=techs, supers=30, reserve_tanks=reserves)
    rows = sweep("Ridley", held, energy_tanks=range(6)).rows
    fewest = next(row.counts["energy_tanks"] for row in rows if row.verdict == "win")
    assert {row.tanks_needed for row in rows} == {fewest}


@pytest.mark.parametrize("command", ["fight", "minimum", "risk", "sweep"])
@pytest.mark.parametrize(
    ("boss", "name"), [("Crocomire", "Crocomire"), ("Mother Brain 1", '"Mother Brain"')]
)
def test_a_boss_without_a_scenario_points_to_defeat(cli, command, boss, name):
    small = ["--max-supers", 0, "--max-power-bombs", 0] * (command == "minimum")
    status, out, _ = cli(command, boss, "--items", "Charge", "--missiles", 230, *small)
    assert status == 0
    assert f"boss-scenarios defeat {name} --data DIR" in out


def test_crocomire_is_said_to_die_by_a_strat():
    answer = fight("Crocomire", Loadout("all", missiles=230))
    assert answer.dies_by_strat
    assert "dies by a strat of its room" in answer.headline
    assert "No weapon" not in str(answer)


@pytest.mark.parametrize(
    ("command", "option"), [("sweep", "--csv"), ("sweep", "--chart"), ("risk", "--chart")]
)
def test_an_output_is_refused_before_the_work(cli, tmp_path, command, option):
    # The work would fail on the name of the boss.
    status, _, err = cli(command, "Nobody", option, tmp_path / "missing" / "out.svg")
    assert status == 2
    assert "out.svg" in err


def test_an_output_never_replaces_an_input(cli, tmp_path):
    (path := tmp_path / "loadout.json").write_text('{"supers": 30}')
    assert cli("sweep", "Ridley", "--loadout", path, "--csv", path)[0] == 2
    assert path.read_text() == '{"supers": 30}'
