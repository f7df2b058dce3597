import subprocess
import sys
from fractions import Fraction

import pytest
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st
from hypothesis.errors import InvalidArgument
from profiles import examples

from boss_scenarios import (
    DamageWindow,
    Dataset,
    Drops,
    Enemy,
    Loadout,
    Scenario,
    Settings,
    State,
    Weapon,
    builtin_data,
    can_win,
    fight,
)
from boss_scenarios.strategies import (
    bosses,
    datasets,
    drop_tables,
    fight_settings,
    loadouts,
    scenarios,
    states,
    weapons,
)

REACH = settings(max_examples=2000, phases=[Phase.generate])
SHRINK = settings(REACH, phases=[Phase.generate, Phase.shrink])
INGREDIENTS = st.tuples(scenarios(), loadouts(techs=()), fight_settings())


@st.composite
def fights(draw):
    scenario, loadout, player = draw(INGREDIENTS)
    data = Dataset(weapons=builtin_data().weapons, bosses=builtin_data().bosses)
    return fight(
        scenario.boss, loadout, settings=player, data=data.with_changes(scenarios=[scenario])
    )


@given(scenarios(), loadouts(), fight_settings(), st.data())
def test_what_is_drawn_can_be_fought(scenario, loadout, player, more):
    data, state = builtin_data().with_changes(scenarios=[scenario]), more.draw(states(loadout))
    options = {"settings": player, "state": state, "data": data}
    won = fight(scenario.boss, loadout, **options).verdict == "win"
    assert can_win(scenario.boss, loadout, **options) == won


@examples(20)
@given(bosses(name="Mine"), weapons(name="Own"), loadouts(), st.data())
def test_drawn_bosses_and_weapons_join_the_built_in_data(boss, weapon, loadout, more):
    data = builtin_data().with_changes(bosses=[boss], weapons=[weapon])
    scenario = more.draw(scenarios(boss="mine", data=data))
    assert fight("Mine", loadout, data=data.with_changes(scenarios=[scenario])).boss == "Mine"


def test_loadouts_take_their_names_from_real_data(real_data):
    loadout = find(loadouts(data=real_data), lambda each: len(each.techs) > 60, settings=REACH)
    assert loadout.flags
    assert fight("Ridley", loadout, data=real_data).boss == "Ridley"


@examples(20)
@given(
    loadouts(items="Varia,Morph", techs=(), max_missiles=3, max_supers=0, max_energy_tanks=2),
    scenarios(boss="Kraid", max_windows=1, max_incoming=2, allow_costs=False),
    fight_settings(min_accuracy=0.9, allow_ammo_drops=False),
    datasets(max_hp=50, max_weapons=2, max_scenarios=1),
    drop_tables(),
)
def test_arguments_bound_what_is_drawn(loadout, scenario, player, data, drops):
    assert loadout.held <= {"Varia", "Morph", "Missile", "PowerBomb", "ETank", "ReserveTank"}
    assert loadout.missiles <= 3 and loadout.energy_tanks <= 2
    assert (scenario.boss, len(scenario.damage_windows)) == ("Kraid", 1)
    assert len(scenario.incoming_damage) <= 2 and "'ammo'" not in repr(scenario)
    assert player.accuracy >= Fraction(9, 10) and not player.ammo_drops
    assert data.boss("Boss").hp <= 50 and len(data.weapons) <= 2 and len(data.scenarios) == 1
    pickups = (drops.small_energy, drops.big_energy, drops.missile, drops.super, drops.power_bomb)
    assert drops.no_drop + sum(pickups) == 102


@pytest.mark.parametrize(
    "build",
    [
        lambda: loadouts(max_supers=-1),
        lambda: loadouts(max_energy_tanks=10**6),
        lambda: scenarios(max_windows=0),
        lambda: scenarios(data=Dataset()),
        lambda: fight_settings(min_accuracy=0),
        lambda: bosses(max_hp=0),
        lambda: datasets(max_weapons=0),
    ],
)
def test_impossible_arguments_raise(build):
    with pytest.raises(InvalidArgument):
        build()


def test_they_shrink_to_the_plainest_case():
    def plainest(strategy):
        return find(strategy, lambda _: True, settings=SHRINK)

    windows = [DamageWindow("Base", 100)]
    assert plainest(loadouts()) == Loadout()
    assert plainest(fight_settings()) == Settings()
    assert plainest(states(Loadout(supers=5))) == State(energy=99, supers=5)
    assert plainest(drop_tables()) == Drops(no_drop=102)
    assert plainest(scenarios(boss="Kraid")) == Scenario(
        "Scenario", boss="Kraid", damage_windows=windows
    )


def test_a_failure_shrinks_to_what_causes_it():
    found = find(
        loadouts(), lambda each: "Varia" in each.items and each.supers > 6, settings=SHRINK
    )
    assert found == Loadout(["Varia"], supers=7)


RARE = {
    "a mixed plan": lambda f: f.best and len(f.best.weapons) > 1,
    "three weapons in a plan": lambda f: f.best and len(f.best.weapons) > 2,
    "a win that no single weapon gives": lambda f: f.best and not f.options[0].affordable,
    "a price paid up front": lambda f: f.best and f.best.up_front_ammo,
    "an avoided attack": lambda f: f.best and any(harm.avoided for harm in f.best.harms),
    "drops that heal all the damage": lambda f: (
        f.best and f.best.healed > sum(harm.damage for harm in f.best.harms) > 0
    ),
    "drops that pay for ammo": lambda f: (
        f.best and sum(f.best.ammo.values()) < sum(f.best.fired.values())
    ),
    "windows past 100%": lambda f: (
        f.best and len(f.best.windows) > 1 and f.best.window_percent == 100
    ),
    "a win on reserves": lambda f: f.best and f.left.energy == 1,
    "a loss with options": lambda f: f.verdict == "lose" and f.options,
    "a loss with no way to attack": lambda f: f.verdict == "lose" and not f.options,
    "a scenario that does not apply": lambda f: f.verdict == "unmodelled",
}


@pytest.mark.slow
def test_they_reach_the_rare_things():
    unseen = set(RARE)

    def nothing_is_left(result):
        unseen.difference_update([name for name in unseen if RARE[name](result)])
        return not unseen

    find(fights(), nothing_is_left, settings=REACH)
    assert not unseen


@pytest.mark.parametrize(
    "kind", [Dataset, Drops, Enemy, Loadout, Scenario, Settings, State, Weapon]
)
def test_from_type_draws_ours(kind):
    assert isinstance(find(st.from_type(kind), lambda _: True, settings=REACH), kind)


@pytest.mark.parametrize("first", ["hypothesis", "boss_scenarios.strategies"])
@pytest.mark.slow
def test_the_entry_point_works_whichever_is_imported_first(first):
    program = (
        f"import sys, {first}, boss_scenarios\n"
        "from hypothesis import find, settings, strategies as st\n"
        "print('boss_scenarios.strategies' in sys.modules)\n"
        "drawn, quick = st.from_type(boss_scenarios.Loadout), settings(phases=['generate'])\n"
        "print(min(find(drawn, lambda each: each.items, settings=quick).items))"
    )
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    loaded, item = ran.stdout.splitlines()
    assert loaded == str(first != "hypothesis")
    assert item in builtin_data().items
