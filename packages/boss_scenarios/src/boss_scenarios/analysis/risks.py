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
from boss_scenarios.analysis.trials import Conditions, Event, Tally, play_trials
from boss_scenarios.builtin import builtin_data
from boss_scenarios.fights.query import fight
from boss_scenarios.fights.rates import Rates
from boss_scenarios.fights.search.approaches import Approach, approaches
from boss_scenarios.fights.search.choices import best_choice
from boss_scenarios.fights.search.knapsack import UNLIMITED
from boss_scenarios.fights.search.plans import plan_work
from boss_scenarios.fights.shots import Attacks, landed_share
from boss_scenarios.fights.start import enter
from boss_scenarios.fights.working import write_plan
from boss_scenarios.limits import MAX_RISK_DRAWS, MAX_TRIALS
from boss_scenarios.model.combatants import DROP_TOTAL, PICKUPS
from boss_scenarios.model.dataset import Dataset
from boss_scenarios.model.fight import FightVerdict
from boss_scenarios.model.loadout import DEFAULT_SETTINGS, Loadout, Settings, State
from boss_scenarios.model.skill import Skill
from boss_scenarios.requirements.samus import Context, Samus
from gamerules import Interval, LimitError
from gamerules.intervals import mean_interval, share_interval
from gamerules.plumbing.chunks import map_chunks, spans
from gamerules.plumbing.validators import Bounded
from gamerules.rng import new_seed

DEFAULT_TRIALS = 5_000

_SHARES = (50, 90, 99)


def risk(
    boss: str,
    loadout: Loadout,
    *,
    trials: int = DEFAULT_TRIALS,
    seed: int | None = None,
    settings: Settings = DEFAULT_SETTINGS,
    skill: Skill | str | None = None,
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
    average = fight(boss, loadout, settings=settings, skill=skill, state=state, data=data)
    unplayed = Risk(
        boss=average.boss,
        verdict=average.verdict,
        seed=seed,
        trials=0,
        survival=None,
        notes=average.notes,
        warnings=average.warnings,
    )
    if average.verdict is FightVerdict.UNMODELLED:
        return attrs.evolve(unplayed, lacking=average.lacking)
    samus = enter(data, loadout, settings, state, skill)
    chooser = samus if average.best else with_ample_energy(samus)
    armed = [approach for approach in approaches(boss, chooser) if approach.weapons.shots]
    if not armed:
        nothing = Interval(0.0, 0.0, 0.0)
        return attrs.evolve(unplayed, survival=nothing, tanks_needed=dict.fromkeys(_SHARES))
    choice = best_choice(armed, chooser.resources, plan_work())
    approach = choice.approach if choice else max(armed, key=lambda each: _reach(each, samus))
    conditions = _conditions(approach, choice.attacks if choice else [], samus)
    if trials * conditions.draws_at_worst() > MAX_RISK_DRAWS:
        raise LimitError(
            f"{trials:,} trials of this fight could take more draws than the limit of "
            f"{MAX_RISK_DRAWS:,}: ask for fewer"
        )
    tally, play = Tally(), functools.partial(play_trials, conditions, seed)
    for part in map_chunks(play, spans(trials, chunk_size), executor):
        tally.add(part)
        if progress:
            progress(tally.lowest.total(), trials)
    plan = average.best or (choice and write_plan(choice, samus))
    played = attrs.evolve(unplayed, trials=trials, plan=plan)
    stretch = approach.variant.rates.stretch * approach.encounter.handicap.aim
    return _with_results(played, tally, samus.context, stretch, conditions.scale)


def _reach(approach: Approach, samus: Samus) -> Fraction:
    """Return the share of the boss's health that all her ammo takes, on average."""
    budget, dealt = approach.variant.budget(samus.resources), dict[int, int]()
    for shot in approach.weapons.shots:
        if shot.ammo is None:
            return Fraction(UNLIMITED)
        damage = budget[shot.ammo] // shot.price * shot.damage
        dealt[shot.ammo] = max(dealt.get(shot.ammo, 0), damage)
    return Fraction(sum(dealt.values()), approach.weapons.hp)


def _conditions(approach: Approach, attacks: Attacks, samus: Samus) -> Conditions:
    encounter, variant, weapons = approach
    boss, rates, planned = encounter.boss, variant.rates, dict(attacks)
    shots = [shot for shot in weapons.shots if shot in planned or shot in weapons.strongest]
    # The rates allow for wasted attacks on average. Here each of those is played out.
    aim = encounter.handicap.aim
    harms = [(rate * aim, damage) for rate, damage in rates.hits if rate and damage]
    scale = math.lcm(*(damage.denominator for _, damage in harms))
    hits = (Event(float(rate), int(damage * scale)) for rate, damage in harms)
    stock, capacity = samus.resources.minus(variant.paid), samus.context.capacity
    return Conditions(
        # The shots' damage is whole, and the boss's health is put on the same scale.
        hp=math.ceil(boss.hp * shots[0].damage / boss.damage_from(shots[0].weapon)),
        landed=float(landed_share(encounter.linked.scenario, encounter.settings.accuracy * aim)),
        plan=[(shot, rates.with_waste(planned.get(shot, 0))) for shot in shots],
        events=tuple(event for event in (*hits, *_pickups(rates, aim, scale)) if event.rate),
        stock=stock,
        capacity=capacity,
        missing=max(0, capacity.total_energy - stock.total_energy) * scale,
        scale=scale,
    )


def _pickups(rates: Rates, aim: Fraction, scale: int) -> Iterator[Event]:
    for name, gain in PICKUPS.items():
        rate = float(aim * rates.particles * getattr(rates.drops, name) / DROP_TOTAL)
        if gain.energy:
            yield Event(rate, healing=gain.energy * scale)
        for ammo in rates.ammo_drops:
            if gain[ammo]:
                yield Event(rate, ammo=ammo, amount=gain[ammo])


def _with_results(
    played: Risk, tally: Tally, context: Context, stretch: Fraction, scale: int
) -> Risk:
    trials, needs = played.trials, Counter[int]()
    for lowest, count in tally.lowest.items():
        if lowest is not None:
            needs[tanks_to_survive(lowest, context)] += count
    steps = sorted(needs)
    survivors = dict(zip(steps, itertools.accumulate(needs[n] for n in steps), strict=True))
    kills, tanks = needs.total(), context.loadout.energy_tanks
    units = {
        "attacks": ("attacks", Fraction(1)),
        "frames": ("window_frames", stretch),
        "damage": ("damage", Fraction(1, scale)),
        "healed": ("healed", Fraction(1, scale)),
    }
    return attrs.evolve(
        played,
        survival=share_interval(sum(needs[n] for n in steps if n <= tanks), trials),
        out_of_ammo=share_interval(trials - kills, trials),
        tanks_needed={
            share: next((n for n in steps if 100 * survivors[n] >= share * trials), None)
            for share in _SHARES
        },
        by_tanks={n: share_interval(count, trials) for n, count in survivors.items()},
        means={
            name: mean_interval(
                float(tally.sums[key] * unit), float(tally.squares[key] * unit**2), kills
            )
            for name, (key, unit) in units.items()
            if kills > 1
        },
    )
