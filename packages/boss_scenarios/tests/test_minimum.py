import itertools
import json
import operator
import pickle

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st
from profiles import examples

from boss_scenarios import DamageWindow, Loadout, Scenario, Settings, builtin_data, can_win
from boss_scenarios.analysis import Capacities, minimum
from boss_scenarios.strategies import datasets, fight_settings, loadouts
from gamerules import GameRulesError, LimitError, UnknownNameError

SUITS = Loadout("Varia,Gravity,Morph")


def brute_force(boss, loadout, most, step=1, **options):
    """Try every set, and keep the winners that no other winner undercuts."""
    held = (loadout.energy_tanks, loadout.missiles, loadout.supers, loadout.power_bombs)
    axes = [
        [n for n in range(low, high + 1) if n % each == 0]
        for low, high, each in zip(held, most, (1, step, step, step), strict=True)
    ]
    least = []
    for counts in itertools.product(*axes):
        beaten = any(all(map(operator.le, other, counts)) for other in least)
        if not beaten and can_win(boss, Capacities(*counts).given_to(loadout), **options):
            least.append(counts)
    return tuple(Capacities(*counts) for counts in least)


def up_to(tanks, missiles, supers, power_bombs):
    return {
        "max_energy_tanks": tanks,
        "max_missiles": missiles,
        "max_supers": supers,
        "max_power_bombs": power_bombs,
    }


@pytest.mark.parametrize(
    ("boss", "loadout", "most", "step", "settings"),
    [
        ("Ridley", SUITS, (9, 130, 30, 10), 5, Settings()),
        ("Ridley", attrs.evolve(SUITS, supers=24, energy_tanks=4), (7, 24, 30, 4), 1, Settings()),
        ("Botwoon 1", Loadout(), (3, 40, 14, 1), 1, Settings(hit_rounding="up")),
        ("Draygon", Loadout("Gravity"), (4, 70, 23, 0), 1, Settings()),
        ("Draygon", Loadout("Gravity,Charge,Wave"), (6, 70, 25, 5), 5, Settings(accuracy=0.9)),
        ("Phantoon", Loadout("Varia"), (5, 8, 6, 0), 1, Settings(ammo_drops=True)),
        (
            "Reverse Botwoon 1",
            Loadout("Charge,Ice", techs="canSpecialBeamAttack"),
            (6, 18, 6, 5),
            1,
            Settings(),
        ),
    ],
)
def test_real_bosses_agree_with_brute_force(boss, loadout, most, step, settings):
    found = minimum(boss, loadout, packs=step == 5, settings=settings, **up_to(*most))
    assert len(found.sets) > 1
    assert found.sets == brute_force(boss, loadout, most, step, settings=settings)


@examples(20)
@given(
    datasets(max_hp=2500),
    loadouts(techs=(), max_missiles=1, max_supers=0, max_power_bombs=0, max_energy_tanks=0),
    fight_settings(allow_ammo_drops=False),
    st.integers(0, 4),
)
def test_generated_bosses_agree_with_brute_force(data, loadout, settings, power_bombs):
    most, options = (2, 6, 3, power_bombs), {"settings": settings, "data": data}
    found = minimum("Boss", loadout, **options, **up_to(*most))
    assert found.sets == brute_force("Boss", loadout, most, **options)


@pytest.mark.parametrize("lacked", ["Missile", "Super", "PowerBomb", "ETank"])
def test_a_scenario_may_ask_for_the_lack_of_an_expansion(lacked):
    windows = [DamageWindow("Base", 100)]
    scenario = Scenario("Bare", boss="Kraid", requires=[{"not": lacked}], damage_windows=windows)
    data, most = builtin_data().with_changes(scenarios=[scenario]), (1, 12, 4, 2)
    found = minimum("Kraid", Loadout(), data=data, **up_to(*most))
    assert found.verdict == "win"
    assert found.sets == brute_force("Kraid", Loadout(), most, data=data)


def test_ridley_takes_four_tanks_and_thirty_supers():
    found = minimum("ridley", Loadout("varia,GRAVITY,Morph"))
    assert (found.boss, found.verdict) == ("Ridley", "win")
    assert found.sets[0] == Capacities(4, 0, 30, 0)
    assert Capacities(6, 60, 20, 0) in found.sets
    assert pickle.loads(pickle.dumps(found)) == found


def test_reserves_stand_in_for_tanks():
    for techs, tanks in [("canManageReserves", 1), ("", 2)]:
        held = attrs.evolve(SUITS, techs=techs, reserve_tanks=3)
        assert minimum("Ridley", held, packs=True).sets[0].energy_tanks == tanks


def test_what_is_held_is_rounded_up_to_packs_and_may_pass_the_maximum():
    found = minimum("Ridley", attrs.evolve(SUITS, supers=61, energy_tanks=20), packs=True)
    assert found.sets == (Capacities(20, 0, 65, 0),)


def test_a_boss_without_a_scenario_gets_ammo_but_no_win():
    found = minimum("Kraid", Loadout())
    assert (found.verdict, found.sets) == ("unmodelled", ())
    ammo = [(each.missiles, each.supers) for each in found.ammo_only]
    assert ammo == [(0, 4), (1, 3), (4, 2), (7, 1), (10, 0)]
    assert "the tanks needed are unknown" in str(found)


def test_it_says_what_a_scenario_lacks():
    assert "Regular Ridley needs Varia" in str(minimum("Ridley", Loadout(), packs=True))


def test_it_says_when_nothing_in_range_wins():
    found = minimum("Ridley", SUITS, max_energy_tanks=3)
    assert (found.verdict, found.sets, found.ammo_only) == ("lose", (), ())
    assert "even with 3 ETank, 230 Missile" in str(found)


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"max_supers": -1}, GameRulesError, "max_supers must be at least 0"),
        ({"max_energy_tanks": 2.5}, GameRulesError, "whole number"),
        ({"max_missiles": 10**9}, LimitError, "100,000"),
        ({"max_supers": 5000}, LimitError, "200,000"),
    ],
)
def test_bad_ranges_are_refused(options, error, words):
    with pytest.raises(error, match=words):
        minimum("Ridley", SUITS, **options)


def test_an_unknown_boss_gets_a_suggestion():
    with pytest.raises(UnknownNameError, match="Ridley"):
        minimum("Ridly", SUITS)


def test_the_command_prints_the_same_json(cli):
    status, out, _ = cli("minimum", "Ridley", "--items", "Varia,Gravity,Morph", "--packs", "--json")
    assert status == 0
    assert json.loads(out) == minimum("Ridley", SUITS, packs=True).to_json()


def test_the_command_cuts_a_long_list_unless_asked(cli):
    command = ("minimum", "Ridley", "--items", "Varia,Gravity,Morph")
    total = len(minimum("Ridley", SUITS).sets)
    short, full = cli(*command)[1], cli(*command, "--full")[1]
    assert f"--full lists all {total}" in short
    assert len(short.splitlines()) < 50
    assert len(full.split("\n\n")[1].splitlines()) == total + 1
    assert "30 (6 packs)" in cli(*command, "--packs")[1]
