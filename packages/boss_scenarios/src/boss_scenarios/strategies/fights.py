"""Strategies for loadouts, scenarios and whole data sets."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

import attrs

from boss_scenarios.builtin import builtin_data
from boss_scenarios.limits import MAX_AMMO, MAX_ENTRIES, MAX_FIGURE, MAX_TANKS
from boss_scenarios.model.combatants import DROP_TOTAL, Attack, Drops, Enemy, Weapon
from boss_scenarios.model.dataset import UPGRADES, Dataset
from boss_scenarios.model.fields import name_set
from boss_scenarios.model.loadout import GAME_CAPACITIES, HitRounding, Loadout, Settings, State
from boss_scenarios.model.resources import Ammo
from boss_scenarios.model.scenario import DamageWindow, IncomingDamage, Scenario
from gamerules.plumbing.extras import needs_extra

with needs_extra("gamerules-boss-scenarios", "testing", "boss_scenarios.strategies"):
    from hypothesis import strategies as st
    from hypothesis.errors import InvalidArgument

# Each priced choice multiplies a scenario's variants, and this many keeps within their limit.
_MOST_PRICED = 4


def loadouts(
    *,
    items: Iterable[str] | None = None,
    techs: Iterable[str] | None = None,
    flags: Iterable[str] | None = None,
    max_missiles: int = GAME_CAPACITIES["missiles"],
    max_supers: int = GAME_CAPACITIES["supers"],
    max_power_bombs: int = GAME_CAPACITIES["power_bombs"],
    max_energy_tanks: int = GAME_CAPACITIES["energy_tanks"],
    max_reserve_tanks: int = GAME_CAPACITIES["reserve_tanks"],
    data: Dataset | None = None,
) -> st.SearchStrategy[Loadout]:
    """Draw loadouts that hold some of the given names, by default any that the data has.

    They shrink towards holding nothing.
    """
    data = data or builtin_data()
    return st.builds(
        Loadout,
        _subsets(data.items if items is None else items),
        techs=_subsets((tech.name for tech in data.techs) if techs is None else techs),
        flags=_subsets(data.flags if flags is None else flags),
        missiles=_capacities("max_missiles", max_missiles, MAX_AMMO),
        supers=_capacities("max_supers", max_supers, MAX_AMMO),
        power_bombs=_capacities("max_power_bombs", max_power_bombs, MAX_AMMO),
        energy_tanks=_capacities("max_energy_tanks", max_energy_tanks, MAX_TANKS),
        reserve_tanks=_capacities("max_reserve_tanks", max_reserve_tanks, MAX_TANKS),
    )


def states(loadout: Loadout | None = None) -> st.SearchStrategy[State]:
    """Draw what the loadout can have left, or else what any can. They shrink towards full."""
    if loadout is None:
        return loadouts(items=(), techs=()).flatmap(states)
    parts = {
        field: st.integers(0, most - (field == "energy")).map(most.__sub__)
        for field, most in loadout.state().to_json().items()
    }
    return st.builds(State, **parts)


def fight_settings(
    *, min_accuracy: float | Fraction = 0.5, allow_ammo_drops: bool = True
) -> st.SearchStrategy[Settings]:
    """Draw settings, with accuracy in hundredths. They shrink towards the defaults."""
    if not 0 < min_accuracy <= 1:
        raise InvalidArgument(f"min_accuracy={min_accuracy} must be above 0 and at most 1")
    missed = st.integers(0, int(100 - 100 * Settings(accuracy=min_accuracy).accuracy))
    return st.builds(
        Settings,
        accuracy=(st.just(0) | missed).map(lambda percent: Fraction(100 - percent, 100)),
        hit_rounding=st.sampled_from(HitRounding),
        ammo_drops=st.booleans() if allow_ammo_drops else st.just(False),
        leniency=st.sampled_from([1, 2, Fraction(3, 2)]),
    )


def drop_tables() -> st.SearchStrategy[Drops]:
    """Draw drop tables that add up to 102. They shrink towards dropping nothing."""

    def share_out(shares: list[int]) -> Drops:
        small, big, missile, super_, bomb = (
            share * DROP_TOTAL // max(DROP_TOTAL, sum(shares)) for share in shares
        )
        return Drops(
            no_drop=DROP_TOTAL - small - big - missile - super_ - bomb,
            small_energy=small,
            big_energy=big,
            missile=missile,
            super=super_,
            power_bomb=bomb,
        )

    return st.lists(st.integers(0, 60), min_size=5, max_size=5).map(share_out)


def weapons(*, name: str = "Gun", max_damage: int = 600) -> st.SearchStrategy[Weapon]:
    """Draw weapons of any ammo type or none. They shrink towards a free one that needs nothing."""
    check_range("max_damage", max_damage, 1, MAX_FIGURE)
    return st.builds(
        Weapon,
        st.just(name),
        damage=st.integers(0, 9).map(lambda less: max(1, max_damage * (10 - less) // 10)),
        cooldown_frames=st.sampled_from([10, 20, 60, 15, 7, 160]),
        use_requires=st.lists(st.sampled_from(UPGRADES), max_size=1),
        ammo=st.sampled_from([None, *Ammo]),
        ammo_per_shot=st.sampled_from([1, 1, 1, 2]),
    )


def bosses(*, name: str = "Boss", max_hp: int = 3000) -> st.SearchStrategy[Enemy]:
    """Draw bosses with one to three attacks, and perhaps immunities, weaknesses and particles."""
    check_range("max_hp", max_hp, 1, MAX_FIGURE)
    mostly = st.sampled_from([True, True, False])
    attacks = [
        st.builds(
            Attack,
            st.just(attack),
            st.integers(0, 200),
            affected_by_varia=mostly,
            affected_by_gravity=mostly,
        )
        for attack in ("contact", "shot", "tail")
    ]
    labels = st.sampled_from(["UnchargedBeam", "Missile", "Super", "ChargedBeam", "ScrewAttack"])
    return st.builds(
        Enemy,
        st.just(name),
        hp=st.integers(1, max_hp),
        attacks=st.one_of([st.tuples(*attacks[:count]) for count in (1, 2, 3)]),
        invul=st.lists(labels, unique=True, max_size=3),
        damage_multipliers=st.dictionaries(labels, st.sampled_from([2, 0.5]), max_size=2),
        farmable_drops=st.none() | drop_tables(),
    )


def scenarios(
    *,
    boss: str | None = None,
    name: str = "Scenario",
    max_windows: int = 3,
    max_incoming: int = 3,
    allow_costs: bool = True,
    data: Dataset | None = None,
) -> st.SearchStrategy[Scenario]:
    """Draw scenarios for a boss of the data, to add with `data.with_changes(scenarios=[...])`.

    With `allow_costs`, some requirements spend ammo. None asks for the lack of anything. They
    shrink towards one full window in which Samus is never hit.
    """
    check_range("max_windows", max_windows, 1, MAX_ENTRIES)
    check_range("max_incoming", max_incoming, 0, MAX_ENTRIES)
    data = data or builtin_data()
    enemies = [data.boss(boss)] if boss else [enemy for enemy in data.bosses if enemy.hp]
    if not enemies:
        raise InvalidArgument("the data has no boss that damage can kill")
    weapon_names = [weapon.name for weapon in data.weapons]
    listed = _subsets(weapon_names).map(sorted)
    free, priced = (_requires(data.items, costs=costs) for costs in (False, allow_costs))
    percents = st.integers(0, 1000).map(lambda shut: Fraction(1000 - shut, 10))
    periods: st.SearchStrategy[int | Fraction] = st.sampled_from(
        [500, 100, 2000, 60, 333, Fraction(375, 2)]
    )

    @st.composite
    def drawn(draw: st.DrawFn) -> Scenario:
        enemy = draw(st.sampled_from(enemies))
        ways = [*[free] * (max_windows + max_incoming), *[priced] * _MOST_PRICED]
        extra = draw(st.lists(percents, max_size=max_windows - 1))
        windows = [DamageWindow("Base", draw(percents))]
        windows += (
            DamageWindow(f"Window {number}", percent / 2, requires=draw(ways.pop()))
            for number, percent in enumerate(extra, 2)
        )
        attacks = [attack.name for attack in enemy.attacks]
        hits = draw(st.lists(st.sampled_from(attacks), max_size=max_incoming)) if attacks else []
        incoming = [
            IncomingDamage(
                f"Hit {number}",
                attack=attack,
                frequency_frames=draw(periods),
                avoiding_requires=draw(st.just(["never"]) | ways.pop()),
            )
            for number, attack in enumerate(hits, 1)
        ]
        return Scenario(
            name,
            boss=enemy.name,
            requires=draw(_rarely([], priced)),
            damage_windows=windows,
            incoming_damage=incoming,
            explicit_weapons=draw(_rarely(None, listed)),
            excluded_weapons=draw(_rarely([], listed)),
            boss_dodge_rate=draw(_rarely(0, st.integers(0, 75))),
            attack_opportunity_duration=draw(st.none() | st.integers(1, 120)),
            particle_frequency_frames=draw(st.just(0) | periods),
        )

    return drawn()


def datasets(
    *, max_hp: int = 3000, max_weapons: int = 4, max_scenarios: int = 2, allow_costs: bool = True
) -> st.SearchStrategy[Dataset]:
    """Draw small games: one boss called "Boss", and weapons and scenarios of their own."""
    check_range("max_hp", max_hp, 1, MAX_FIGURE)
    check_range("max_weapons", max_weapons, 1, 20)
    check_range("max_scenarios", max_scenarios, 1, 20)

    @st.composite
    def drawn(draw: st.DrawFn) -> Dataset:
        arms = draw(st.lists(weapons(), min_size=1, max_size=max_weapons))
        boss = attrs.evolve(draw(bosses(max_hp=max_hp)), invul=(), damage_multipliers=())
        data = Dataset(weapons=_numbered(arms), bosses=(boss,))
        fights = scenarios(allow_costs=allow_costs, data=data)
        chosen = draw(st.lists(fights, min_size=1, max_size=max_scenarios))
        return data.with_changes(scenarios=_numbered(chosen))

    return drawn()


def _numbered(things: Sequence[Any]) -> tuple[Any, ...]:
    return tuple(attrs.evolve(each, name=f"{each.name} {n}") for n, each in enumerate(things, 1))


def check_range(argument: str, value: int, least: int, most: int) -> None:
    if not isinstance(value, int) or not least <= value <= most:
        raise InvalidArgument(f"{argument}={value!r} must be from {least} to {most:,}")


def _capacities(argument: str, most: int, limit: int) -> st.SearchStrategy[int]:
    check_range(argument, most, 0, limit)
    return st.integers(0, most)


def _subsets(names: Iterable[str]) -> st.SearchStrategy[list[str]]:
    # A coin for each name reaches rich loadouts, which a drawn set, being mostly small, does not.
    ordered = sorted(name_set(names))
    coins = st.tuples(*[st.booleans()] * len(ordered))
    return coins.map(lambda held: [name for name, has in zip(ordered, held, strict=True) if has])


def _rarely(usual: Any, other: st.SearchStrategy[Any]) -> st.SearchStrategy[Any]:
    return st.integers(0, 3).flatmap(lambda roll: other if roll == 3 else st.just(usual))


def _requires(items: Sequence[str], *, costs: bool) -> st.SearchStrategy[list[Any]]:
    kinds = [kind.value for kind in Ammo]
    leaves: st.SearchStrategy[Any] = st.sampled_from([*items, *kinds])
    if costs:
        price = st.fixed_dictionaries({"type": st.sampled_from(kinds), "count": st.integers(1, 3)})
        leaves |= st.fixed_dictionaries({"ammo": price})
    either = st.fixed_dictionaries({"or": st.lists(leaves, min_size=2, max_size=2)})
    return (leaves | either).map(lambda element: [element])
