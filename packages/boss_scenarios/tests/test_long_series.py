"""Bosses in order, when they have too many plans to compare."""

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st
from profiles import examples

from boss_scenarios import Loadout, Settings, builtin_data, fight_in_order
from boss_scenarios.strategies import loadouts
from gamerules import LimitError

THREE = ["Phantoon", "Draygon", "Ridley"]


def hurried(*arguments, **keywords):
    """Return a series whose exact search runs out of steps at once."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("boss_scenarios.fights.query.MAX_SERIES_STEPS", 0)
        return fight_in_order(*arguments, **keywords)


def check_it_can_be_paid(series, loadout):
    state = loadout.state()
    for each in series.fights:
        assert each.best.start == state
        assert each.left.energy == state.energy - each.best.energy > 0
        assert each.left.supers == state.supers - each.best.ammo["Super"]
        assert each.left.missiles == state.missiles - each.best.ammo["Missile"]
        state = each.left
    assert series.left == state


@pytest.mark.slow
def test_ten_times_the_health_and_ammo_gets_plans_that_work():
    bosses = [attrs.evolve(boss, hp=10 * boss.hp) for boss in builtin_data().bosses]
    held = Loadout(
        "Varia,Gravity,Morph,ScrewAttack,Charge,Plasma,Spazer",
        missiles=1649,
        supers=156,
        power_bombs=26,
        energy_tanks=140,
    )
    data = builtin_data().with_changes(bosses=bosses)
    series = fight_in_order(THREE, held, settings=Settings(hit_rounding="up"), data=data)
    assert (series.verdict, series.proved_best) == ("win", False)
    check_it_can_be_paid(series, held)


def test_the_answer_says_whether_it_is_proved_best():
    held = Loadout("Varia,Gravity,Morph,Charge", supers=30, energy_tanks=14)
    exact, rough = (ask(["Botwoon 1", "Ridley"], held) for ask in (fight_in_order, hurried))
    assert (exact.to_json()["proved_best"], rough.to_json()["proved_best"]) == (True, False)
    assert "not proved best" in str(rough)
    assert "not proved best" not in str(exact)
    assert rough.left == exact.left


def test_a_loss_is_proved_although_each_boss_alone_is_won():
    held = Loadout("Varia,Gravity,Morph", supers=45, energy_tanks=14)
    assert fight_in_order(["Ridley"], held).verdict == "win"
    assert hurried(["Ridley", "Ridley"], held).verdict == "lose"


def test_what_is_neither_found_nor_ruled_out_is_refused():
    # A requirement on the state makes costs depend on the order, so that no loss can be proved.
    anything = {"resourceAvailable": [{"type": "Missile", "count": 0}]}
    scenario = attrs.evolve(builtin_data().scenario("Regular Ridley"), requires=anything)
    data = builtin_data().with_changes(scenarios=[scenario])
    with pytest.raises(LimitError, match="found or ruled out"):
        hurried(["Ridley", "Ridley"], Loadout("Gravity", supers=45, energy_tanks=14), data=data)


@examples(15)
@given(
    st.permutations(THREE),
    loadouts(items="Morph,Wave,Plasma,ScrewAttack", techs=(), max_power_bombs=5),
    st.integers(6, 14),
    st.booleans(),
)
def test_the_verdict_is_that_of_the_exact_search(order, drawn, tanks, drops):
    items = {*drawn.items, "Varia", "Gravity", "Charge"}
    held = attrs.evolve(drawn, items=items, energy_tanks=tanks, reserve_tanks=0)
    settings = Settings(ammo_drops=drops)
    exact, rough = (ask(order, held, settings=settings) for ask in (fight_in_order, hurried))
    assert rough.verdict == exact.verdict
    if rough.left:
        check_it_can_be_paid(rough, held)
        assert rough.energy >= exact.energy
