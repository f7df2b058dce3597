"""Several bosses in order, with nothing refilled between them."""

import math
from collections.abc import Iterable
from fractions import Fraction

import attrs

from boss_scenarios.builtin import builtin_data
from boss_scenarios.limits import MAX_BOSSES_IN_ORDER, MAX_SERIES_STEPS
from boss_scenarios.model.dataset import Dataset
from boss_scenarios.model.fields import name_list
from boss_scenarios.model.fight import FightSeries, FightVerdict
from boss_scenarios.model.loadout import DEFAULT_SETTINGS, Loadout, Settings, State
from boss_scenarios.rules.fighting import Outcome, ammo_spent, best_outcome, write_fight
from boss_scenarios.rules.fights.choices import scenario_applies, undominated_choices
from boss_scenarios.rules.fights.fronts import fronts
from boss_scenarios.rules.fights.guns import FRAMES, UNLIMITED
from boss_scenarios.rules.fights.pace import Work
from boss_scenarios.rules.fights.sharing import share
from boss_scenarios.rules.inquiry import Inquiry
from boss_scenarios.rules.language.kills import ammo_only_kills
from boss_scenarios.rules.linking import enter
from boss_scenarios.rules.samus import Samus
from gamerules import LimitError


def fight_in_order(
    bosses: Iterable[str],
    loadout: Loadout,
    *,
    settings: Settings = DEFAULT_SETTINGS,
    state: State | None = None,
    data: Dataset | None = None,
) -> FightSeries:
    """Return the plans that beat all the bosses at the least cost in all, ranked as plans are.

    An early fight may go without its own best plan, to save ammo for a later one.
    """
    start = enter(data or builtin_data(), loadout, settings, state)
    names = [start.context.linked.bosses.find(boss).name for boss in name_list(bosses)]
    if len(names) > MAX_BOSSES_IN_ORDER:
        raise LimitError(f"past the limit of {MAX_BOSSES_IN_ORDER} bosses in order")
    work = Work(MAX_SERIES_STEPS)
    search = _shared_out if _costs_add_up(names, start) else _searched
    outcomes = search(names, start, work)
    fights, samus = [], start
    for at, name in enumerate(names):
        choice, left = outcomes[at] if outcomes else best_outcome(name, samus, Work())
        fights.append(write_fight(name, samus, (choice, left)))
        if left is None:
            return FightSeries(
                verdict=FightVerdict.LOSE, fights=tuple(fights), energy=None, ammo=None, left=None
            )
        samus = left
    modelled = all(fight.best for fight in fights)
    return FightSeries(
        verdict=FightVerdict.WIN if modelled else FightVerdict.UNMODELLED,
        fights=tuple(fights),
        energy=max(0, _spent(start, samus)[0]),
        ammo=ammo_spent(start, samus),
        left=samus.state,
    )


def _costs_add_up(names: list[str], samus: Samus) -> bool:
    """Return whether each plan costs the same, whatever the earlier fights have left."""
    linked, settings = samus.context.linked, samus.context.settings
    every = (front for name in names for front in fronts(linked, name, settings))
    return all(front.by_names and front.linked.requires.free for front in every)


def _shared_out(names: list[str], start: Samus, work: Work) -> list[Outcome] | None:
    alone = [best_outcome(name, start, work) for name in names]
    if not all(left for _, left in alone):
        return None
    if outcomes := _in_turn(alone, start):
        return outcomes
    budget = (start.energy + start.reserve_energy - 1, *start[4:1:-1])
    least = {name: _energy(outcome) for name, outcome in zip(names, alone, strict=True)}
    if (floor := sum(map(_energy, alone))) > budget[0]:
        return None
    # The best sharing costs no more than a greedy one, which bounds what any fight can give up.
    orders = (names[at:] + names[:at] for at in range(len(names)))
    spare = min(budget[0], *(_greedy_energy(order, start, work) for order in orders)) - floor
    known = {name: _every_outcome(name, start, work, least[name] + spare) for name in least}
    paces = {choice.pace for menu in known.values() for choice, _ in menu if choice}
    unit = math.lcm(*(pace.stretch.denominator for pace in paces))
    stretches = {pace: int(pace.stretch * unit) for pace in paces}
    costs = {
        name: [
            (*_spent(start, left), stretches[choice.pace] * choice.cost[FRAMES] if choice else 0)
            for choice, left in menu
            if left
        ]
        for name, menu in known.items()
    }
    if (picks := share([costs[name] for name in names], budget, work)) is None:
        return None
    return _in_turn([known[name][pick] for name, pick in zip(names, picks, strict=True)], start)


def _energy(outcome: Outcome) -> int:
    return outcome[0].rank[0] if outcome[0] else 0


def _greedy_energy(names: list[str], start: Samus, work: Work) -> int:
    """Return the energy that it costs to give each boss in turn its own best plan."""
    samus = start
    for name in names:
        work.spend(50)
        if (left := best_outcome(name, samus, work)[1]) is None:
            return UNLIMITED
        samus = left
    return _spent(start, samus)[0]


def _in_turn(outcomes: list[Outcome], start: Samus) -> list[Outcome] | None:
    """Return outcomes that were each found from the start as they follow one another."""
    followed: list[Outcome] = []
    samus: Samus | None = start
    for choice, left in outcomes:
        if samus and left:
            energy, power_bombs, supers, missiles = _spent(start, left)
            samus = samus.after(energy, missiles, supers, power_bombs)
            followed.append((choice, samus))
    return followed if samus else None


def _searched(names: list[str], start: Samus, work: Work) -> list[Outcome] | None:
    # Kills with no scenario are sought from every state reached, so they share one limit too.
    start = start._replace(context=attrs.evolve(start.context, inquiry=Inquiry()))
    reached: dict[Samus, tuple[Fraction, list[Outcome]]] = {start: (Fraction(0), [])}
    for at, name in enumerate(names, start=1):
        before, reached = reached, {}
        for samus, (frames, so_far) in before.items():
            work.spend(50)
            if at == len(names):
                outcomes = [best_outcome(name, samus, work)]
            else:
                outcomes = _every_outcome(name, samus, work)
            work.spend(4 * len(outcomes))
            for choice, left in outcomes:
                total = frames + choice.frames if choice else frames
                if left and (left not in reached or total < reached[left][0]):
                    reached[left] = total, [*so_far, (choice, left)]
    if not reached:
        return None
    return reached[min(reached, key=lambda end: (*_spent(start, end), reached[end][0]))][1]


def _every_outcome(
    name: str, samus: Samus, work: Work, most_energy: int = UNLIMITED
) -> list[Outcome]:
    linked = samus.context.linked
    if not scenario_applies(boss := linked.bosses.find(name), samus):
        return [(None, left) for left in ammo_only_kills(boss, samus)]
    among = fronts(linked, name, samus.context.settings)
    choices = undominated_choices(among, samus, work, most_energy)
    work.spend(2 * len(choices))
    return [(choice, choice.left(samus)) for choice in choices]


def _spent(before: Samus, after: Samus) -> tuple[int, int, int, int]:
    return (
        before.energy + before.reserve_energy - after.energy - after.reserve_energy,
        before.power_bombs - after.power_bombs,
        before.supers - after.supers,
        before.missiles - after.missiles,
    )
