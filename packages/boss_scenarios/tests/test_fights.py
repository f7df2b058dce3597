"""Verdicts, mixed-weapon plans, part-spent states and bosses in order."""

import json
import pickle

import pytest

from boss_scenarios import (
    DamageWindow,
    Enemy,
    IncomingDamage,
    Loadout,
    Scenario,
    Settings,
    State,
    Weapon,
    best_plan,
    builtin_data,
    can_win,
    fight,
    fight_in_order,
)
from gamerules import DocumentError, GameRulesError, LimitError, UnknownNameError

SUITED = "Varia,Gravity,Morph"


def loadout(items, missiles, supers, tanks, **more):
    return Loadout(items, missiles=missiles, supers=supers, energy_tanks=tanks, **more)


MIXED = {
    "M1": ("Ridley", loadout(SUITED, 60, 20, 6), {"Missile": 60, "Super": 20}, "4000", 683),
    "M3": (
        "Ridley",
        loadout(f"{SUITED},Charge,Wave", 30, 20, 14),
        {"Missile": 30, "Super": 20, "Charge+Wave": 20},
        "7600",
        1297,
    ),
    "M4": (
        "Ridley",
        loadout(f"{SUITED},Charge,Ice,Wave,Plasma", 30, 10, 14),
        {"Missile": 3, "Super": 10, "Charge+Ice+Wave+Plasma": 13},
        "4040",
        690,
    ),
    "M5": ("Botwoon 1", loadout("", 20, 6, 3), {"Missile": 20, "Super": 6}, "300000/167", 144),
    "M6": ("Botwoon 2", loadout("Charge", 20, 6, 0), {"Charge": 63}, "1890000/167", 0),
}


@pytest.mark.parametrize("example", MIXED)
def test_mixed_examples(example):
    boss, held, weapons, frames, energy = MIXED[example]
    plan = best_plan(boss, held)
    assert (plan.weapons, str(plan.frames), plan.energy) == (weapons, frames, energy)
    assert plan.ammo == {name: n for name, n in weapons.items() if not name.startswith("Charge")}
    assert can_win(boss, held)
    assert fight(boss, held).best == plan


def test_one_missile_short_loses():  # M2
    short = loadout(SUITED, 59, 20, 6)
    result = fight("Ridley", short)
    assert (result.verdict, result.best, result.left, result.ammo_only) == (
        "lose",
        None,
        None,
        None,
    )
    assert best_plan("Ridley", short) is None
    assert not can_win("Ridley", short)
    assert str(result).startswith("Ridley: lose, since no plan is affordable.")


def test_drops_are_credited_over_the_whole_mixed_fight():  # M7
    plan = best_plan("Draygon", loadout("Gravity", 30, 10, 5), settings=Settings(ammo_drops=True))
    assert (plan.weapons, str(plan.frames)) == ({"Missile": 30, "Super": 10}, "5000000/1111")
    assert (plan.energy, plan.ammo) == (363, {"Missile": 23, "Super": 10})
    assert not plan.harms[1].avoided


def test_a_boss_without_a_scenario_costs_ammo_and_unknown_energy():
    result = fight("Kraid", Loadout(missiles=10))
    assert (result.verdict, result.best, result.ammo_only) == ("unmodelled", None, {"Missile": 10})
    assert "the energy cost is unknown. Killing it takes 10 Missile" in str(result)
    assert not can_win("Kraid", Loadout(missiles=10))


def test_an_unmodelled_boss_may_be_out_of_reach():
    result = fight("Kraid", Loadout(missiles=9))
    assert (result.verdict, result.ammo_only, result.left) == ("unmodelled", None, None)
    assert "No weapon and ammo held can kill it" in str(result)


def test_what_each_scenario_lacks_is_named():
    result = fight("Draygon", Loadout("Charge,Morph", techs=["canSuitlessMaridia"]))
    assert (result.verdict, result.options) == ("unmodelled", ())
    assert [(each.scenario, each.lacking) for each in result.lacking] == [
        ("GravityDraygon", ("Gravity",)),
        ("SuitlessDraygon", ("Super or Missile",)),
    ]
    assert "GravityDraygon needs Gravity." in str(result)
    bare = str(fight("Draygon", Loadout()))
    assert "SuitlessDraygon needs canSuitlessMaridia and Morph and (Super or Missile)." in bare


def test_a_fight_starts_from_the_state_given():
    held = loadout(SUITED, 60, 30, 6)
    assert best_plan("Ridley", held).weapons == {"Super": 30}
    spent = held.state(supers=20, energy=684)
    assert best_plan("Ridley", held, state=spent).left == State(energy=1)
    assert not can_win("Ridley", held, state=held.state(supers=20, energy=683))


def test_reserves_pay_once_regular_energy_is_down_to_1():
    plan = best_plan("Ridley", loadout(SUITED, 0, 30, 3, reserve_tanks=1))
    assert plan.left == State(energy=1, reserve_energy=88)


def test_a_state_must_fit_its_loadout():
    with pytest.raises(GameRulesError, match="supers is 3, but the loadout holds only 0"):
        fight("Ridley", Loadout(), state=State(energy=99, supers=3))


def test_an_early_fight_gives_up_its_best_plan_for_a_later_one():
    held = loadout(f"{SUITED},Charge", 0, 30, 14)
    assert best_plan("Botwoon 1", held).ammo == {"Super": 13}
    series = fight_in_order(["Botwoon 1", "Ridley"], held)
    assert series.verdict == "win"
    assert [each.best.weapons for each in series.fights] == [{"Charge": 63}, {"Super": 30}]
    assert series.energy == sum(each.best.energy for each in series.fights)
    assert series.left == held.state(energy=1499 - series.energy, supers=0)


@pytest.mark.parametrize(("missiles", "verdict"), [(76, "win"), (75, "lose")])
def test_botwoon_is_two_fights(missiles, verdict):
    series = fight_in_order(["Botwoon 1", "Botwoon 2"], loadout("", missiles, 0, 3))
    assert (series.verdict, [each.verdict for each in series.fights]) == (verdict, ["win", verdict])
    assert str(series).startswith(f"All in order: {verdict}")


def test_an_unmodelled_fight_makes_the_series_unmodelled():
    series = fight_in_order(["Kraid", "Botwoon 1"], loadout("", 48, 0, 3))
    assert (series.verdict, series.energy, series.ammo) == ("unmodelled", 187, {"Missile": 48})
    assert fight_in_order(["Kraid", "Botwoon 1"], loadout("", 47, 0, 3)).verdict == "lose"


def test_ammo_is_shared_among_many_bosses():
    bosses = ["Kraid", "Phantoon", "Draygon", "Ridley", "Mother Brain 1", "Mother Brain 2"]
    held = loadout(f"{SUITED},Charge,Ice,Wave,Spazer,ScrewAttack", 230, 50, 14, power_bombs=50)
    series = fight_in_order(bosses, held)
    assert series.verdict == "unmodelled"
    assert series.energy == fight_in_order(bosses[::-1], held).energy
    assert series.energy > sum(plan.energy for boss in bosses if (plan := best_plan(boss, held)))


def test_results_pickle_and_turn_into_plain_json():
    held = loadout("Gravity", 100, 10, 9)
    for result in (fight("Draygon", held), fight_in_order(["Botwoon 1", "Kraid"], held)):
        copy = pickle.loads(pickle.dumps(result))
        assert (copy, hash(copy)) == (result, hash(result))
        assert json.loads(json.dumps(result.to_json())) == result.to_json()
    data = pickle.loads(pickle.dumps(builtin_data()))
    assert fight("Draygon", held, data=data) == fight("Draygon", held)


def test_names_match_in_any_case_and_get_suggestions():
    typed = Loadout(
        ["varia ", "GRAVITY", "morph", "Power Beam", "Super"], supers=30, energy_tanks=4
    )
    assert best_plan(" ridley", typed).energy == 410
    with pytest.raises(UnknownNameError, match='did you mean "Ridley"'):
        fight("Ridly", typed)
    with pytest.raises(UnknownNameError, match='did you mean "Varia"'):
        fight("Ridley", Loadout(["Vaira"]))
    with pytest.raises(UnknownNameError, match=r"canWalljump.*--data"):
        fight("Ridley", Loadout(techs=["canWalljump"]))
    with pytest.raises(GameRulesError, match="give a number of missiles"):
        fight("Ridley", Loadout(["Missile"]))


def test_a_scenario_of_ones_own_is_checked():
    hit = IncomingDamage("Spit", attack="spit", frequency_frames=100)
    data = builtin_data().with_changes(
        scenarios=[Scenario("A", boss="Krade"), Scenario("B", boss="Kraid", incoming_damage=[hit])]
    )
    with pytest.raises(DocumentError, match=r'(?s)did you mean "Kraid".*unknown attack "spit"'):
        fight("Kraid", Loadout(), data=data)


def own(*, hp, weapons=(), **scenario):
    return builtin_data().with_changes(
        weapons=weapons,
        bosses=[Enemy("Own", hp=hp, attacks={"hit": 1})],
        scenarios=[Scenario("Own", boss="Own", **scenario)],
    )


def test_too_many_variants_are_refused():
    price = {"ammo": {"type": "Missile", "count": 1}}
    data = own(hp=1, damage_windows=[DamageWindow(str(n), 1, requires=price) for n in range(60)])
    with pytest.raises(LimitError, match="more variants than the limit of 1,000"):
        fight("Own", Loadout(missiles=100), data=data)


def test_a_plan_that_takes_too_much_work_is_refused():
    # Equally fast weapons whose ammo can never quite be made to add up.
    weapons = [
        Weapon(kind, damage=frames, cooldown_frames=frames, ammo=kind)
        for kind, frames in [("Missile", 900_000), ("Super", 900_001), ("PowerBomb", 900_002)]
    ]
    data = own(
        hp=999_400_000,
        weapons=weapons,
        explicit_weapons=[weapon.name for weapon in weapons],
        damage_windows=[DamageWindow("Base", 100)],
        incoming_damage=[IncomingDamage("Hit", attack="hit", frequency_frames=20_000)],
    )
    held = Loadout(missiles=10**5, supers=10**5, power_bombs=10**5, energy_tanks=1000)
    with pytest.raises(LimitError, match="more work than the limit of 400,000 steps"):
        best_plan("Own", held, data=data)


def test_a_fight_of_endless_attacks_is_refused():
    with pytest.raises(LimitError, match="more attacks than the limit"):
        fight("Ridley", Loadout(), settings=Settings(accuracy="1e-25"))


def test_a_long_series_with_ammo_drops_keeps_within_the_limit_on_work():
    bosses = ["Botwoon 1", "Botwoon 2", "Phantoon", "Draygon", "Ridley", "Mother Brain 2"]
    items = f"{SUITED},Charge,Ice,Wave,Spazer,ScrewAttack"
    held = loadout(items, 230, 50, 14, power_bombs=50, techs="canSpecialBeamAttack")
    series = fight_in_order(bosses, held, settings=Settings(ammo_drops=True))
    assert (series.verdict, series.ammo["Super"]) == ("win", 50)


def test_too_many_bosses_in_order_are_refused():
    with pytest.raises(LimitError, match="limit of 20 bosses"):
        fight_in_order(["Kraid"] * 21, Loadout())
