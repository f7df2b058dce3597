"""One weapon in one scenario: the worked examples, and each ruling."""

import json
from fractions import Fraction

import pytest

from boss_scenarios import (
    Attack,
    DamageWindow,
    Drops,
    Enemy,
    IncomingDamage,
    Loadout,
    Scenario,
    Settings,
    Weapon,
    builtin_data,
    fight,
    parse_loadout,
)

BEAMS = ["Charge", "Ice", "Wave", "Plasma"]
ARMED = Loadout(BEAMS, missiles=200, supers=50, energy_tanks=14)


def option(boss, weapon, loadout, data=None, **settings):
    options = fight(boss, loadout, settings=Settings(**settings), data=data).options
    [found] = [each for each in options if each.weapon == weapon]
    return found


def dummy(hp=1000, percent=100, enemy=None, **scenario):
    scenario.setdefault("damage_windows", [DamageWindow("Base", percent)])
    return builtin_data().with_changes(
        bosses=[Enemy("Dummy", hp=hp, **{"attacks": {"contact": 12}, **(enemy or {})})],
        scenarios=[Scenario("Only", boss="Dummy", **scenario)],
    )


def contact(every, *avoided_by):
    avoiding = avoided_by or ["never"]
    return IncomingDamage(
        "Hit", attack="contact", frequency_frames=every, avoiding_requires=avoiding
    )


def weapons_against(data, loadout=ARMED):
    return {each.weapon for each in fight("Dummy", loadout, data=data).options}


@pytest.mark.parametrize(
    ("items", "weapon", "expected"),
    [
        ([], "Missile", (50, 500, 1250)),
        (["ScrewAttack"], "Missile", (50, 500, 1000)),
        ([], "Super", (17, 340, 850)),
        (["ScrewAttack"], "Super", (17, 340, 680)),
    ],
)
def test_windows_add_up(items, weapon, expected):
    windows = [DamageWindow("Base", 40), DamageWindow("Screw", 10, requires=["ScrewAttack"])]
    data = dummy(5000, damage_windows=windows)
    found = option("Dummy", weapon, Loadout(items, missiles=50, supers=20), data)
    assert (found.attacks, found.window_frames, found.frames) == expected


@pytest.mark.parametrize(
    ("hp", "percent", "duration", "weapon", "expected"),
    [
        (1000, 10, 30, "Missile", (10, 120, 1200)),
        (1000, 10, 30, "Super", (4, 60, 600)),
        (1000, 10, 30, "Charge", (17, 510, 5100)),
        (1000, 10, None, "Charge", (17, 1020, 10200)),
        (1000, 10, 30, "Charge+Ice+Wave+Plasma", (2, 60, 600)),
        (1000, 10, 30, "Charge+Ice+Plasma", (2, 60, 600)),
        (60, Fraction(20, 9), 20, "Charge", (1, 20, 900)),
        (60, Fraction(20, 9), None, "Charge", (1, 60, 2700)),
    ],
)
def test_an_opportunity_caps_the_cooldown(hp, percent, duration, weapon, expected):
    found = option("Dummy", weapon, ARMED, dummy(hp, percent, attack_opportunity_duration=duration))
    assert (found.attacks, found.window_frames, found.frames) == expected


@pytest.mark.parametrize(("rounding", "hits"), [("down", 8), ("exact", Fraction(25, 3)), ("up", 9)])
def test_hits_are_rounded_for_each_entry(rounding, hits):
    data = dummy(5000, 20, incoming_damage=[contact(500), contact(750, "ScrewAttack")])
    for items, expected in [([], hits), (["ScrewAttack"], 5)]:
        found = option("Dummy", "Missile", Loadout(items, missiles=50), data, hit_rounding=rounding)
        assert found.frames == 2500
        assert sum(harm.hits for harm in found.harms) == expected
        assert found.energy == 12 * expected


RIDLEY = ("Ridley", Loadout("Varia,Gravity,Morph", supers=30, energy_tanks=4))
BOTWOON = ("Botwoon 1", Loadout(missiles=40, energy_tanks=3))
PHANTOON = ("Phantoon", Loadout("Charge", missiles=5, supers=5, energy_tanks=3))
DROPS = {"ammo_drops": True}


def draygon(missiles, supers=0):
    return "Draygon", Loadout("Gravity", missiles=missiles, supers=supers, energy_tanks=5)


REAL = {
    "R1": (RIDLEY, {}, "Super", (30, "2400", 410, (0, 30), True)),
    "R2": (RIDLEY, {"hit_rounding": "down"}, "Super", (30, "2400", 350, (0, 30), True)),
    "R3": (RIDLEY, {"hit_rounding": "up"}, "Super", (30, "2400", 490, (0, 30), True)),
    "R4": (RIDLEY, {"accuracy": 0.8}, "Super", (38, "3040", 519, (0, 38), False)),
    "B1": (BOTWOON, {}, "Missile", (38, "390000/167", 187, (38, 0), True)),
    "P1": (PHANTOON, DROPS, "Missile", (25, "65000/9", 484, (1, 0), False)),
    "P2": (PHANTOON, DROPS, "Super", (5, "200000/19", 1195, (0, 2), False)),
    "D1": (draygon(61), DROPS, "Missile", (60, "6000000/1111", 276, (61, 0), True)),
    "D2": (draygon(60), DROPS, "Missile", (60, "6000000/1111", 436, (52, 0), True)),
    "D3": (
        draygon(60),
        {**DROPS, "accuracy": 0.99},
        "Missile",
        (61, "7000000/1111", 322, (60, 0), True),
    ),
    "D4": (draygon(52, 3), DROPS, "Missile", (60, "6000000/1111", 276, (52, 3), True)),
}


@pytest.mark.parametrize("example", REAL)
def test_examples_on_the_game_data(example):
    (boss, loadout), settings, weapon, expected = REAL[example]
    found = option(boss, weapon, loadout, **settings)
    ammo = (found.ammo["Missile"], found.ammo["Super"])
    assert (found.attacks, str(found.frames), found.energy, ammo, found.affordable) == expected


def test_the_working_adds_up_to_the_cost():
    boss, loadout = draygon(61)
    found = option(boss, "Missile", loadout, **DROPS)
    base, turrets = found.harms
    assert (base.hits, base.damage_per_hit, base.avoided_by) == (found.frames / 720, 40, None)
    assert (turrets.avoided, turrets.damage) == (True, 0)
    assert turrets.avoided_by == "3 times [3 Missile or 1 Super]"
    assert found.particles == found.frames / 540
    assert found.healed == found.particles * 250 / 102
    assert 275 < base.damage - found.healed <= found.energy
    assert (found.fired, found.up_front_ammo) == ({"Missile": 60}, {"Missile": 9})
    assert "61 Missile (60 Missile fired; 9 Missile up front; less drops)" in found.explain()


@pytest.mark.parametrize(
    ("items", "marks", "energy"),
    [
        ([], {}, 600),
        (["Varia"], {}, 300),
        (["Gravity"], {}, 150),
        (["Varia", "Gravity"], {}, 150),
        (["Gravity"], {"affected_by_gravity": False}, 600),
        (["Varia", "Gravity"], {"affected_by_gravity": False}, 300),
        (["Varia"], {"affected_by_varia": False}, 600),
    ],
)
def test_suits_do_not_stack(items, marks, energy):
    enemy = {"attacks": [Attack("contact", 600, **marks)]}
    data = dummy(enemy=enemy, incoming_damage=[contact(100)])
    assert option("Dummy", "Missile", Loadout(items, missiles=10), data).energy == energy


@pytest.mark.parametrize(("energy", "affordable"), [(120, False), (121, True)])
def test_samus_must_have_more_energy_than_the_cost(energy, affordable):
    data = dummy(incoming_damage=[contact(10)], explicit_weapons=["Missile"])
    loadout = Loadout(missiles=10, energy_tanks=1)
    result = fight("Dummy", loadout, state=loadout.state(energy=energy), data=data)
    assert (result.options[0].energy, result.options[0].affordable) == (120, affordable)
    assert result.verdict == ("win" if affordable else "lose")


def test_multipliers_of_name_and_category_multiply():
    data = dummy(1800, enemy={"damage_multipliers": {"Super": 2, "All": "1.5"}})
    assert option("Dummy", "Super", ARMED, data).attacks == 2


def test_weapon_lists():
    held = Loadout("SpeedBooster", missiles=5)
    assert weapons_against(dummy(), held) == {"PowerBeam", "Missile"}
    assert weapons_against(dummy(explicit_weapons=[]), held) == set()
    assert weapons_against(dummy(explicit_weapons=["Shinespark", "Super"]), held) == {"Shinespark"}
    both = dummy(explicit_weapons=["Missile", "PowerBeam"], excluded_weapons=["Missile"])
    assert weapons_against(both, held) == {"PowerBeam"}
    immune = dummy(explicit_weapons=["Missile", "PowerBeam"], enemy={"invul": ["Beam"]})
    assert weapons_against(immune, held) == {"Missile"}


@pytest.mark.parametrize("data", [dummy(hp=0), dummy(percent=0)])
def test_no_health_or_no_window_gives_no_option(data):
    result = fight("Dummy", ARMED, data=data)
    assert (result.verdict, result.options) == ("lose", ())


def test_a_window_above_100_counts_as_100():
    assert option("Dummy", "Missile", ARMED, dummy(percent=250)).frames == 100


def test_a_fight_never_yields_a_gain():
    enemy = {"farmable_drops": Drops(big_energy=51, missile=51)}
    data = dummy(enemy=enemy, particle_frequency_frames=1, incoming_damage=[contact(50)])
    found = option("Dummy", "Missile", Loadout(missiles=1), data, **DROPS)
    assert (found.energy, found.ammo, found.fired) == (0, {"Missile": 1}, {"Missile": 10})


def test_a_weapon_of_ones_own():
    laser = Weapon("Laser", damage=250, cooldown_frames=5, ammo="super", ammo_per_shot=3)
    found = option("Dummy", "Laser", Loadout(supers=12), dummy().with_changes(weapons=[laser]))
    assert (found.attacks, found.frames, found.ammo) == (4, 20, {"Super": 12})


def test_options_come_best_first():
    loadout = Loadout("Varia,Gravity,Morph,Charge,Plasma", missiles=180, supers=29, energy_tanks=14)
    options = fight("Ridley", loadout).options
    assert [(each.weapon, each.affordable) for each in options] == [
        ("Missile", True),
        ("Super", False),
        ("Charge+Plasma", False),
        ("Charge", False),
    ]


@pytest.mark.slow
def test_the_built_in_data_answers_as_the_real_data_does(reference, real_data):
    for line in (reference / "boss" / "cases.jsonl").read_text().splitlines():
        case = json.loads(line)
        question = (case["boss"], parse_loadout(case["loadout"]))
        settings = Settings(**case["settings"])
        ours, real = (fight(*question, settings=settings, data=data) for data in (None, real_data))
        assert (ours.verdict, ours.options) == (real.verdict, real.options), case["id"]
        assert (ours.best, ours.ammo_only) == (real.best, real.ammo_only), case["id"]


def test_the_built_in_numbers_are_the_real_ones(real_data):
    ours = builtin_data()
    assert {weapon.name for weapon in ours.weapons} == {each.name for each in real_data.weapons}
    for weapon in ours.weapons:
        real = real_data.weapon(weapon.name)
        assert set(weapon.categories) == set(real.categories)
        assert {*weapon.use_requires} - {"PowerBeam"} == {*real.use_requires} - {"PowerBeam"}
        for field in ("damage", "cooldown_frames", "ammo", "situational", "hits_group"):
            assert getattr(weapon, field) == getattr(real, field)
    assert len(ours.bosses) == len(real_data.bosses)
    enemies = {enemy.name: enemy for enemy in (*real_data.bosses, *real_data.enemies)}
    for enemy in (*ours.bosses, *ours.enemies):
        real = enemies[enemy.name]
        assert set(enemy.invul) == set(real.invul)
        for field in ("hp", "attacks", "damage_multipliers", "farmable_drops"):
            assert getattr(enemy, field) == getattr(real, field)
    assert len(ours.scenarios) == len(real_data.scenarios)
    for scenario in ours.scenarios:
        real = real_data.scenario(scenario.name)
        for field in ("requires", "damage_windows", "incoming_damage"):
            assert getattr(scenario, field) == getattr(real, field)
    assert set(ours.items) == set(real_data.items)
    assert set(ours.techs) <= set(real_data.techs)
    assert set(ours.helpers) <= set(real_data.helpers)
