"""The exact search for mixed-weapon plans.

Everything rests on one question, `find`: is there a plan within a budget? The energy budget
becomes a time limit, which leaves a knapsack of at most four guns. The best plan comes from
tightening the budget, one resource after another.
"""

import operator
from collections.abc import Iterator

from boss_scenarios.rules.fights.guns import (
    ENERGY,
    FRAMES,
    MISSILES,
    NO_AMMO,
    POWER_BOMBS,
    Armoury,
    Gun,
    Kit,
    Picks,
)
from boss_scenarios.rules.fights.pace import Pace, Work


def find(armoury: Armoury, pace: Pace, budget: list[int], work: Work) -> Picks | None:
    """Return some plan within the budget, or None if there is none."""
    limit = pace.longest(budget[ENERGY], min(budget[FRAMES], armoury.longest), armoury.step, work)
    if pace.steady:
        picks = _kill(armoury, armoury.hp, budget, limit, work)
        return picks and _minimal(picks, armoury.hp)
    # Granting the drops of the longest fight allowed loses no plan, but may admit false ones.
    picks = _kill(armoury, armoury.hp, pace.stock(budget, limit), limit, work)
    if picks is None:
        return None
    picks = _minimal(picks, armoury.hp)
    if all(map(operator.le, pace.cost(picks), budget)):
        return picks
    return next((picks for picks, _ in plans(armoury, pace, budget, work)), None)


def cheapest(armoury: Armoury, pace: Pace, budget: list[int], work: Work) -> Picks | None:
    """Return the first plan by rank that is within the budget, or None if there is none."""
    best = find(armoury, pace, budget, work)
    if best is None:
        return None
    budget, cost = budget.copy(), pace.cost(best)
    for resource in range(FRAMES + 1):
        # The plan in hand is often the best already, so try just below it before halving.
        least, probe = 0, cost[resource] - 1
        while least < cost[resource]:
            budget[resource] = probe
            if found := find(armoury, pace, budget, work):
                best, cost = found, pace.cost(found)
            else:
                least = probe + 1
            probe = (least + cost[resource] - 1) // 2
        budget[resource] = cost[resource]
    return best


def plans(
    armoury: Armoury, pace: Pace, budget: list[int], work: Work
) -> Iterator[tuple[Picks, list[int]]]:
    """Yield the plans within the budget with their costs, but for some that another beats."""
    limit = pace.longest(budget[ENERGY], min(budget[FRAMES], armoury.longest), armoury.step, work)
    stock = pace.stock(budget, limit)
    # A weak gun can only pay by drawing the fight out, which gains nothing at a steady pace.
    guns: dict[int, list[Gun]] = {slot: [] for slot in range(NO_AMMO + 1)}
    for gun in armoury.strongest if pace.steady else armoury.guns:
        if gun.price <= budget[gun.slot]:
            guns[gun.slot].append(gun)

    def extend(slot: int, hp: int, time: int, picks: Picks) -> Iterator[Picks]:
        if slot > MISSILES:
            for gun in guns[NO_AMMO]:
                work.spend()
                attacks = -(-hp // gun.damage)
                if gun.window_frames(attacks) > time:
                    continue
                if _all_needed(picks, attacks * gun.damage - hp):
                    yield [*picks, (gun, attacks)]
            return
        later = [0] * (slot + 1) + stock[slot + 1 :]
        # With one gun left to try, trying it is as quick as asking whether it is worth trying.
        last = slot == MISSILES and len(guns[NO_AMMO]) < 2
        if last or _kill(armoury, hp, later, time, work):
            yield from extend(slot + 1, hp, time, picks)
        for gun in guns[slot]:
            most = min(stock[slot] // gun.price, time // gun.frames * gun.burst)
            for attacks in range(1, most + 1):
                work.spend()
                hp_left, time_left = hp - attacks * gun.damage, time - gun.window_frames(attacks)
                if hp_left <= 0:
                    if _all_needed(picks, -hp_left):
                        yield [*picks, (gun, attacks)]
                    break
                if last or _kill(armoury, hp_left, later, time_left, work):
                    yield from extend(slot + 1, hp_left, time_left, [*picks, (gun, attacks)])

    for picks in extend(POWER_BOMBS, armoury.hp, limit, []):
        work.spend()
        cost = pace.cost(picks)
        if all(map(operator.le, cost, budget)):
            yield picks, cost


def _all_needed(picks: Picks, overkill: int) -> bool:
    return all(gun.damage > overkill for gun, _ in picks)


def _minimal(picks: Picks, hp: int) -> Picks:
    """Return a killing plan without the attacks that it can spare."""
    overkill, kept = -hp, []
    for gun, attacks in picks:
        overkill += gun.damage * attacks
    for gun, attacks in picks:
        spare = min(attacks, overkill // gun.damage)
        overkill -= spare * gun.damage
        if attacks > spare:
            kept.append((gun, attacks - spare))
    return kept


def _kill(armoury: Armoury, hp: int, stock: list[int], time: int, work: Work) -> Picks | None:
    """Return attacks that deal `hp` in `time` with the ammo in stock, if any do."""
    if time > 0:
        for kit in armoury.kits:
            if picks := _pack(kit, hp, stock, time, work):
                return picks
    return None


def _pack(kit: Kit, hp: int, stock: list[int], time: int, work: Work) -> Picks | None:
    """Branch and bound: as much of the fastest gun as fits, then less and less of it."""
    work.spend()
    damage, burst, frames, slot, price, _ = gun = kit[0]
    attacks = min(stock[slot] // price, time // frames * burst)
    if attacks * damage >= hp:
        return [(gun, -(-hp // damage))]
    if not (rest := kit[1:]):
        return None
    for bursts in range(-(-attacks // burst), -1, -1):
        attacks = min(attacks, bursts * burst)
        hp_left, time_left = hp - attacks * damage, time - bursts * frames
        if _within_reach(rest, hp_left, stock, time_left):
            if picks := _pack(rest, hp_left, stock, time_left, work):
                picks.append((gun, attacks))
                return picks
        elif attacks == bursts * burst:
            # Giving a full burst's time to slower guns can only fall further short.
            break
    return None


def _within_reach(kit: Kit, hp: int, stock: list[int], time: int) -> bool:
    """Return whether the guns could deal `hp` in `time` if attacks came in fractions."""
    for damage, burst, frames, slot, price, _ in kit:
        attacks = stock[slot] // price
        if attacks * frames >= time * burst:
            return time * burst * damage >= hp * frames
        hp -= attacks * damage
        if hp <= 0:
            return True
        time -= attacks * frames // burst
    return False
