"""When the reserves can pay for an enemy's hit or for a shinespark.

These rules follow the notes on `canManageReserves` and `canPauseAbuse` in sm-json-data. The cap
that they also set on the reserves is in `Context.capacity`.
"""

from boss_scenarios.model.loadout import BASE_ENERGY
from boss_scenarios.model.resources import Resources
from boss_scenarios.requirements.samus import Context

SHINESPARK_FLOOR = 29

_LONGEST_SPARK_WITH_ONE_REFILL = 120


def after_hits(has: Resources, damage: int, hits: int, context: Context) -> Resources | None:
    """Return what some hits from an enemy leave, or None if Samus dies."""
    total, capacity = Resources(damage * hits), context.capacity.energy
    if total.energy < has.energy or not has.reserve_energy:
        return has.after(total)
    if not context.meets("canManageReserves"):
        # She takes the hits that she can, and refills before the one that would kill her.
        taken = (has.energy - 1) // damage
        refilled = _refilled(has._replace(energy=has.energy - taken * damage), capacity)
        return refilled.after(Resources(damage * (hits - taken)))
    if damage < capacity:
        return has.after(total)
    if context.meets("canPauseAbuse"):
        if left := has.after(total):
            return left
        before_last = has.after(Resources(damage * (hits - 1)))
    else:
        before_last = has if hits == 1 else None
    # A hit that empties her sets off the reserves, which she has drained to keep her i-frames.
    if before_last and before_last.reserve_energy:
        return has._replace(energy=1, reserve_energy=0)
    return None


def after_spark(has: Resources, frames: int, needed: int, context: Context) -> Resources | None:
    """Return what a shinespark leaves, or None if it stops before the frames that are needed."""
    if needed > 0 and has.energy < SHINESPARK_FLOOR + needed:
        if refills_in_flight(needed, context):
            reserve = has.total_energy - needed - SHINESPARK_FLOOR
            left = has._replace(energy=SHINESPARK_FLOOR, reserve_energy=reserve)
            return left if reserve >= 0 else None
        has = _refilled(has, context.capacity.energy)
        if has.energy < SHINESPARK_FLOOR + needed:
            return None
    return has._replace(energy=max(has.energy - frames, min(has.energy, SHINESPARK_FLOOR)))


def refills_in_flight(frames: int, context: Context) -> bool:
    """Return whether the player can keep a shinespark of this length going from the reserves."""
    return context.meets("canManageReserves") and (
        frames <= _LONGEST_SPARK_WITH_ONE_REFILL
        or context.capacity.energy > BASE_ENERGY
        or context.meets("canPauseAbuse")
    )


def _refilled(has: Resources, capacity: int) -> Resources:
    """Return her energy after a refill that empties the reserves, wasting what does not fit."""
    return has._replace(energy=min(capacity, has.total_energy), reserve_energy=0)
