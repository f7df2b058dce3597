"""What a farm gives in the time that the player is willing to spend on it."""

import math
from collections.abc import Iterable, Mapping
from fractions import Fraction

from boss_scenarios.model.combatants import DROP_TOTAL, Enemy
from boss_scenarios.model.resources import Resources
from boss_scenarios.model.room import FarmDrop

ROOM_RESET_FRAMES = 400
"""Two door transitions and a turn in the next room, which the data's cycles leave out."""


def cycle_yield(drops: Iterable[FarmDrop], enemies: Mapping[str, Enemy]) -> Resources:
    """Return what one cycle gives on average, in the 102nds that drop tables count in."""
    totals = [Fraction(0)] * 4
    for drop in drops:
        if enemy := enemies.get(drop.enemy):
            means = (enemy.drops.mean_energy, *enemy.drops.mean_ammo)
            totals = [total + drop.count * mean for total, mean in zip(totals, means, strict=True)]
    energy, missiles, supers, power_bombs = (math.floor(total * DROP_TOTAL) for total in totals)
    return Resources(energy, 0, missiles, supers, power_bombs)


def farmed(
    before: Resources, after: Resources, gives: Resources, cycles: int, capacity: Resources
) -> Resources:
    """Return what Samus has once she has farmed, from what one cycle took her to.

    A farm raises each resource to what its cycles would give from nothing, so that doing it twice
    is no way round the time limit. One that costs more of anything than it gives is of no use.
    """
    spent = before.pooled.minus(after.pooled)
    nets = [gain - DROP_TOTAL * max(0, cost) for gain, cost in zip(gives, spent, strict=True)]
    if min(nets) < 0:
        return after
    energy, _, *ammo = (cycles * net // DROP_TOTAL for net in nets)
    levels = (energy, energy - capacity.energy, *ammo)
    return Resources(*map(max, after, map(min, levels, capacity)))
