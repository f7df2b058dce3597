"""More items, techs, tanks or ammo never lose a fight that was won."""

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st
from profiles import examples

from boss_scenarios import (
    DamageWindow,
    Loadout,
    Scenario,
    Settings,
    best_plan,
    builtin_data,
    can_win,
    fight,
)
from boss_scenarios.analysis import minimum
from boss_scenarios.strategies import datasets, fight_settings, loadouts, states

BOSSES = sorted({scenario.boss for scenario in builtin_data().scenarios})
COUNTS = ("missiles", "supers", "power_bombs", "energy_tanks", "reserve_tanks")


def one_more(loadout, data):
    """Yield the loadout with each thing that can be added to it."""
    for item in sorted({*data.items} - loadout.items):
        yield attrs.evolve(loadout, items={*loadout.items, item})
    for tech in sorted({tech.name for tech in data.techs} - loadout.techs):
        yield attrs.evolve(loadout, techs={*loadout.techs, tech})
    for field in COUNTS:
        yield attrs.evolve(loadout, **{field: getattr(loadout, field) + 1})


def check_more_never_hurts(boss, loadout, settings, data):
    before = best_plan(boss, loadout, settings=settings, data=data)
    for richer in one_more(loadout, data) if before else ():
        after = best_plan(boss, richer, settings=settings, data=data)
        assert after, richer
        assert after.energy <= before.energy, richer


@pytest.mark.parametrize("boss", BOSSES)
@given(loadouts(), fight_settings())
def test_one_more_of_anything_keeps_a_win_and_costs_no_more_energy(boss, loadout, settings):
    check_more_never_hurts(boss, loadout, settings, builtin_data())


@pytest.mark.parametrize("boss", BOSSES)
def test_one_more_of_anything_keeps_the_narrowest_wins(boss):
    held = Loadout("Varia,Gravity,Morph")
    narrowest = minimum(boss, held).sets or minimum(boss, Loadout("Charge")).sets
    assert narrowest
    for capacities in narrowest[:: 1 + len(narrowest) // 8]:
        check_more_never_hurts(boss, capacities.given_to(held), Settings(), builtin_data())


@given(st.sampled_from(BOSSES), loadouts(), fight_settings())
def test_one_more_of_anything_keeps_every_option(boss, loadout, settings):
    def options(held):
        return {(o.scenario, o.weapon): o for o in fight(boss, held, settings=settings).options}

    before = options(loadout)
    for after in map(options, one_more(loadout, builtin_data())):
        assert before.keys() <= after.keys()
        for key, option in before.items():
            if option.affordable:
                assert after[key].affordable
                assert after[key].energy <= option.energy


@examples(20)
@given(datasets(), loadouts(techs=(), max_missiles=20, max_supers=8, max_power_bombs=8), st.data())
def test_it_holds_for_any_boss_at_the_default_rounding(data, loadout, more):
    accuracy = more.draw(fight_settings()).accuracy
    check_more_never_hurts("Boss", loadout, Settings(accuracy=accuracy), data)


@given(st.sampled_from(BOSSES), loadouts(), fight_settings(), st.data())
def test_a_fight_won_part_spent_is_won_full(boss, loadout, settings, more):
    spent = can_win(boss, loadout, settings=settings, state=more.draw(states(loadout)))
    assert can_win(boss, loadout, settings=settings) >= spent


def test_with_ammo_drops_an_item_that_shortens_a_fight_can_lose_it():
    windows = [DamageWindow("Base", 10), DamageWindow("Jump", 90, requires=["HiJump"])]
    scenario = Scenario("Farm", boss="Kraid", damage_windows=windows, particle_frequency_frames=100)
    data = builtin_data().with_changes(scenarios=[scenario])
    options = {"settings": Settings(ammo_drops=True), "data": data}
    assert can_win("Kraid", Loadout(missiles=1), **options)
    assert not can_win("Kraid", Loadout("HiJump", missiles=1), **options)
