"""The leaves that check, spend, drain or refill one resource."""

from collections.abc import Iterable, Sequence

import attrs

from boss_scenarios.model.resources import AMMO_INDEX, Resources
from boss_scenarios.requirements.leaves import Check, Element, Settled, Shortfall
from boss_scenarios.requirements.samus import Context, Linked, Samus, Tree
from gamerules.plumbing.names import Choice


class Resource(Choice):
    """What Samus can hold. `Energy` is regular and reserve energy together."""

    REGULAR_ENERGY = "RegularEnergy"
    RESERVE_ENERGY = "ReserveEnergy"
    MISSILE = "Missile"
    SUPER = "Super"
    POWER_BOMB = "PowerBomb"
    ENERGY = "Energy"

    def amount(self, resources: Resources) -> int:
        """Return how much of it there is among some resources."""
        return sum(map(resources.__getitem__, _FIELDS[self]))


_REGULAR, _RESERVE = 0, 1
_FIELDS = {
    Resource.REGULAR_ENERGY: (_REGULAR,),
    Resource.RESERVE_ENERGY: (_RESERVE,),
    Resource.ENERGY: (_REGULAR, _RESERVE),
    **{Resource(ammo): (field,) for ammo, field in AMMO_INDEX.items()},
}
"""Where in `Resources` each is counted."""
_HELD_IN = {
    Resource.REGULAR_ENERGY: frozenset[str](),
    Resource.RESERVE_ENERGY: frozenset(["ReserveTank"]),
    Resource.ENERGY: frozenset[str](),
    **{Resource(ammo): frozenset([ammo.value]) for ammo in AMMO_INDEX},
}
"""The expansion without which she can hold none."""


@attrs.frozen
class _Check(Check):
    resource: Resource
    count: int

    def _has(self, samus: Samus) -> int:
        return self.resource.amount(samus.resources)

    def lacking(self, state: Samus) -> Tree:
        return Shortfall(f"{self} (has {self._has(state)})")


class Available(_Check):
    """At least this much is in hand."""

    def names(self, linked: Linked) -> frozenset[str]:
        return _HELD_IN[self.resource]

    def settle(self, context: Context) -> Settled:
        return self.outcomes if self.resource.amount(context.capacity) else not self.count

    def holds(self, state: Samus) -> bool:
        return self._has(state) >= self.count

    def __str__(self) -> str:
        return f"{self.count} {self.resource} in hand"


class MissingAtMost(_Check):
    """What is in hand is within this much of full."""

    @property
    def fragile(self) -> bool:
        return True

    def holds(self, state: Samus) -> bool:
        return self.resource.amount(state.context.capacity) - self._has(state) <= self.count

    def __str__(self) -> str:
        return f"{self.resource} within {self.count} of full"


class Capacity(Available):
    """At least this much can be held."""

    def settle(self, context: Context) -> Settled:
        return self.holds(Samus(context.capacity, context)) or super().settle(context)

    def _has(self, samus: Samus) -> int:
        return self.resource.amount(samus.context.loadout.capacity)

    def __str__(self) -> str:
        return f"{self.resource} capacity of {self.count}"


class MaxCapacity(Capacity):
    """No more than this can be held."""

    @property
    def fragile(self) -> bool:
        return True

    def settle(self, context: Context) -> Settled:
        return self.outcomes

    def holds(self, state: Samus) -> bool:
        return self._has(state) <= self.count

    def __str__(self) -> str:
        return f"{self.resource} capacity of at most {self.count}"


@attrs.frozen
class _Change(Element):
    resource: Resource
    count: int


class Consume(_Change):
    """This much is spent, whatever suits are held. Regular energy must stay above 0."""

    def outcomes(self, state: Samus) -> Sequence[Samus]:
        if self.resource.amount(state.resources) < self._needed():
            return ()
        return (_lowered(state, _FIELDS[self.resource], self.count),)

    def lacking(self, state: Samus) -> Tree:
        has = self.resource.amount(state.resources)
        return Shortfall(f"{self._needed()} {self.resource} to spend {self.count} (has {has})")

    def _needed(self) -> int:
        return self.count + (_REGULAR in _FIELDS[self.resource])

    def __str__(self) -> str:
        return f"{self.count} {self.resource}"


class Drain(_Change):
    """Up to this much is lost."""

    def outcomes(self, state: Samus) -> Sequence[Samus]:
        return (_lowered(state, _FIELDS[self.resource], self.count),)

    def __str__(self) -> str:
        return f"losing up to {self.count} {self.resource}"


class AtMost(_Change):
    """All above this much is lost, reserves first."""

    def outcomes(self, state: Samus) -> Sequence[Samus]:
        excess = max(0, self.resource.amount(state.resources) - self.count)
        return (_lowered(state, reversed(_FIELDS[self.resource]), excess),)

    def __str__(self) -> str:
        return f"keeping at most {self.count} {self.resource}"


@attrs.frozen
class Refill(Element):
    """A resource rises to a limit, or to its capacity. Regular energy fills before the reserves."""

    resource: Resource
    limit: int | None = None

    @property
    def gives(self) -> bool:
        return True

    def outcomes(self, state: Samus) -> Sequence[Samus]:
        amounts, capacity = list(state.resources), state.context.capacity
        limit = self.resource.amount(capacity) if self.limit is None else self.limit
        for field in _FIELDS[self.resource]:
            amounts[field] = max(amounts[field], min(limit, capacity[field]))
            limit -= capacity[field]
        return (state.having(Resources(*amounts)),)

    def __str__(self) -> str:
        return f"refilling {self.resource}"


def _lowered(samus: Samus, fields: Iterable[int], amount: int) -> Samus:
    """Return Samus with up to an amount taken from each field in turn. She never dies of it."""
    amounts = list(samus.resources)
    for field in fields:
        taken = min(amount, amounts[field] - (field == _REGULAR))
        amounts[field] -= taken
        amount -= taken
    return samus.having(Resources(*amounts))
