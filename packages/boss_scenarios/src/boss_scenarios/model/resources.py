"""Samus's five resources: what she has, what she can hold, and what something costs."""

import operator
from typing import NamedTuple

from gamerules.plumbing.names import Choice
from gamerules.requirements import Counts


class Ammo(Choice):
    """The three ammo types."""

    MISSILE = "Missile"
    SUPER = "Super"
    POWER_BOMB = "PowerBomb"


class Resources(NamedTuple):
    """An amount of each resource. `energy` is regular energy, apart from the reserves."""

    energy: int = 0
    """Regular energy."""
    reserve_energy: int = 0
    """Reserve energy."""
    missiles: int = 0
    """Missiles."""
    supers: int = 0
    """Super Missiles."""
    power_bombs: int = 0
    """Power Bombs."""

    @property
    def total_energy(self) -> int:
        """Regular and reserve energy together."""
        return self.energy + self.reserve_energy

    @property
    def pooled(self) -> "Resources":
        """The same amounts, with the reserves counted as regular energy."""
        return Resources(self.total_energy, 0, self.missiles, self.supers, self.power_bombs)

    @property
    def rank(self) -> tuple[int, int, int, int]:
        """A key that sorts by total energy, then Power Bombs, Supers and Missiles."""
        return self.energy + self.reserve_energy, self.power_bombs, self.supers, self.missiles

    @property
    def ammo_counts(self) -> Counts:
        """The ammo types of which there is some, by name."""
        return Counts({kind.value: self.ammo(kind) for kind in Ammo if self.ammo(kind) > 0})

    def ammo(self, kind: Ammo) -> int:
        """Return the amount of one ammo type."""
        return self[AMMO_INDEX[kind]]

    def plus(self, other: "Resources") -> "Resources":
        """Return the sum of each resource."""
        return Resources(*map(operator.add, self, other))

    def minus(self, other: "Resources") -> "Resources":
        """Return the difference in each resource, which may be negative."""
        return Resources(*map(operator.sub, self, other))

    def covers(self, other: "Resources") -> bool:
        """Return whether this is at least as much of all five."""
        energy, reserve_energy, missiles, supers, power_bombs = self
        return (
            missiles >= other.missiles
            and supers >= other.supers
            and power_bombs >= other.power_bombs
            and energy >= other.energy
            and reserve_energy >= other.reserve_energy
        )

    def after(self, cost: "Resources") -> "Resources | None":
        """Return what is left after a cost, or None if Samus cannot pay it and live.

        Regular energy pays down to 1, and then the reserves pay.
        """
        energy, reserve_energy, missiles, supers, power_bombs = map(operator.sub, self, cost)
        if energy < 1:
            energy, reserve_energy = 1, reserve_energy + energy - 1
        if reserve_energy < 0 or missiles < 0 or supers < 0 or power_bombs < 0:
            return None
        # Half the time of the named constructor, on the hot path of every search.
        return tuple.__new__(Resources, (energy, reserve_energy, missiles, supers, power_bombs))


AMMO_FIELD = {Ammo.MISSILE: "missiles", Ammo.SUPER: "supers", Ammo.POWER_BOMB: "power_bombs"}
"""The field of `Resources`, `State` and `Loadout` that counts each ammo type."""

AMMO_INDEX = {kind: Resources._fields.index(field) for kind, field in AMMO_FIELD.items()}
