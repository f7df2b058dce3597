"""`enemyKill` (section 7), by example and against brute force."""

import itertools
import math
from fractions import Fraction

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st
from profiles import examples

from boss_scenarios import (
    DamageWindow,
    Dataset,
    Enemy,
    IncomingDamage,
    Loadout,
    Scenario,
    Settings,
    Weapon,
    best_plan,
    builtin_data,
    evaluate,
    fight,
    fight_in_order,
    states_left,
)
from gamerules import DocumentError

AMMO = ("Missile", "Super", "PowerBomb")
WALL, STANDING = "Yellow Space Pirate (wall)", "Yellow Space Pirate (standing)"

thorough = examples(60)
accuracies = st.sampled_from([1, Fraction(3, 4), Fraction(9, 10)])


def kill(*groups, **fields):
    return {"enemyKill": {"enemies": groups, **fields}}


def ammo(kind, count):
    return {"ammo": {"type": kind, "count": count}}


def cost(requires, loadout, **options):
    """Return the energy, Missiles, Supers and Power Bombs spent, or None if it is not met."""
    spent = evaluate(requires, loadout, **options).cost
    return spent and attrs.astuple(spent)


def costs(requires, loadout, **options):
    ends = states_left(requires, loadout, **options)
    full = loadout.state()
    return {
        (full.energy - end.energy, *(getattr(full, f) - getattr(end, f) for f in AMMO_FIELDS))
        for end in ends
    }


AMMO_FIELDS = ("missiles", "supers", "power_bombs")


def cheapest(every):
    return {a for a in every if not any(b != a and all(map(int.__le__, b, a)) for b in every)}


def first_by_rank(every):
    return min(every, key=lambda c: (c[0], c[3], c[2], c[1]), default=None)


PIRATES = kill([WALL, STANDING], [WALL], excludedWeapons=["Bombs"])


@pytest.mark.parametrize(
    ("items", "stock"),
    [
        ("Charge", {}),
        ("ScrewAttack", {}),
        ("", {"missiles": 27}),
        ("", {"supers": 9}),
        ("Morph", {"power_bombs": 6}),
        ("Morph", {"power_bombs": 3, "supers": 3}),
    ],
)
def test_the_pirates_die_to_each_of_these_and_not_to_one_fewer(items, stock):
    assert cost(PIRATES, Loadout(items, **stock)) == (0, *(stock.get(f, 0) for f in AMMO_FIELDS))
    for field, count in stock.items():
        assert cost(PIRATES, Loadout(items, **stock | {field: count - 1})) is None


@pytest.mark.parametrize("items", ["", "Morph,Bombs", "Ice,Wave,Plasma"])
def test_the_pirates_survive_excluded_and_harmless_weapons(items):
    assert cost(PIRATES, Loadout(items)) is None


def test_weapon_lists():
    loadout = Loadout("Morph,SpeedBooster", power_bombs=9)
    assert cost(kill([WALL]), loadout) == (0, 0, 0, 3)
    assert cost(kill([WALL], explicitWeapons=None), loadout) == (0, 0, 0, 3)
    assert cost(kill([WALL], explicitWeapons=["PowerBombPeriphery"]), loadout) == (0, 0, 0, 5)
    assert cost(kill([WALL], explicitWeapons=["Shinespark"]), loadout) == (0, 0, 0, 0)
    assert cost(kill([WALL], explicitWeapons=[]), loadout) is None
    both = {"explicitWeapons": ["PowerBomb"], "excludedWeapons": ["PowerBomb"]}
    assert cost(kill([WALL], **both), loadout) is None


def test_farmable_ammo_is_not_spent_but_one_shot_must_be_in_hand():
    farmed, loadout = kill([WALL], farmableAmmo=["Super"]), Loadout(supers=5)
    assert cost(farmed, loadout, state=loadout.state(supers=1)) == (0, 0, 0, 0)
    assert cost(farmed, loadout, state=loadout.state(supers=0)) is None
    assert cost(farmed, Loadout(missiles=9)) == (0, 9, 0, 0)


def test_a_weapon_whose_use_has_a_price_is_paid_for_once():
    lance = Weapon("Lance", damage=5, cooldown_frames=9, use_requires=[{"thornHits": 1}])
    data = builtin_data().with_changes(weapons=[lance])
    assert costs(PIRATES, Loadout(supers=9), data=data) == {(16, 0, 0, 0), (0, 0, 9, 0)}


def test_no_health_means_no_kill():
    assert cost(kill(["Crocomire"]), Loadout("Charge", missiles=99)) is None
    data = builtin_data().with_changes(bosses=[attrs.evolve(builtin_data().boss("Ridley"), hp=0)])
    assert cost({"ridleyKill": {}}, Loadout("Varia,Morph,Charge", supers=9), data=data) is None


@st.composite
def hunts(draw):
    weapons = [
        Weapon(
            f"W{number}",
            damage=draw(st.integers(1, 4)),
            cooldown_frames=1,
            ammo=draw(st.sampled_from(AMMO)),
            ammo_per_shot=draw(st.sampled_from([1, 1, 2])),
            hits_group=draw(st.booleans()),
        )
        for number in range(draw(st.integers(1, 4)))
    ]
    factors = st.sampled_from([1, 1, 0, 2, Fraction(1, 2)])
    enemies = [
        Enemy(
            name,
            hp=draw(st.integers(1, 6)),
            damage_multipliers={weapon.name: draw(factors) for weapon in weapons},
        )
        for name in "AB"
    ]
    group = st.lists(st.sampled_from(enemies), min_size=1, max_size=2)
    return weapons, enemies, draw(st.lists(group, min_size=1, max_size=2))


def every_hunt(weapons, groups, stock, accuracy):
    """Try every attack on every target, one at a time."""
    targets = [(number, enemy) for number, group in enumerate(groups) for enemy in group]
    start = (tuple(Fraction(enemy.hp) for _, enemy in targets), (0, 0, 0))
    seen, waiting = {start}, [start]
    damages = {(w, e): e.damage_from(w) * accuracy for w in weapons for _, e in targets}
    for healths, spent in waiting:
        for weapon, (aim, (group, _)) in itertools.product(weapons, enumerate(targets)):
            paid = tuple(
                n + weapon.ammo_per_shot * (weapon.ammo == kind)
                for n, kind in zip(spent, AMMO, strict=True)
            )
            if healths[aim] and all(map(int.__le__, paid, stock)):
                hurt = tuple(
                    max(0, health - damages[weapon, enemy])
                    if at == aim or (weapon.hits_group and number == group)
                    else health
                    for at, (health, (number, enemy)) in enumerate(
                        zip(healths, targets, strict=True)
                    )
                )
                if (hurt, paid) not in seen:
                    seen.add((hurt, paid))
                    waiting.append((hurt, paid))
    return {(0, *spent) for healths, spent in seen if not any(healths)}


@thorough
@given(hunts(), st.tuples(*[st.sampled_from([4, 3, 5, 1, 0])] * 3), accuracies)
def test_ammo_only_kills_agree_with_brute_force(hunt, stock, accuracy):
    weapons, enemies, groups = hunt
    element = kill(*([enemy.name for enemy in group] for group in groups))
    loadout = Loadout(**dict(zip(AMMO_FIELDS, stock, strict=True)))
    options = {
        "data": Dataset(weapons=tuple(weapons), enemies=tuple(enemies)),
        "settings": Settings(accuracy=accuracy),
    }
    expected = cheapest(every_hunt(weapons, groups, stock, accuracy))
    assert costs(element, loadout, **options) == expected
    assert cost(element, loadout, **options) == first_by_rank(expected)


RIDLEY = Loadout("Varia,Gravity,Morph", supers=30, energy_tanks=4)


def test_a_scenario_prices_its_boss():
    result = evaluate(kill(["Ridley"]), RIDLEY)
    assert (attrs.astuple(result.cost), result.unmodelled) == ((410, 0, 30, 0), ())


def test_a_lost_scenario_does_not_fall_back_on_ammo_alone():
    result = evaluate(kill(["Ridley"]), attrs.evolve(RIDLEY, energy_tanks=3))
    assert result.lacking == ("411 energy to kill Ridley (has 399)",)


def test_a_boss_with_no_applying_scenario_is_said_to_be_unmodelled():
    result = evaluate([kill(["Ridley"]), kill(["Kraid"], [WALL])], Loadout(supers=40))
    assert attrs.astuple(result.cost) == (0, 0, 37, 0)
    assert result.to_json()["unmodelled"] == ["Ridley", "Kraid"]
    assert str(result) == (
        "met: costs 37 Super, but no scenario applied to Ridley, Kraid: energy unmodelled"
    )
    assert evaluate({"or": [kill(["Kraid"]), "free"]}, Loadout("Charge")).unmodelled == ()


def test_an_unmodelled_fight_costs_the_same_as_its_element():
    loadout = Loadout("SpeedBooster", missiles=5, supers=5)
    assert fight("Kraid", loadout).left == evaluate(kill(["Kraid"]), loadout).left
    assert fight("Kraid", loadout).ammo_only == {"Missile": 4, "Super": 2}


def test_the_elements_list_narrows_the_scenarios_weapons():
    loadout = Loadout("Varia,Charge,Ice,Wave,Plasma", missiles=50, energy_tanks=14)
    [option] = [o for o in fight("Phantoon", loadout).options if set(o.weapons) == {"Charge"}]
    named = cost(kill(["Phantoon"], explicitWeapons=["Charge"]), loadout)
    assert named == (option.energy, 0, 0, 0)
    assert cost(kill(["Phantoon"]), loadout)[0] == best_plan("Phantoon", loadout).energy < named[0]


def test_farmable_ammo_turns_drops_on_for_a_scenario():
    loadout = Loadout("Gravity", missiles=61, energy_tanks=5)
    assert cost(kill(["Draygon"], farmableAmmo=["Super"]), loadout) == (276, 61, 0, 0)
    assert cost(kill(["Draygon"]), loadout)[0] > 276


@pytest.mark.parametrize("stock", [(40, 10), (60, 6), (20, 14), (20, 4)])
def test_bosses_in_order_share_their_ammo(stock):
    loadout = Loadout(missiles=stock[0], supers=stock[1], energy_tanks=8)
    series = fight_in_order(["Botwoon 1", "Botwoon 2"], loadout)
    for requires in (kill(["Botwoon 1", "Botwoon 2"]), [kill(["Botwoon 1"]), kill(["Botwoon 2"])]):
        assert evaluate(requires, loadout).left == series.left


def arena(hp, frequency, requires=()):
    guns = [
        Weapon("Pea", damage=1, cooldown_frames=3),
        *(
            Weapon(kind, damage=damage, cooldown_frames=cooldown, ammo=kind)
            for kind, damage, cooldown in zip(AMMO, (2, 5, 4), (2, 4, 3), strict=True)
        ),
    ]
    scenario = Scenario(
        "Pit",
        boss="Ogre",
        requires=requires,
        damage_windows=[DamageWindow("Open", 100)],
        incoming_damage=[IncomingDamage("Club", attack="club", frequency_frames=frequency)],
    )
    return Dataset().with_changes(
        weapons=guns,
        bosses=[Enemy("Ogre", hp=hp, attacks={"club": 2})],
        scenarios=[scenario],
        helpers={"h_armed": [ammo("Super", 1)]},
    )


def every_plan(data, stock, energy):
    """Return the cost of each way to give attacks to the arena's four weapons."""
    hp, frequency = data.bosses[0].hp, data.scenarios[0].incoming_damage[0].frequency_frames
    for m, s, p in itertools.product(*(range(count + 1) for count in stock)):
        frames = 2 * m + 4 * s + 3 * p + 3 * max(0, hp - 2 * m - 5 * s - 4 * p)
        if (lost := math.ceil(2 * frames / frequency)) < energy:
            yield lost, m, s, p


kinds = st.sampled_from(AMMO)
sequels = st.lists(
    st.one_of(
        st.builds(ammo, kinds, st.integers(1, 3)),
        st.builds(lambda k, n: {"ammoDrain": {"type": k, "count": n}}, kinds, st.integers(1, 3)),
        st.builds(lambda k: {"or": [ammo(k, 2), {"acidFrames": 2}]}, kinds),
        st.builds(lambda k: {"refill": [k]}, st.sampled_from([*AMMO, "Energy"])),
        st.sampled_from([{"acidFrames": 20}, {"notable": "Toll"}, kill(["Ogre"])]),
    ),
    max_size=3,
)


def toll(kind, argument, state):
    return state.supers > 0 and attrs.evolve(state, supers=state.supers - 1, energy=40)


@thorough
@given(
    st.builds(arena, st.integers(5, 30), st.sampled_from([1, 2, 7, 40])),
    st.tuples(*[st.sampled_from([3, 4, 1, 0])] * 3),
    sequels,
)
def test_a_boss_and_what_follows_it_agree_with_brute_force(data, stock, sequel):
    loadout = Loadout(**dict(zip(AMMO_FIELDS, stock, strict=True)))
    plans = cheapest(set(every_plan(data, stock, 99)))
    assert costs(kill(["Ogre"]), loadout, data=data) == plans
    totals = set()
    for lost, *fired in plans:
        held = {field: n - m for field, n, m in zip(AMMO_FIELDS, stock, fired, strict=True)}
        state = loadout.state(energy=99 - lost, **held)
        totals |= costs(sequel, loadout, data=data, state=state, judge=toll)
    whole = [kill(["Ogre"]), *sequel]
    assert cost(whole, loadout, data=data, judge=toll) == first_by_rank(totals)
    assert costs(whole, loadout, data=data, judge=toll) == cheapest(totals)


def test_a_plan_that_is_not_the_best_may_be_the_one_that_a_not_asks_for():
    data, loadout = arena(8, 1), Loadout(supers=1, power_bombs=2)
    assert cost(kill(["Ogre"]), loadout, data=data) == (12, 0, 0, 2)
    assert cost([kill(["Ogre"]), {"not": "h_armed"}], loadout, data=data) == (14, 0, 1, 1)
    data = data.with_changes(helpers={"h_unarmed": {"not": "h_armed"}})
    assert cost([kill(["Ogre"]), "h_unarmed"], loadout, data=data) == (14, 0, 1, 1)


@pytest.mark.parametrize(
    ("field", "expected"), [("supers", (1, 2, 1, 0)), ("power_bombs", (1, 2, 0, 1))]
)
def test_a_plan_of_equal_energy_may_spare_the_ammo_that_comes_next(field, expected):
    data, loadout = arena(9, 40), Loadout(missiles=2, **{field: 1})
    assert cost(kill(["Ogre"]), loadout, data=data) == (1, 2, 0, 0)
    assert cost([kill(["Ogre"]), ammo("Missile", 2)], loadout, data=data) == expected


def test_two_bosses_of_one_element_leave_the_best_by_rank():
    loadout = Loadout(missiles=2, supers=1, power_bombs=1)
    assert cost(kill(["Ogre"], ["Ogre"]), loadout, data=arena(9, 40)) == (2, 2, 1, 0)


def test_a_boss_fought_from_many_states_leaves_what_each_would_alone():
    loadout = Loadout("Charge", missiles=24, supers=7, energy_tanks=8)
    first, second = kill(["Botwoon 1"]), kill(["Reverse Botwoon 1"])
    starts = states_left(first, loadout)
    apart = set().union(*(costs(second, loadout, state=state) for state in starts))
    assert len(starts) > 100
    assert costs([first, second], loadout) == cheapest(apart)


def test_a_scenario_may_require_the_kill_of_ordinary_enemies():
    ridley = builtin_data().scenario("Regular Ridley")
    scenario = attrs.evolve(ridley, requires=[kill([WALL])])
    data = builtin_data().with_changes(scenarios=[scenario])
    assert cost(kill(["Ridley"]), attrs.evolve(RIDLEY, supers=33), data=data) == (410, 0, 33, 0)


def test_a_scenario_whose_price_is_energy_keeps_its_other_plans():
    data, loadout = arena(8, 1, requires=[{"thornHits": 1}]), Loadout(power_bombs=2)
    requires = [kill(["Ogre"]), ammo("PowerBomb", 1)]
    assert cost(requires, loadout, data=data) == (16 + 30, 0, 0, 2)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (arena(8, 1, requires=[kill(["Ogre"])]), "a scenario cannot require the kill of a boss"),
        (
            builtin_data().with_changes(
                weapons=[Weapon("X", damage=1, cooldown_frames=1, use_requires=[kill([WALL])])]
            ),
            "a weapon cannot require a kill",
        ),
    ],
)
def test_a_kill_cannot_rest_on_itself(data, message):
    with pytest.raises(DocumentError, match=message):
        evaluate([], Loadout(), data=data)
