"""What a patch may change, and by how much."""

import enum
from collections import Counter
from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

import attrs

from gamerules import GameRulesError
from gamerules.plumbing.names import Choice
from gamerules.plumbing.text import printable
from gamerules.plumbing.validators import Bounded
from minicon_sim.limits import MAX_FIGURE
from minicon_sim.model.minicons import Minicon, Perk, family
from minicon_sim.model.roster import Roster


class Stat(Choice):
    """A number that a patch can change. `PERKS` is each perk's value, or what it summons."""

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

    def values(self, base: int) -> range:
        """Return the values that a number may be given, which include the one that it has."""
        reach = int(base * self.max_change / 100)
        down = max(0, min(reach, base - self.least)) // self.step
        up = max(0, min(reach, self.most - base)) // self.step
        return range(base - down * self.step, base + up * self.step + 1, self.step)


class Dial(NamedTuple):
    """One number of a minicon: a `field` of the minicon or perk that `path` leads to.

    Each step of the path is a perk's place. A summon leads on to the minicon that it brings.
    """

    field: str
    path: tuple[int, ...] = ()

    @property
    def stat(self) -> Stat:
        """The stat whose lever moves it."""
        return Stat.PERKS if self.path else Stat(self.field)

    def read(self, minicon: Minicon) -> int:
        if not self.path:
            return int(getattr(minicon, self.field))
        perk = minicon.perks[self.path[0]]
        return perk.value if perk.minicon is None else self._inner.read(perk.minicon)

    def written(self, minicon: Minicon, value: int) -> Minicon:
        if self.stat is Stat.HEALTH:
            return attrs.evolve(minicon, health=value)
        if self.stat is Stat.ATTACK:
            return attrs.evolve(minicon, attack=value)
        perks, place = list(minicon.perks), self.path[0]
        if (summoned := perks[place].minicon) is None:
            perks[place] = attrs.evolve(perks[place], value=value)
        else:
            perks[place] = attrs.evolve(perks[place], minicon=self._inner.written(summoned, value))
        return attrs.evolve(minicon, perks=perks)

    def name(self, minicon: Minicon) -> str:
        if not self.path:
            return self.field
        place, names = self.path[0], list(map(_perk_name, minicon.perks))
        name = names[place] + (f" (perk {place + 1})" if names.count(names[place]) > 1 else "")
        summoned = minicon.perks[place].minicon
        return name if summoned is None else f"{name} {self._inner.name(summoned)}"

    @property
    def _inner(self) -> "Dial":
        return Dial(self.field, self.path[1:])


def _perk_name(perk: Perk) -> str:
    return f"{perk.trigger} {perk.effect}" if perk.minicon is None else f"{perk.minicon.name}'s"


def dials_of(minicon: Minicon, shared: Container[str] = ()) -> list[Dial]:
    """Return each number of a minicon, and of those that it summons unless they are `shared`."""
    dials = [Dial("health"), Dial("attack")]
    for place, perk in enumerate(minicon.perks):
        if perk.minicon is None:
            dials.append(Dial("value", (place,)))
        elif perk.minicon.name not in shared:
            inner = dials_of(perk.minicon, shared)
            dials += (Dial(each.field, (place, *each.path)) for each in inner)
    return dials


def movable_numbers(
    roster: Roster, given: Iterable[Lever | Stat | str], keep: str | Iterable[str]
) -> list[dict[Dial, range]]:
    """Return the values that each dial of each minicon may be given.

    A minicon that is used in several places has no dial in its summoners, lest it become two.
    """
    items = [given] if isinstance(given, str) else given
    listed = [each if isinstance(each, Lever) else Lever(each) for each in items]
    levers = {lever.stat: lever for lever in listed}
    if not levers or len(levers) < len(listed):
        raise GameRulesError("tuning needs at least one stat, and each only once")
    kept = {minicon.name for minicon in roster.lineup(keep)}
    shared = {name for name, uses in Counter(e.name for e in family(*roster)).items() if uses > 1}
    return [
        {
            dial: levers[dial.stat].values(dial.read(minicon))
            for dial in dials_of(minicon, shared)
            if dial.stat in levers and minicon.name not in kept
        }
        for minicon in roster
    ]


def with_summons_alike(old: Iterable[Minicon], new: Sequence[Minicon]) -> tuple[Minicon, ...]:
    """Return a roster's new minicons, with each one's edits also made wherever it is summoned."""
    edited = dict(zip(old, new, strict=True))

    def linked(minicon: Minicon) -> Minicon:
        perks = [
            attrs.evolve(perk, minicon=linked(edited.get(perk.minicon, perk.minicon)))
            if perk.minicon
            else perk
            for perk in minicon.perks
        ]
        return attrs.evolve(minicon, perks=perks)

    return tuple(map(linked, new))


@attrs.frozen
class Edit:
    """One changed number. `stat` is such as "health", "hurt heal" or "Chick's attack"."""

    minicon: str
    stat: str
    before: int
    after: int

    def __str__(self) -> str:
        return f"{printable(self.stat)} {self.before} -> {self.after}"


def edits_between(old: Minicon, new: Minicon) -> list[Edit]:
    """Return the numbers that differ, among those that both minicons have."""
    kept = set(dials_of(new))
    return [
        Edit(old.name, dial.name(old), dial.read(old), dial.read(new))
        for dial in dials_of(old)
        if dial in kept and dial.read(old) != dial.read(new)
    ]
