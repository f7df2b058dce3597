"""Sharing one stock of ammo among several fights, so that they cost the least in all.

Each fight has a menu of plans, and trying every combination would take too long. So each ammo
type is first given a price in energy. At any prices, the cheapest plan of each menu, less the
price of the whole stock, is a floor under the total energy. A combination near that floor can
only use plans near the cheapest of their menus, and few are. Floats choose the prices, which
bear on the speed alone; the floor and the search are exact.
"""

import math
import operator
from collections.abc import Sequence
from typing import Any

from boss_scenarios.rules.fights.pace import Work

Cost = tuple[int, int, int, int, int]
"""Energy, Power Bombs, Supers, Missiles, and frames in any one unit."""

_SCALE = 4096
_PRICE_ROUNDS = 30
_PRICE_STEPS = 300
_BITS = 24
_OVERDRAWN = sum(1 << (_BITS * place - 1) for place in (1, 2, 3))


def share(menus: list[list[Cost]], budget: Sequence[int], work: Work) -> list[int] | None:
    """Return the index of a plan in each menu such that their sum ranks first within the budget."""
    if not all(menus):
        return None
    prices = [_SCALE, *(round(_SCALE * price) for price in _ammo_prices(menus, budget, work))]
    priced = [[sum(map(operator.mul, prices, cost)) for cost in menu] for menu in menus]
    least = [min(values) for values in priced]
    floor = sum(least) - sum(map(operator.mul, prices[1:], budget[1:]))
    unit = 1 + sum(max(cost[4] for cost in menu) for menu in menus)
    entries = [
        sorted(
            (value - lowest, _packed(cost[1:4]), cost[0] * unit + cost[4], (number, index))
            for index, (cost, value) in enumerate(zip(menu, values, strict=True))
        )
        for number, (menu, values, lowest) in enumerate(zip(menus, priced, least, strict=True))
    ]
    # Adding this makes a field's top bit light up just when its ammo is overdrawn.
    offset = _OVERDRAWN - _packed([count + 1 for count in budget[1:4]])
    target, ceiling, stride = max(0, -(-floor // _SCALE)), budget[0], 1
    while target <= ceiling:
        if totals := _combine(entries, offset, target * _SCALE - floor, work):
            energy, _, _, trail = min(
                (score // unit, ammo, score, trail) for ammo, (score, _, trail) in totals.items()
            )
            if energy <= target:
                return [index for _, index in sorted(trail)]
            ceiling = min(ceiling, energy)
        if target == ceiling:
            break
        target, stride = min(ceiling, target + stride), stride + (stride + 1) // 2
    return None


def _packed(ammo: Sequence[int]) -> int:
    return ammo[0] << 2 * _BITS | ammo[1] << _BITS | ammo[2]


def _combine(
    entries: list[list[tuple[int, int, int, tuple[int, int]]]], offset: int, gap: int, work: Work
) -> dict[int, tuple[int, int, tuple[Any, ...]]]:
    """Return the best combination for each total of ammo, of those within `gap` of the floor."""
    totals: dict[int, tuple[int, int, tuple[Any, ...]]] = {offset: (0, 0, ())}
    for menu in sorted(([entry for entry in menu if entry[0] <= gap] for menu in entries), key=len):
        before, totals = totals, {}
        for spent, (score, excess, trail) in before.items():
            room, tried = gap - excess, 0
            for more, ammo, added, pick in menu:
                if more > room:
                    break
                tried += 1
                if not (total := spent + ammo) & _OVERDRAWN and (
                    total not in totals or score + added < totals[total][0]
                ):
                    totals[total] = score + added, excess + more, (*trail, pick)
            work.spend(1 + tried // 16)
    return totals


def _ammo_prices(menus: list[list[Cost]], budget: Sequence[int], work: Work) -> list[float]:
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


def _cheapest(menu: list[Cost] | set[Cost], prices: list[float]) -> Cost:
    a, b, c = prices
    return min(menu, key=lambda cost: cost[0] + a * cost[1] + b * cost[2] + c * cost[3])


def _best_prices(pools: list[set[Cost]], budget: Sequence[int]) -> list[float]:
    """Maximise the floor, a concave function of three prices, by the ellipsoid method."""
    axes = range(3)
    centre = [budget[0] + 1.0] * 3
    shape = [[16 * centre[0] ** 2 * (i == j) for j in axes] for i in axes]
    best, highest = centre, -math.inf
    for _ in range(_PRICE_STEPS):
        if min(centre) < 0:
            slope = [float(price < 0) for price in centre]
        else:
            plans = (_cheapest(pool, centre) for pool in pools)
            energy, *used = map(sum, zip(*plans, strict=True))
            slope = [used[i] - budget[1 + i] for i in axes]
            if (floor := energy + sum(map(operator.mul, centre, slope))) > highest:
                best, highest = centre, floor
        step = [sum(map(operator.mul, row, slope)) for row in shape]
        if (size := sum(map(operator.mul, step, slope))) < 1e-6:
            break
        centre = [centre[i] + step[i] / (4 * math.sqrt(size)) for i in axes]
        shape = [
            [9 / 8 * (shape[i][j] - step[i] * step[j] / (2 * size)) for j in axes] for i in axes
        ]
    return best
