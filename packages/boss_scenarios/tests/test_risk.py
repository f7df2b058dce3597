import json
import math
import pickle
from concurrent.futures import ThreadPoolExecutor

import attrs
import pytest
from hypothesis import given
from profiles import examples

from boss_scenarios import (
    Attack,
    DamageWindow,
    Dataset,
    Drops,
    Enemy,
    IncomingDamage,
    Loadout,
    Scenario,
    Settings,
    Weapon,
    best_plan,
)
from boss_scenarios.analysis import risk
from boss_scenarios.strategies import datasets, fight_settings, loadouts
from gamerules import GameRulesError, LimitError

RIDLEY = Loadout("Varia,Gravity,Morph", supers=30, energy_tanks=4)


def near(interval, value):
    """Whether the value is within twice the 95% interval: about four standard errors."""
    return abs(interval.estimate - value) <= interval.high - interval.low + 1e-9


def dummy(*, hp=1000, damage=40, every=250, drops=None, particles=0, dodge=0):
    """A boss that takes 100 frames, and one Missile, for each 100 of its health."""
    scenario = Scenario(
        "Only",
        boss="Dummy",
        damage_windows=[DamageWindow("Base", 10)],
        incoming_damage=[IncomingDamage("Hit", attack="bite", frequency_frames=every)],
        particle_frequency_frames=particles,
        boss_dodge_rate=dodge,
    )
    return Dataset(
        weapons=(Weapon("Missile", damage=100, cooldown_frames=10, ammo="Missile"),),
        bosses=(Enemy("Dummy", hp=hp, attacks=[Attack("bite", damage)], farmable_drops=drops),),
        scenarios=(scenario,),
    )


def poisson_at_most(count, mean):
    return sum(math.exp(-mean) * mean**n / math.factorial(n) for n in range(count + 1))


@pytest.mark.parametrize(
    ("boss", "loadout", "accuracy"),
    [
        ("Ridley", RIDLEY, 1),
        ("Ridley", Loadout("Varia,Gravity,Morph", supers=99, energy_tanks=9), 0.75),
        ("Ridley", Loadout("Varia,Gravity,Morph", missiles=60, supers=20, energy_tanks=6), 1),
        ("Ridley", Loadout("Varia,Charge,Ice,Wave,Plasma"), 0.8),
        ("Phantoon", Loadout(missiles=25, energy_tanks=5), 1),
        ("Draygon", Loadout("Gravity", missiles=60, energy_tanks=5), 1),
        ("Draygon", Loadout("Gravity", missiles=69, energy_tanks=5), 1),
        ("Botwoon 1", Loadout("Charge,Wave", energy_tanks=3), 1),
        ("Mother Brain 2", Loadout("Gravity", missiles=180, energy_tanks=3), 1),
    ],
)
def test_the_means_agree_with_the_formulas(boss, loadout, accuracy):
    found = risk(boss, loadout, trials=3000, seed=1, settings=Settings(accuracy=accuracy))
    plan = found.plan
    assert near(found.means["attacks"], plan.attacks)
    assert near(found.means["frames"], plan.frames)
    assert near(found.means["damage"], sum(harm.damage for harm in plan.harms))
    assert near(found.means["healed"], plan.healed)


def test_a_kill_takes_whole_hits_where_the_formula_counts_fractions():
    found = risk("Dummy", Loadout(missiles=99), seed=1, data=dummy(hp=210, dodge=50))
    assert found.plan.attacks == 5
    assert near(found.means["attacks"], 6)


def test_survival_and_tanks_follow_the_poisson_law():
    found = risk("Dummy", Loadout(missiles=10, energy_tanks=1), seed=2, data=dummy())
    # Four hits of 40 on average. With 99, 199, 299 and 399 energy she lives through 2, 4, 7 and 9.
    chances = [poisson_at_most(hits, 4) for hits in (2, 4, 7, 9)]
    assert all(near(found.by_tanks[tanks], chance) for tanks, chance in enumerate(chances))
    assert found.survival == found.by_tanks[1]
    assert (found.tanks_needed[50], found.tanks_needed[90]) == (1, 2)
    assert found.tanks_needed[99] == min(n for n, c in found.by_tanks.items() if c.estimate >= 0.99)


def test_she_dies_at_exactly_no_energy():
    survivals = [
        risk("Dummy", Loadout(missiles=10), seed=3, data=dummy(damage=d, every=1000)).survival
        for d in (98, 98.5, 99)
    ]
    assert near(survivals[0], poisson_at_most(1, 1))
    assert near(survivals[1], poisson_at_most(0, 1))
    assert survivals[1] == survivals[2]


def test_drops_neither_overfill_her_nor_raise_the_dead():
    data = dummy(damage=120, every=1000, drops=Drops(big_energy=102), particles=20)
    found = risk("Dummy", Loadout(missiles=10), seed=4, data=data)
    assert (found.verdict, found.plan.energy) == ("win", 0)
    assert near(found.survival, poisson_at_most(0, 1))


def test_drops_between_hits_save_her():
    loadout, plain = Loadout(missiles=10), dummy()
    farmable = dummy(drops=Drops(big_energy=102), particles=20)
    assert risk("Dummy", loadout, seed=4, data=plain).survival.high < 0.3
    assert risk("Dummy", loadout, seed=4, data=farmable).survival.low > 0.7


@pytest.mark.parametrize("missiles", [17, 20, 26])
def test_the_ammo_runs_out_by_the_binomial_law(missiles):
    found = risk("Dummy", Loadout(missiles=missiles), seed=5, data=dummy(damage=0, dodge=50))
    short = sum(math.comb(missiles, hits) for hits in range(10)) / 2**missiles
    assert near(found.out_of_ammo, short)
    assert near(found.survival, 1 - short)
    assert (found.plan is None) == (missiles < 20)
    assert found.tanks_needed[99] is None


def test_she_falls_back_on_another_weapon():
    settings, loadout = Settings(accuracy=0.75), attrs.evolve(RIDLEY, supers=40)
    charged = attrs.evolve(loadout, items={*loadout.items, "Charge"})
    assert risk("Ridley", loadout, trials=300, seed=6, settings=settings).out_of_ammo.low > 0.3
    assert risk("Ridley", charged, trials=300, seed=6, settings=settings).out_of_ammo.estimate == 0


def test_ammo_drops_are_drawn_only_with_the_setting():
    data, loadout = dummy(damage=0, drops=Drops(missile=102), particles=100), Loadout(missiles=4)
    without, counting = (
        risk("Dummy", loadout, seed=7, data=data, settings=Settings(ammo_drops=on))
        for on in (False, True)
    )
    assert without.survival.estimate == 0
    assert counting.verdict == "win"
    assert 0.7 < counting.survival.estimate < 0.99


def test_reserves_and_a_part_spent_state_count_as_energy():
    def tanks(loadout, **spent):
        return risk("Ridley", loadout, trials=500, seed=8, state=loadout.state(**spent))

    full, spent = tanks(RIDLEY), tanks(RIDLEY, energy=299)
    reserved = tanks(
        attrs.evolve(RIDLEY, techs="canManageReserves", energy_tanks=1, reserve_tanks=3)
    )
    capped = tanks(attrs.evolve(RIDLEY, energy_tanks=1, reserve_tanks=3))
    assert spent.tanks_needed == {share: n + 2 for share, n in full.tanks_needed.items()}
    assert spent.survival == full.by_tanks[2]
    assert (spent.verdict, spent.plan.affordable) == ("lose", False)
    assert reserved.survival == full.survival
    assert capped.survival.high < full.survival.low


def test_the_answer_depends_on_the_seed_alone():
    first = risk("Ridley", RIDLEY, trials=400)
    with ThreadPoolExecutor(2) as pool:
        again = risk("Ridley", RIDLEY, trials=400, seed=first.seed, executor=pool, chunk_size=7)
    assert again == first == pickle.loads(pickle.dumps(first))
    one, other = (risk("Ridley", RIDLEY, trials=400, seed=seed).means for seed in (1, 2))
    assert one != other


@examples(20)
@given(datasets(), loadouts(techs=()), fight_settings())
def test_any_fight_can_be_played(data, loadout, settings):
    options = {"settings": settings, "data": data}
    found = risk("Boss", loadout, trials=5, seed=0, **options)
    assert (found.survival is None) == (found.verdict == "unmodelled")
    if found.verdict == "win":
        assert found.plan == best_plan("Boss", loadout, **options)
    assert str(found).startswith("Boss: ")
    assert json.loads(json.dumps(found.to_json())) == found.to_json()


def test_an_unmodelled_fight_has_no_odds():
    found = risk("Ridley", Loadout(supers=50))
    assert (found.survival, found.trials) == (None, 0)
    assert "Regular Ridley needs Varia" in str(found)


def test_without_a_weapon_there_is_no_chance():
    found = risk("Ridley", Loadout("Varia"))
    assert found.survival.high == 0
    assert "no way to attack" in str(found)


def test_too_much_work_is_refused():
    with pytest.raises(GameRulesError, match="trials must be at least 1"):
        risk("Ridley", RIDLEY, trials=0)
    with pytest.raises(LimitError, match="200,000,000"):
        risk("Ridley", Loadout("Varia,Charge"), settings=Settings(accuracy=0.0001))


@pytest.mark.slow
def test_the_command_gives_the_same_answer_with_workers(cli):
    command = ("risk", "Ridley", "--items", "Varia,Gravity,Morph", "--supers", 30)
    command += ("--energy-tanks", 4, "--seed", 9, "--trials", 2500)
    expected = risk("Ridley", RIDLEY, trials=2500, seed=9)
    assert json.loads(cli(*command, "--json", "--workers", 2)[1]) == expected.to_json()
    assert cli(*command) == (0, f"{expected}\n", "")
    assert cli(*command, "--workers", 0)[0] == 2


def test_the_command_suggests_ammo_when_there_is_none(cli):
    out = cli("risk", "Ridley", "--items", "Varia,Gravity,Morph")[1]
    assert out.endswith("with: --energy-tanks 4 --supers 30\n")


def test_progress_is_told_after_each_chunk():
    told = []
    held = Loadout(missiles=45, energy_tanks=3)
    risk("Botwoon 1", held, trials=25, seed=1, chunk_size=10, progress=lambda *n: told.append(n))
    assert told == [(10, 25), (20, 25), (25, 25)]
