"""What a patch may change, and by how much."""

import enum
from collections.abc import Iterable
from typing import NamedTuple

import attrs

from gamerules import GameRulesError
from gamerules.plumbing.names import Choice
from gamerules.plumbing.validators import Bounded
from minicon_sim.limits import MAX_FIGURE
from minicon_sim.model.minicons import Minicon


class Stat(Choice):
    """A number that a patch can change. `PERKS` is the value of each perk."""

    HEALTH = enum.auto()
    ATTACK = enum.auto()
    PERKS = enum.auto()


@attrs.frozen
class Lever:
    """A stat that may change in multiples of `step`, by at most `max_change` percent.

    It also stays from `least` to `most`: `Lever("health", step=10, least=800)`.
    """

    stat: Stat = attrs.field(converter=Stat)
    step: int = attrs.field(default=1, kw_only=True, validator=Bounded(1, limit=MAX_FIGURE))
    max_change: float = attrs.field(
        default=50, kw_only=True, validator=Bounded(0, limit=1_000, whole=False)
    )
    least: int = attrs.field(default=1, kw_only=True, validator=Bounded(1, limit=MAX_FIGURE))
    most: int = attrs.field(
        default=MAX_FIGURE, kw_only=True, validator=Bounded(1, limit=MAX_FIGURE)
    )

    def __attrs_post_init__(self) -> None:
        if self.least > self.most:
            raise GameRulesError(f"{self.stat} cannot be from {self.least} to {self.most}")


class Dial(NamedTuple):
    """One number of one minicon under a lever. `perk` says which, if it is a perk's value."""

    lever: Lever
    perk: int = 0

    def read(self, minicon: Minicon) -> int:
        if self.lever.stat is Stat.PERKS:
            return minicon.perks[self.perk].value if self.perk < len(minicon.perks) else 0
        return minicon.health if self.lever.stat is Stat.HEALTH else minicon.attack

    def written(self, minicon: Minicon, value: int) -> Minicon:
        if value == self.read(minicon):
            return minicon
        if self.lever.stat is Stat.HEALTH:
            return attrs.evolve(minicon, health=value)
        if self.lever.stat is Stat.ATTACK:
            return attrs.evolve(minicon, attack=value)
        perks = list(minicon.perks)
        perks[self.perk] = attrs.evolve(perks[self.perk], value=value)
        return attrs.evolve(minicon, perks=perks)

    def allowed(self, base: int, change: float) -> int:
        """Return the value nearest to `base + change` that the lever allows."""
        lever = self.lever
        reach = int(base * lever.max_change / 100)
        down = max(0, min(reach, base - lever.least)) // lever.step
        up = max(0, min(reach, lever.most - base)) // lever.step
        return base + lever.step * max(-down, min(round(change / lever.step), up))

    def name(self, minicon: Minicon) -> str:
        if self.lever.stat is not Stat.PERKS:
            return self.lever.stat.value
        return f"{minicon.perks[self.perk].trigger} {minicon.perks[self.perk].effect}"


def dials_of(levers: Iterable[Lever]) -> list[Dial]:
    """Return each number that the levers can move. A minicon has at most two perks."""
    return [
        Dial(lever, perk)
        for lever in levers
        for perk in range(2 if lever.stat is Stat.PERKS else 1)
    ]
