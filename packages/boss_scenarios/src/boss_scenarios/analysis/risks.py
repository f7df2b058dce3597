"""The chance to survive a fight whose formulas give only the average."""

import functools
import itertools
import math
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from fractions import Fraction

import attrs

from boss_scenarios.analysis.risk_report import Risk
from boss_scenarios.analysis.tanks import tanks_to_survive, with_ample_energy
from boss_scenarios.analysis.trials import Arena, Arm, Event, Tally, play_trials
from boss_scenarios.builtin import builtin_data
from boss_scenarios.limits import MAX_RISK_DRAWS, MAX_TRIALS
from boss_scenarios.model.combatants import DROP_TOTAL
from boss_scenarios.model.dataset import Dataset
from boss_scenarios.model.fight import FightVerdict
from boss_scenarios.model.loadout import DEFAULT_SETTINGS, Loadout, Settings, State
from boss_scenarios.model.resources import Ammo
from boss_scenarios.rules.fighting import fight
from boss_scenarios.rules.fights.choices import best_choice, ways
from boss_scenarios.rules.fights.fronts import Front, fronts
from boss_scenarios.rules.fights.guns import Armoury, Picks, landed_share
from boss_scenarios.rules.fights.pace import Pace, Work
from boss_scenarios.rules.fights.variants import Variant
from boss_scenarios.rules.fights.working import write_plan
from boss_scenarios.rules.linking import enter
from boss_scenarios.rules.samus import Samus
from gamerules import Interval, LimitError
from gamerules.intervals import mean_interval, share_interval
from gamerules.plumbing.chunks import map_chunks, spans
from gamerules.plumbing.validators import Bounded
from gamerules.rng import new_seed

DEFAULT_TRIALS = 5_000

_SHARES = (50, 90, 99)

_Way = tuple[Front, Armoury, Variant, Pace]


def risk(
    boss: str,
    loadout: Loadout,
    *,
    trials: int = DEFAULT_TRIALS,
    seed: int | None = None,
    settings: Settings = DEFAULT_SETTINGS,
    state: State | None = None,
    data: Dataset | None = None,
    executor: Executor | None = None,
    chunk_size: int = 1_000,
    progress: Callable[[int, int], None] | None = None,
) -> Risk:
    """Play the best plan many times, drawing misses, hits and drops at the scenario's rates.

    Each attack lands or misses by itself, and hits and drops come as Poisson processes. She dies
    if her energy runs out at any moment, and loses too if her ammo does. `progress` is called
    with the trials done and their total.
    """
    Bounded(1, limit=MAX_TRIALS).check("trials", trials)
    data, seed = data or builtin_data(), new_seed() if seed is None else seed
    average = fight(boss, loadout, settings=settings, state=state, data=data)
    unplayed = Risk(boss=average.boss, verdict=average.verdict, seed=seed, trials=0, survival=None)
    if average.verdict is FightVerdict.UNMODELLED:
        return attrs.evolve(unplayed, lacking=average.lacking)
    samus = enter(data, loadout, settings, state)
    among = fronts(samus.context.linked, boss, settings)
    chooser = samus if average.best else with_ample_energy(samus)
    choice = best_choice(among, chooser, Work())
    armed = [way for way in ways(among, chooser) if way[1].guns]
    if not armed:
        nothing = Interval(0.0, 0.0, 0.0)
        return attrs.evolve(unplayed, survival=nothing, tanks_needed=dict.fromkeys(_SHARES))
    if choice:
        way = next(
            (front, armoury, variant, pace)
            for front, armoury, variant, pace in armed
            if front is choice.front
            and variant[:3] == choice.variant[:3]
            and all(gun in armoury.guns for gun, _ in choice.picks)
        )
    else:
        way = max(armed, key=lambda way: _reach(way, samus))
    arena = _arena(way, choice.picks if choice else [], samus)
    if trials * arena.draws_at_worst() > MAX_RISK_DRAWS:
        raise LimitError(
            f"{trials:,} trials of this fight could take more draws than the limit of "
            f"{MAX_RISK_DRAWS:,}: ask for fewer"
        )
    tally, play = Tally(), functools.partial(play_trials, arena, seed)
    for part in map_chunks(play, spans(trials, chunk_size), executor):
        tally.add(part)
        if progress:
            progress(tally.lowest.total(), trials)
    plan = average.best or (choice and write_plan(choice, samus))
    played = attrs.evolve(unplayed, trials=trials, plan=plan)
    return _with_results(played, tally, loadout, way[3].stretch, arena.scale)


def _reach(way: _Way, samus: Samus) -> Fraction:
    """Return the share of the boss's health that all her ammo takes, on average."""
    _, armoury, variant, _ = way
    budget, dealt = variant.budget(samus), dict[int, int]()
    for gun in armoury.guns:
        dealt[gun.slot] = max(dealt.get(gun.slot, 0), budget[gun.slot] // gun.price * gun.damage)
    return Fraction(sum(dealt.values()), armoury.hp)


def _arena(way: _Way, picks: Picks, samus: Samus) -> Arena:
    front, armoury, variant, pace = way
    loadout, planned = samus.context.loadout, dict(picks)
    guns = [gun for gun in armoury.guns if gun in planned or gun in armoury.strongest]
    # The guns' damage is whole, and the boss's health is put on the same scale.
    hp = math.ceil(front.boss.hp * guns[0].damage / front.boss.damage_from(guns[0].weapon))
    slots = {None: None} | {kind: at for at, kind in enumerate(Ammo)}
    harms = [
        (entry.frequency_frames, attack.damage_to(loadout.held))
        for entry, attack, avoided in zip(
            front.linked.scenario.incoming_damage,
            front.linked.attacks,
            variant.avoided,
            strict=True,
        )
        if not avoided and attack.base_damage
    ]
    scale = math.lcm(*(damage.denominator for _, damage in harms))
    hits = (Event(float(pace.stretch / every), int(damage * scale)) for every, damage in harms)
    missing = sum(loadout.capacity[:2]) - sum(samus[:2]) + sum(variant.paid[:2])
    return Arena(
        hp=hp,
        landed=float(landed_share(front.linked.scenario, front.settings.accuracy)),
        arms=tuple(
            Arm(g.damage, g.burst, g.frames, slots[g.weapon.ammo], g.price, planned.get(g, 0))
            for g in guns
        ),
        events=tuple(event for event in (*hits, *_pickups(front, pace, scale)) if event.rate),
        stock=tuple(have - paid for have, paid in zip(samus[2:5], variant.paid[2:], strict=True)),
        room=loadout.capacity[2:],
        missing=max(0, missing) * scale,
        scale=scale,
    )


def _pickups(front: Front, pace: Pace, scale: int) -> Iterator[Event]:
    drops, every = front.boss.farmable_drops, front.linked.scenario.particle_frequency_frames
    if drops and every:
        rate = pace.stretch / every / DROP_TOTAL
        yield Event(float(rate * drops.small_energy), healing=5 * scale)
        yield Event(float(rate * drops.big_energy), healing=20 * scale)
        if front.settings.ammo_drops:
            pickups = ((drops.missile, 2), (drops.super, 1), (drops.power_bomb, 1))
            for slot, (chance, size) in enumerate(pickups):
                yield Event(float(rate * chance), slot=slot, ammo=size)


def _with_results(
    played: Risk, tally: Tally, loadout: Loadout, stretch: Fraction, scale: int
) -> Risk:
    trials, needs = played.trials, Counter[int]()
    for lowest, count in tally.lowest.items():
        if lowest is not None:
            needs[tanks_to_survive(lowest, loadout)] += count
    steps = sorted(needs)
    survivors = dict(zip(steps, itertools.accumulate(needs[n] for n in steps), strict=True))
    kills = needs.total()
    units = {
        "attacks": ("attacks", Fraction(1)),
        "frames": ("window_frames", stretch),
        "damage": ("damage", Fraction(1, scale)),
        "healed": ("healed", Fraction(1, scale)),
    }
    return attrs.evolve(
        played,
        survival=share_interval(sum(needs[n] for n in steps if n <= loadout.energy_tanks), trials),
        out_of_ammo=share_interval(trials - kills, trials),
        tanks_needed={
            share: next((n for n in steps if 100 * survivors[n] >= share * trials), None)
            for share in _SHARES
        },
        by_tanks={tanks: share_interval(count, trials) for tanks, count in survivors.items()},
        means={
            name: mean_interval(
                float(tally.sums[key] * unit), float(tally.squares[key] * unit**2), kills
            )
            for name, (key, unit) in units.items()
            if kills > 1
        },
    )
