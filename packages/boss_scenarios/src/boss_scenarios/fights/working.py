"""Writing out a chosen plan with its working."""

import functools
import itertools
import math
from collections.abc import Iterator
from fractions import Fraction

from boss_scenarios.fights.search.choices import Choice
from boss_scenarios.fights.shots import window_frames
from boss_scenarios.model.loadout import HitRounding
from boss_scenarios.model.plan import Harm, Plan
from boss_scenarios.requirements.leaves import NEVER
from boss_scenarios.requirements.samus import LinkedScenario, Samus, Tree
from gamerules.requirements import AllOf, AnyOf, Counts, Named, describe


def write_plan(choice: Choice, samus: Samus) -> Plan:
    """Return the public form of a choice that is made from this state."""
    encounter, variant, _ = choice.approach
    scenario, length, total = encounter.linked.scenario, window_frames(choice.attacks), choice.total
    particles = variant.rates.particles * length
    attacks = sorted(choice.attacks, key=lambda each: each[0].ammo or math.inf)
    fired = {shot.weapon.ammo: count * shot.price for shot, count in attacks if shot.weapon.ammo}
    left, rates = choice.left(samus), variant.rates
    return Plan(
        boss=encounter.boss.name,
        scenario=scenario.name,
        weapons=Counts({shot.weapon.name: rates.with_waste(count) for shot, count in attacks}),
        frames=choice.frames,
        energy=max(0, total.total_energy),
        ammo=total.ammo_counts,
        fired=Counts({kind.value: rates.with_waste(count) for kind, count in fired.items()}),
        start=samus.state,
        left=left and left.state,
        windows=tuple(w.name for w in itertools.compress(scenario.damage_windows, variant.windows)),
        window_percent=variant.window_percent,
        window_frames=length,
        harms=tuple(_harms(choice, length)),
        particles=particles,
        healed=particles * rates.drops.mean_energy,
        up_front_energy=max(0, variant.paid.total_energy),
        up_front_ammo=variant.paid.ammo_counts,
        proficiency=encounter.handicap.proficiency,
    )


def _harms(choice: Choice, length: int) -> Iterator[Harm]:
    encounter, variant, _ = choice.approach
    linked, rounding = encounter.linked, variant.rates.rounding
    for at, entry in enumerate(linked.scenario.incoming_damage):
        rate, damage = variant.rates.hits[at]
        hits = rate * length
        if rounding is not HitRounding.EXACT:
            hits = Fraction(math.ceil(hits) if rounding is HitRounding.UP else math.floor(hits))
        yield Harm(
            name=entry.name,
            attack=linked.attacks[at].name,
            frequency_frames=entry.frequency_frames / encounter.handicap.hit_rate,
            hits=hits,
            damage_per_hit=damage,
            avoided=variant.avoided[at],
            avoided_by=_avoidance_words(linked)[at],
        )


@functools.lru_cache(maxsize=128)
def _avoidance_words(linked: LinkedScenario) -> list[str | None]:
    trees = map(_spelt_out, linked.avoidances)
    return [None if tree == NEVER else describe(tree) for tree in trees]


def _spelt_out(tree: Tree) -> Tree:
    """Return a tree for describing: helpers give way to what they ask, and repeats are counted."""
    match tree:
        case Named(part=part) | AllOf(parts=[part]):
            return _spelt_out(part)
        case AllOf():
            runs = ((_spelt_out(part), len([*run])) for part, run in itertools.groupby(tree.parts))
            return AllOf(Named(f"{n} times", part) if n > 1 else part for part, n in runs)
        case AnyOf():
            return AnyOf(map(_spelt_out, tree.parts))
        case _:
            return tree
