"""The exact search for mixed-weapon plans in one variant of a scenario.

Everything rests on one question, `find`: is there a plan within a budget? The energy budget
becomes a time limit, which leaves a knapsack of at most four weapons. The best plan comes from
tightening the budget, one resource after another.
"""

import functools
from collections.abc import Callable, Iterator

from boss_scenarios.fights.rates import Rates
from boss_scenarios.fights.search.knapsack import UNLIMITED, Weapons
from boss_scenarios.fights.shots import Attacks, Shot, window_frames
from boss_scenarios.limits import MAX_PLAN_STEPS
from boss_scenarios.model.loadout import HitRounding
from boss_scenarios.model.resources import AMMO_INDEX, Ammo, Resources
from gamerules.plumbing.budget import Budget

_RANKED_AMMO = [AMMO_INDEX[kind] for kind in (Ammo.POWER_BOMB, Ammo.SUPER, Ammo.MISSILE)]
_RANKED = [Resources._fields.index("energy"), *_RANKED_AMMO]


def plan_work() -> Budget:
    """Return the work allowed to the search for one plan."""
    return Budget(MAX_PLAN_STEPS, "a plan")


def find(
    weapons: Weapons, rates: Rates, budget: Resources, work: Budget, time: int = UNLIMITED
) -> Attacks | None:
    """Return some plan within the budget and `time` window frames, or None if there is none."""
    time = _longest(weapons, rates, budget.energy, time, work)
    # Granting the drops of the longest fight allowed loses no plan, but may admit false ones.
    attacks = weapons.deal(weapons.hp, _stock(rates, budget, time), time, work)
    if attacks is None:
        return None
    attacks = _minimal(attacks, weapons.hp)
    if rates.steady or budget.covers(rates.cost(attacks)):
        return attacks
    return next((attacks for attacks, _ in every(weapons, rates, budget, work, time)), None)


def exists(weapons: Weapons, rates: Rates, budget: Resources, work: Budget) -> bool:
    """Return whether `find` would find a plan. At steady rates, any kill in time is one."""
    if not rates.steady:
        return find(weapons, rates, budget, work) is not None
    time = _longest(weapons, rates, budget.energy, UNLIMITED, work)
    return weapons.deal(weapons.hp, _stock(rates, budget, time), time, work) is not None


def cheapest(weapons: Weapons, rates: Rates, budget: Resources, work: Budget) -> Attacks | None:
    """Return the first plan by rank that is within the budget, or None if there is none."""
    best = find(weapons, rates, budget, work)
    if best is None:
        return None

    def within(resource: int, most: int) -> Attacks | None:
        return find(weapons, rates, _with(budget, resource, most), work)

    def spent(resource: int, attacks: Attacks) -> int:
        return rates.cost(attacks)[resource]

    for at in _RANKED:
        best, least = _lowest(best, functools.partial(spent, at), functools.partial(within, at))
        budget = _with(budget, at, least)
    return _lowest(best, window_frames, functools.partial(find, weapons, rates, budget, work))[0]


def every(
    weapons: Weapons, rates: Rates, budget: Resources, work: Budget, time: int = UNLIMITED
) -> Iterator[tuple[Attacks, Resources]]:
    """Yield the plans within the budget with their costs, but for some that another beats."""
    time = _longest(weapons, rates, budget.energy, time, work)
    stocks = [_stock(rates, budget, time)]
    for ammo in _RANKED_AMMO:
        stocks.append(_with(stocks[-1], ammo, 0))
    shots: dict[int | None, list[Shot]] = {ammo: [] for ammo in (*_RANKED_AMMO, None)}
    # A weak weapon can only pay by drawing the fight out, which gains nothing at steady rates.
    for shot in weapons.strongest if rates.steady else weapons.shots:
        if shot.ammo is None or shot.price <= budget[shot.ammo]:
            shots[shot.ammo].append(shot)

    def finish(hp: int, time: int, so_far: Attacks) -> Iterator[Attacks]:
        for shot in shots[None]:
            work.spend()
            count = shot.attacks_to_deal(hp)
            if shot.window_frames(count) <= time and _all_needed(so_far, count * shot.damage - hp):
                yield [*so_far, (shot, count)]

    def extend(done: int, hp: int, time: int, so_far: Attacks) -> Iterator[Attacks]:
        """Yield the plans that go on from attacks with the first `done` ammo types."""
        ammo, later = _RANKED_AMMO[done], stocks[done + 1]
        rest = functools.partial(extend, done + 1) if done + 1 < len(_RANKED_AMMO) else finish
        # With one weapon left to try, trying it is as quick as asking whether it is worth trying.
        last = rest is finish and len(shots[None]) < 2
        if last or weapons.deal(hp, later, time, work):
            yield from rest(hp, time, so_far)
        for shot in shots[ammo]:
            most = min(stocks[done][ammo] // shot.price, time // shot.frames * shot.burst)
            for count in range(1, most + 1):
                work.spend()
                hp_left, time_left = hp - count * shot.damage, time - shot.window_frames(count)
                if hp_left <= 0:
                    if _all_needed(so_far, -hp_left):
                        yield [*so_far, (shot, count)]
                    break
                if last or weapons.deal(hp_left, later, time_left, work):
                    yield from rest(hp_left, time_left, [*so_far, (shot, count)])

    for attacks in extend(0, weapons.hp, time, []):
        work.spend()
        if budget.covers(cost := rates.cost(attacks)):
            yield attacks, cost


def _lowest(
    best: Attacks, measure: Callable[[Attacks], int], within: Callable[[int], Attacks | None]
) -> tuple[Attacks, int]:
    """Return the plan that measures least, with its measure, by bisection from one in hand."""
    least, most = 0, measure(best)
    # The plan in hand is often the best already, so try just below it before halving.
    probe = most - 1
    while least < most:
        if found := within(probe):
            best, most = found, measure(found)
        else:
            least = probe + 1
        probe = (least + most - 1) // 2
    return best, most


def _longest(weapons: Weapons, rates: Rates, energy: int, time: int, work: Budget) -> int:
    """Return the longest that a plan can be, up to `time`, and cost at most `energy`."""
    hits, allowed, time = rates.rounded_hits, energy * rates.scale, min(time, weapons.longest)
    if hits and rates.rounding is HitRounding.DOWN:
        # Rounding down spares her less than one hit of each entry.
        allowed += sum([each.damage for each in hits])
    if rates.net_damage * time > allowed:
        time = allowed // rates.net_damage
    time -= time % weapons.step
    while hits and time > 0 and rates.energy(time) > energy:
        # The cost falls between hits, so only stopping short of the last hit can help.
        work.spend(1 + len(hits) // 4)
        if rates.rounding is HitRounding.UP:
            time = max([(-(-time * n // frames) - 1) * frames // n for n, frames, _ in hits])
        else:
            time = max([(time * n // frames * frames - 1) // n for n, frames, _ in hits])
        time -= time % weapons.step
    return time


def _stock(rates: Rates, budget: Resources, time: int) -> Resources:
    """Return the budget with the ammo that a fight of this length drops, less what is wasted."""
    for ammo in rates.ammo_drops:
        if budget[ammo]:
            budget = _with(budget, ammo, budget[ammo] + rates.regained(ammo, time))
    kept, made = rates.aim
    if kept != made:
        for ammo in _RANKED_AMMO:
            budget = _with(budget, ammo, budget[ammo] * kept // made)
    return budget


def _with(resources: Resources, index: int, amount: int) -> Resources:
    amounts = [*resources]
    amounts[index] = amount
    return Resources(*amounts)


def _all_needed(attacks: Attacks, overkill: int) -> bool:
    return all(shot.damage > overkill for shot, _ in attacks)


def _minimal(attacks: Attacks, hp: int) -> Attacks:
    """Return a killing plan without the attacks that it can spare."""
    overkill, kept = -hp, []
    for shot, count in attacks:
        overkill += shot.damage * count
    for shot, count in attacks:
        spare = min(count, overkill // shot.damage)
        overkill -= spare * shot.damage
        if count > spare:
            kept.append((shot, count - spare))
    return kept
