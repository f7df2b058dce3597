"""Sharing one stock of ammo among several fights, so that they cost the least in all.

Each fight has a menu of plans, and trying every combination would take too long. So each ammo
type is first given a price in energy. At any prices, the cheapest plan of each menu, less the
price of the whole stock, is a floor under the total energy. A combination near that floor can
only use plans near the cheapest of their menus, and few are. Floats choose the prices, which
bear on the speed alone; the floor and the search are exact.
"""

import math
import operator
from collections.abc import Collection
from fractions import Fraction
from typing import NamedTuple, TypeVar

from boss_scenarios.model.resources import Resources
from gamerules.plumbing.budget import Budget

N = TypeVar("N", int, float)

_SCALE = 4096
_PRICE_ROUNDS = 30
_PRICE_STEPS = 300
_BITS = 24
_OVERDRAWN = sum(1 << (_BITS * place - 1) for place in (1, 2, 3))


class Offer(NamedTuple):
    """What one plan costs, and how long it takes."""

    cost: Resources
    frames: Fraction


class _Picks(NamedTuple):
    """Plans from some of the menus, taken together."""

    excess: int
    """How far they are above the cheapest of their menus, at the prices."""
    ammo: int
    score: int
    """Their energy, and in the lower places their time."""
    places: tuple[tuple[int, int], ...]
    """The number of each menu, and the index of the plan in it."""


def share(menus: list[list[Offer]], budget: Resources, work: Budget) -> list[int] | None:
    """Return the index of a plan in each menu such that their sum ranks first within the budget."""
    if not all(menus):
        return None
    costs = [[offer.cost for offer in menu] for menu in menus]
    prices = [round(_SCALE * price) for price in _ammo_prices(costs, budget, work)]
    priced = [[_SCALE * cost.energy + _worth(cost, prices) for cost in menu] for menu in costs]
    least = [min(values) for values in priced]
    floor = sum(least) - _worth(budget, prices)
    parts = math.lcm(*{offer.frames.denominator for menu in menus for offer in menu})
    times = [[n.numerator * parts // n.denominator for _, n in menu] for menu in menus]
    unit = 1 + sum(map(max, times))
    entries = [
        sorted(
            _Picks(value - least[number], _packed(cost), cost.energy * unit + time, ((number, at),))
            for at, (cost, time, value) in enumerate(zip(menu, spans, values, strict=True))
        )
        for number, (menu, spans, values) in enumerate(zip(costs, times, priced, strict=True))
    ]
    # Adding this makes a field's top bit light up just when its ammo is overdrawn.
    offset = _OVERDRAWN - _packed(budget.plus(Resources(missiles=1, supers=1, power_bombs=1)))
    target, ceiling, stride = max(0, -(-floor // _SCALE)), budget.energy, 1
    while target <= ceiling:
        if totals := _combine(entries, offset, target * _SCALE - floor, work):
            best = min(totals, key=lambda picks: (picks.score // unit, picks.ammo))
            if (energy := best.score // unit) <= target:
                return [index for _, index in sorted(best.places)]
            ceiling = min(ceiling, energy)
        if target == ceiling:
            break
        target, stride = min(ceiling, target + stride), stride + (stride + 1) // 2
    return None


def _packed(cost: Resources) -> int:
    """Return the ammo as one number, which adds as it does and sorts as plans are ranked."""
    return cost.power_bombs << 2 * _BITS | cost.supers << _BITS | cost.missiles


def _worth(cost: Resources, prices: list[N]) -> N:
    missile, super_missile, power_bomb = prices
    return missile * cost.missiles + super_missile * cost.supers + power_bomb * cost.power_bombs


def _combine(entries: list[list[_Picks]], offset: int, gap: int, work: Budget) -> list[_Picks]:
    """Return the best combination for each total of ammo, of those within `gap` of the floor."""
    totals = {offset: _Picks(0, offset, 0, ())}
    for menu in sorted(
        ([each for each in menu if each.excess <= gap] for menu in entries), key=len
    ):
        before, totals = totals, {}
        for excess, spent, score, places in before.values():
            room, tried = gap - excess, 0
            for more, ammo, added, place in menu:
                if more > room:
                    break
                tried += 1
                if not (total := spent + ammo) & _OVERDRAWN and (
                    total not in totals or score + added < totals[total].score
                ):
                    totals[total] = _Picks(excess + more, total, score + added, places + place)
            work.spend(1 + tried // 16)
    return list(totals.values())


def _ammo_prices(menus: list[list[Resources]], budget: Resources, work: Budget) -> list[float]:
    """Return prices that put the floor high, looking at no more plans than have been cheapest."""
    pools = [{menu[0]} for menu in menus]
    for _ in range(_PRICE_ROUNDS):
        prices = _best_prices(pools, budget)
        work.spend(sum(map(len, menus)) // 32)
        cheapest = [_cheapest(menu, prices) for menu in menus]
        if all(map(operator.contains, pools, cheapest)):
            break
        for pool, cost in zip(pools, cheapest, strict=True):
            pool.add(cost)
    return prices


def _cheapest(menu: Collection[Resources], prices: list[float]) -> Resources:
    return min(menu, key=lambda cost: cost.energy + _worth(cost, prices))


def _best_prices(pools: list[set[Resources]], budget: Resources) -> list[float]:
    """Maximise the floor, a concave function of three prices, by the ellipsoid method."""
    axes = range(3)
    centre = [budget.energy + 1.0] * 3
    shape = [[16 * centre[0] ** 2 * (i == j) for j in axes] for i in axes]
    best, highest = centre, -math.inf
    for _ in range(_PRICE_STEPS):
        if min(centre) < 0:
            slope = [float(price < 0) for price in centre]
        else:
            plans = (_cheapest(pool, centre) for pool in pools)
            used = Resources(*map(sum, zip(*plans, strict=True)))
            over = used.minus(budget)
            slope = [over.missiles, over.supers, over.power_bombs]
            if (floor := used.energy + _worth(over, centre)) > highest:
                best, highest = centre, floor
        step = [sum(map(operator.mul, row, slope)) for row in shape]
        if (size := sum(map(operator.mul, step, slope))) < 1e-6:
            break
        centre = [centre[i] + step[i] / (4 * math.sqrt(size)) for i in axes]
        shape = [
            [9 / 8 * (shape[i][j] - step[i] * step[j] / (2 * size)) for j in axes] for i in axes
        ]
    return best
