"""Asking what a fight would take of a Samus who has too little energy for it."""

import attrs

from boss_scenarios.limits import MAX_TANKS
from boss_scenarios.model.loadout import BASE_ENERGY, TANK_ENERGY
from boss_scenarios.requirements.samus import Context, Samus


def with_ample_energy(samus: Samus) -> Samus:
    """Return her with the same ammo, and as many full energy tanks as a loadout can have."""
    loadout = attrs.evolve(samus.context.loadout, energy_tanks=MAX_TANKS)
    context = attrs.evolve(samus.context, loadout=loadout)
    ample = samus.resources._replace(energy=context.capacity.energy)
    return samus._replace(context=context).having(ample)


def tanks_to_survive(energy: int, context: Context) -> int:
    """Return the fewest energy tanks that survive a cost, beside the reserves that she can use."""
    regular = energy + 1 - context.loadout.capacity.reserve_energy
    if not context.meets("canManageReserves"):
        # The reserves then count for no more than her regular energy, so that must be half.
        regular = max(regular, energy // 2 + 1)
    return max(0, -((BASE_ENERGY - regular) // TANK_ENERGY))
