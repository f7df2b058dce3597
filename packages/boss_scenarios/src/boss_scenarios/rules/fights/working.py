"""Writing out a chosen plan with its working."""

import math
from collections.abc import Iterator
from fractions import Fraction

from boss_scenarios.model.loadout import HitRounding
from boss_scenarios.model.plan import Harm, Plan
from boss_scenarios.model.resources import Ammo
from boss_scenarios.rules.fights.choices import Choice
from boss_scenarios.rules.fights.guns import FRAMES
from boss_scenarios.rules.samus import Samus
from gamerules.requirements import Counts

_ZERO = Fraction(0)


def ammo_counts(missiles: int, supers: int, power_bombs: int) -> Counts:
    """Return the ammo types of which some is spent."""
    counts = zip(Ammo, (missiles, supers, power_bombs), strict=True)
    return Counts({kind.value: count for kind, count in counts if count > 0})


def write_plan(choice: Choice, samus: Samus) -> Plan:
    """Return the public form of a choice that is made from this state."""
    front, variant, pace, picks, cost = choice
    scenario, drops = front.linked.scenario, front.boss.farmable_drops
    energy, power_bombs, supers, missiles, frames = choice.rank
    every = scenario.particle_frequency_frames
    particles = frames / every if drops and every else _ZERO
    windows = zip(scenario.damage_windows, variant.windows, strict=True)
    picks = sorted(picks, key=lambda pick: (pick[0].weapon.ammo is None, -pick[0].slot))
    left = choice.left(samus)
    return Plan(
        boss=front.boss.name,
        scenario=scenario.name,
        weapons=Counts({gun.weapon.name: attacks for gun, attacks in picks}),
        frames=frames,
        energy=max(0, energy),
        ammo=ammo_counts(missiles, supers, power_bombs),
        fired=Counts({gun.weapon.ammo.value: n * gun.price for gun, n in picks if gun.weapon.ammo}),
        start=samus.state,
        left=left and left.state,
        windows=tuple(window.name for window, is_open in windows if is_open),
        window_percent=100 / pace.stretch,
        window_frames=cost[FRAMES],
        harms=tuple(_harms(choice, samus, frames)),
        particles=particles,
        healed=particles * drops.mean_energy if drops else _ZERO,
        up_front_energy=max(0, sum(variant.paid[:2])),
        up_front_ammo=ammo_counts(*variant.paid[2:]),
    )


def _harms(choice: Choice, samus: Samus, frames: Fraction) -> Iterator[Harm]:
    front, held = choice.front, samus.context.loadout.held
    rounding = front.settings.hit_rounding
    for at, entry in enumerate(front.linked.scenario.incoming_damage):
        attack, avoided = front.linked.attacks[at], choice.variant.avoided[at]
        hits = _ZERO if avoided else frames / entry.frequency_frames
        if rounding is not HitRounding.EXACT:
            hits = Fraction(math.ceil(hits) if rounding is HitRounding.UP else math.floor(hits))
        yield Harm(
            name=entry.name,
            attack=attack.name,
            frequency_frames=entry.frequency_frames,
            hits=hits,
            damage_per_hit=attack.damage_to(held),
            avoided=avoided,
            avoided_by=front.avoidance_words[at],
        )
