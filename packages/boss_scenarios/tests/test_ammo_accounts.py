"""Each ammo type is counted, and shared among fights, in its own right."""

import pytest

from boss_scenarios import (
    DamageWindow,
    Dataset,
    Enemy,
    IncomingDamage,
    Loadout,
    Scenario,
    Weapon,
    evaluate,
    fight,
    fight_in_order,
)

each_ammo = pytest.mark.parametrize(
    ("ammo", "field"), [("Missile", "missiles"), ("Super", "supers"), ("PowerBomb", "power_bombs")]
)


def game(ammo, **damages):
    """Bosses that take one shot of ammo in 10 frames, or three free shots in 30."""
    hit = IncomingDamage("Hit", attack="bite", frequency_frames=10)
    return Dataset(
        weapons=(
            Weapon("Heavy", damage=300, cooldown_frames=10, ammo=ammo),
            Weapon("Light", damage=100, cooldown_frames=10),
        ),
        bosses=tuple(Enemy(name, hp=300, attacks={"bite": n}) for name, n in damages.items()),
        scenarios=tuple(
            Scenario(
                name, boss=name, damage_windows=[DamageWindow("Base", 100)], incoming_damage=[hit]
            )
            for name in damages
        ),
    )


@each_ammo
def test_an_unmodelled_fight_costs_what_is_fired_not_what_is_held(ammo, field):
    gun = Weapon("Gun", damage=100, cooldown_frames=10, ammo=ammo)
    data = Dataset(weapons=(gun,), bosses=(Enemy("Boss", hp=300),))
    result = fight("Boss", Loadout(missiles=9, supers=9, power_bombs=9), data=data)
    assert result.ammo_only == {ammo: 3}
    assert getattr(result.left, field) == 6


@each_ammo
def test_the_only_shot_is_kept_for_the_boss_that_hurts_most(ammo, field):
    data = game(ammo, Mild=1, Fierce=10, Middling=5)
    series = fight_in_order(["Mild", "Fierce", "Middling"], Loadout(**{field: 1}), data=data)
    assert [each.best.weapon for each in series.fights] == ["Light", "Heavy", "Light"]
    assert (series.energy, series.ammo) == (3 + 10 + 15, {ammo: 1})


@each_ammo
def test_ammo_is_shared_out_on_the_last_of_her_energy(ammo, field):
    data, loadout = game(ammo, Mild=1, Fierce=2), Loadout(**{field: 1})
    verdicts = [
        fight_in_order(
            ["Mild", "Fierce"], loadout, state=loadout.state(energy=n), data=data
        ).verdict
        for n in (5, 6)
    ]
    assert verdicts == ["lose", "win"]


@each_ammo
def test_a_kill_goes_without_ammo_that_is_needed_afterwards(ammo, field):
    requires = [{"enemyKill": {"enemies": [["Mild"]]}}, {"ammo": {"type": ammo, "count": 1}}]
    result = evaluate(requires, Loadout(**{field: 1}), data=game(ammo, Mild=1))
    assert (result.verdict, result.left.energy) == ("met", 99 - 3)


@each_ammo
def test_ammo_spent_is_not_mistaken_for_energy(ammo, field):
    price = {"ammo": {"type": ammo, "count": 50}}
    plain = game(ammo, Mild=1, Fierce=2)
    windows = [DamageWindow("Bought", 100, requires=[price])]
    scenarios = [
        Scenario(s.name, boss=s.boss, damage_windows=windows, incoming_damage=s.incoming_damage)
        for s in plain.scenarios
    ]
    loadout = Loadout(**{field: 101})
    series = fight_in_order(
        ["Mild", "Fierce"],
        loadout,
        state=loadout.state(energy=6),
        data=plain.with_changes(scenarios=scenarios),
    )
    assert (series.energy, series.ammo) == (5, {ammo: 101})


@each_ammo
def test_twin_bosses_cannot_both_have_the_only_shot(ammo, field):
    data = game(ammo, Mild=1, Twin=10)
    series = fight_in_order(["Mild", "Twin", "Twin"], Loadout(**{field: 1}), data=data)
    assert (series.verdict, series.energy, series.ammo) == ("win", 3 + 10 + 30, {ammo: 1})
