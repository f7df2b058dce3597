"""The search against a plain brute force, which shares no code with it."""

import itertools
import math
from fractions import Fraction
from typing import NamedTuple

import attrs
from hypothesis import given
from hypothesis import strategies as st
from profiles import examples

from boss_scenarios import (
    DamageWindow,
    Dataset,
    Drops,
    Enemy,
    IncomingDamage,
    Loadout,
    Scenario,
    Settings,
    Skill,
    Weapon,
    best_plan,
    builtin_data,
    can_win,
    fight,
    fight_in_order,
)
from boss_scenarios.strategies import loadouts

AMMO = ("PowerBomb", "Super", "Missile")
ROUND = {"exact": lambda hits: hits, "down": math.floor, "up": math.ceil}

# A stock is (energy that may be lost, Power Bombs, Supers, Missiles): the order of the ranking.


def pay(requires, stock, loadout):
    stocks = {stock}
    for element in requires:
        stocks = {left for each in stocks for left in pay_one(element, each, loadout)}
    return stocks


def pay_one(element, stock, loadout):
    match element:
        case str():
            return [stock] if element in loadout.items else []
        case {"or": branches}:
            return [left for branch in branches for left in pay_one(branch, stock, loadout)]
        case {"ammo": {"type": kind, "count": count}}:
            left = tuple(n - count * (at == 1 + AMMO.index(kind)) for at, n in enumerate(stock))
        case {"thornHits": hits}:
            left = (stock[0] - 16 * hits, *stock[1:])
    return [left] if min(left) >= 0 else []


def variants(scenario, weapons, stock, loadout):
    needed = [*scenario.requires, *(part for weapon in weapons for part in weapon.use_requires)]
    found = [(left, ()) for left in pay(needed, stock, loadout)]
    optional = [window.requires for window in scenario.damage_windows]
    optional += [entry.avoiding_requires for entry in scenario.incoming_damage]
    for requires in optional:
        before, found = found, []
        for left, met in before:
            paid = pay(requires, left, loadout)
            found += [(after, (*met, True)) for after in paid]
            if left not in paid:
                found.append((left, (*met, False)))
    return found


def minimal_counts(damages, hp):
    for first in itertools.product(*(range(1, math.ceil(hp / each) + 1) for each in damages[:-1])):
        dealt = sum(count * each for count, each in zip(first, damages, strict=False))
        last = math.ceil((hp - dealt) / damages[-1])
        if last >= 1 and dealt + last * damages[-1] - min(damages) < hp:
            yield (*first, last)


def price(boss, scenario, player, attacks, met):
    windows = scenario.damage_windows
    percent = sum(w.window_percent for w, is_open in zip(windows, met, strict=False) if is_open)
    if not percent:
        return None
    duration, window = scenario.attack_opportunity_duration, 0
    for weapon, count in attacks:
        if duration:
            window += math.ceil(count / math.ceil(duration / weapon.cooldown_frames)) * duration
        else:
            window += count * weapon.cooldown_frames
    expert_frames = Fraction(100 * window) / min(100, percent)
    aim = Fraction(4 + player.proficiency, 5)
    frames = expert_frames / aim / Fraction(3 + 2 * player.proficiency, 5)
    exposure = frames * Fraction(5 - player.proficiency, 4)
    incoming = sum(
        ROUND[player.hit_rounding](exposure / entry.frequency_frames) * boss.attacks[0].base_damage
        for entry, avoided in zip(scenario.incoming_damage, met[len(windows) :], strict=True)
        if not avoided
    )
    drops, every = boss.farmable_drops, scenario.particle_frequency_frames
    particles = expert_frames / every / 102 if every else 0
    cost = [max(0, math.ceil(incoming - particles * 20 * drops.big_energy)), 0, 0, 0]
    rates = {"Missile": 2 * drops.missile, "Super": drops.super, "PowerBomb": drops.power_bomb}
    for weapon, count in attacks:
        if weapon.ammo:
            fired = math.ceil(count * weapon.ammo_per_shot / aim)
            net = fired - player.ammo_drops * particles * rates[weapon.ammo]
            cost[1 + AMMO.index(weapon.ammo)] = max(weapon.ammo_per_shot, math.ceil(net))
    return cost, frames


def every_plan(data, name, stock, loadout, player):
    """Return the fewest frames for each stock that an affordable plan leaves."""
    boss, found = data.boss(name), {}
    slots = [[None, *(w for w in data.weapons if w.ammo == kind)] for kind in (*AMMO, None)]
    mixes = [[w for w in data.weapons if w in mix] for mix in itertools.product(*slots) if any(mix)]
    for scenario, weapons in itertools.product(data.scenarios, mixes):
        if scenario.boss != name:
            continue
        landed = player.accuracy * (100 - scenario.boss_dodge_rate) / 100
        for (ready, met), counts in itertools.product(
            variants(scenario, weapons, stock, loadout),
            minimal_counts([weapon.damage * landed for weapon in weapons], boss.hp),
        ):
            if priced := price(boss, scenario, player, [*zip(weapons, counts, strict=True)], met):
                left = tuple(have - spent for have, spent in zip(ready, priced[0], strict=True))
                if min(left) >= 0:
                    found[left] = min(priced[1], found.get(left, math.inf))
    return found


def first_by_rank(found, stock):
    ranks = [(*(a - b for a, b in zip(stock, left, strict=True)), n) for left, n in found.items()]
    return min(ranks, default=None)


def full_stock(loadout):
    return (loadout.state().energy - 1, loadout.power_bombs, loadout.supers, loadout.missiles)


def rank(result, frames):
    return (result.energy, *(result.ammo[kind] for kind in AMMO), frames)


def ammo(kind, count):
    return {"ammo": {"type": kind, "count": count}}


PRICES = [[ammo("Missile", 2)], [{"or": [ammo("Missile", 3), ammo("Super", 1)]}]]
ODD_PRICES = [[{"or": ["Morph", ammo("PowerBomb", 1)]}], [{"thornHits": 1}]]
FREE = [[], ["Morph"], ["Bombs"]]


@st.composite
def games(draw, names, most_hp):
    def pick(choices):
        return draw(st.sampled_from(choices))

    # Half the data sets keep to what the real scenarios do, which takes the quick path.
    odd = ODD_PRICES + PRICES if draw(st.booleans()) else []
    weapons = [
        Weapon(
            f"Weapon {number}",
            damage=Fraction(pick(range(16, 121)), 2),
            cooldown_frames=pick([5, 10, 12, 20, 30, 60]),
            ammo=kind,
            ammo_per_shot=pick([1, 1, 1, 2]),
            use_requires=pick([[]] * 8 + FREE + odd),
        )
        for number, kind in enumerate([*AMMO, None, pick(AMMO), None])
        if pick([False, True, True, True])
    ]
    bosses = [
        Enemy(
            name,
            hp=pick(range(1, most_hp + 1)),
            attacks={"hit": pick(range(1, 51))},
            farmable_drops=Drops(
                **{key: pick([0, 5, 25]) for key in ("big_energy", "missile", "super")},
                power_bomb=pick([0, 20]),
            ),
        )
        for name in names
    ]
    scenarios = [
        Scenario(
            f"{name} {number}",
            boss=name,
            requires=pick([[]] * 4 + odd) if number else [],
            boss_dodge_rate=pick([0, 0, 15]),
            attack_opportunity_duration=pick([None, None, 20, 45]),
            particle_frequency_frames=pick([0, 30, 90]),
            damage_windows=[
                DamageWindow("a", pick(["16.7", 40]), requires=pick([[]] * 5 + PRICES)),
                DamageWindow("b", pick([0, 30, 80]), requires=pick(FREE + PRICES + odd)),
            ],
            incoming_damage=[
                IncomingDamage(
                    "hit",
                    attack="hit",
                    frequency_frames=pick(range(40, 301)),
                    avoiding_requires=pick([["never"]] * 6 + FREE + PRICES + odd),
                )
                for _ in range(2)
            ],
        )
        for name in names
        for number in range(pick([1, 1, 2]))
    ]
    return Dataset(weapons=tuple(weapons), bosses=tuple(bosses), scenarios=tuple(scenarios))


class Player(NamedTuple):
    proficiency: Fraction
    accuracy: Fraction
    hit_rounding: str
    ammo_drops: bool

    def keywords(self, data):
        fields = self._asdict()
        rated = dict.fromkeys((boss.name for boss in data.bosses), fields.pop("proficiency"))
        return {"settings": Settings(**fields), "skill": Skill(proficiency=rated)}


@st.composite
def players(draw):
    stock = st.sampled_from(range(7))
    counts = {key: draw(stock) for key in ("missiles", "supers", "power_bombs")}
    items, tanks = draw(st.sampled_from(FREE)), draw(st.integers(0, 2))
    return Loadout(items, energy_tanks=tanks, **counts), Player(
        proficiency=draw(st.sampled_from([1, 1, Fraction(1, 2), 0])),
        accuracy=draw(st.sampled_from([1, 1, Fraction(4, 5)])),
        hit_rounding=draw(st.sampled_from(list(ROUND))),
        ammo_drops=draw(st.booleans()),
    )


@examples(100)
@given(games(["Boss"], 150), players())
def test_the_best_plan_is_the_first_of_all_plans(data, who):
    loadout, player = who
    stock = full_stock(loadout)
    expected = first_by_rank(every_plan(data, "Boss", stock, loadout, player), stock)

    plan = best_plan("Boss", loadout, data=data, **player.keywords(data))

    assert (plan and rank(plan, plan.frames)) == expected
    assert can_win("Boss", loadout, data=data, **player.keywords(data)) == (expected is not None)
    for option in fight("Boss", loadout, data=data, **player.keywords(data)).options:
        assert not option.affordable or rank(option, option.frames) >= expected


@examples(30)
@given(games(["First", "Second"], 60) | games(["First", "Second", "Third"], 60), players())
def test_bosses_in_order_get_the_first_of_all_combinations(data, who):
    names, (loadout, player) = [boss.name for boss in data.bosses], who
    reached = {full_stock(loadout): 0}
    for name in names:
        before, reached = reached, {}
        for stock, so_far in before.items():
            # More energy never hurts, so of stocks with equal ammo only the best is followed.
            if stock == max(other for other in before if other[1:] == stock[1:]):
                for left, frames in every_plan(data, name, stock, loadout, player).items():
                    reached[left] = min(so_far + frames, reached.get(left, math.inf))
    expected = first_by_rank(reached, full_stock(loadout))

    series = fight_in_order(names, loadout, data=data, **player.keywords(data))

    if expected is None:
        assert series.verdict == "lose"
    else:
        assert rank(series, sum(each.best.frames for each in series.fights)) == expected


@examples(25)
@given(
    st.permutations(["Phantoon", "Reverse Botwoon 1", "Botwoon 2", "Kraid"]),
    loadouts(items="Charge,Gravity,Wave,Morph", techs=(), max_missiles=45, max_supers=12),
    st.sampled_from(list(ROUND)),
)
def test_pricing_ammo_agrees_with_trying_every_state(others, drawn, rounding):
    # A condition on the state, though always met, rules out the search by prices.
    anything = {"resourceAvailable": [{"type": "Missile", "count": 0}]}
    slow = attrs.evolve(builtin_data().scenario("Botwoon 1"), requires=anything)
    bosses = ["Botwoon 1", *others[:2]]
    loadout = attrs.evolve(drawn, power_bombs=0, energy_tanks=14)
    player = Player(1, 1, rounding, False)

    quick, plain = (
        fight_in_order(bosses, loadout, data=data, **player.keywords(data))
        for data in (builtin_data(), builtin_data().with_changes(scenarios=[slow]))
    )

    assert (quick.verdict, quick.left) == (plain.verdict, plain.left)
    frames = [sum(each.best.frames for each in s.fights if each.best) for s in (quick, plain)]
    assert frames[0] == frames[1]
