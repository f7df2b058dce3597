"""One side during a battle: its members, their perks, and the order in which they stand."""

from collections.abc import Iterable, Iterator

from minicon_sim.model.events import POSITIONS
from minicon_sim.model.match import Side
from minicon_sim.model.minicons import Minicon, Perk, Target, Trigger
from minicon_sim.rules.fighters import Fighter

MOST_SLOTS = 32
"""Once a side has used so many slots, a summon does nothing."""


def steps_of(minicon: Minicon) -> int:
    """Return what a minicon counts, each round, towards the limit on a battle's work."""
    steps = 1
    for perk in minicon.perks:
        steps += len(perk.targets) + perk.targets.count(Target.ALL) * (MOST_SLOTS - 1)
    return steps


class Member(Fighter):
    """A fighter in a team, with the one that stands directly `behind` it, alive or dead.

    `ready` has each trigger's unspent perks, by their places from 1.
    """

    __slots__ = ("_casts", "behind", "ready", "team")

    def __init__(self, minicon: Minicon, team: "Team") -> None:
        Fighter.__init__(self, minicon, POSITIONS[team.side][len(team.slots)])
        self.team = team
        self.behind: Member | None = None
        self.ready: dict[Trigger, dict[int, Perk]] = {}
        self._casts: list[int] = []
        for place, perk in enumerate(minicon.perks, start=1):
            self.ready.setdefault(perk.trigger, {})[place] = perk

    def next_living(self) -> "Member | None":
        """Return the first living member behind this one."""
        member = self.behind
        while member and not member.health:
            member = member.behind
        return member

    def count_cast(self, place: int, perk: Perk) -> None:
        """Count a cast of a perk that has `times`. Once spent, it is as if absent."""
        self._casts.append(place)
        if self._casts.count(place) == perk.times:
            perks = self.ready[perk.trigger]
            self.ready[perk.trigger] = {at: perks[at] for at in perks if at != place}


class Team:
    """`slots` has everyone by slot number, and `living` has the living as they stand."""

    def __init__(self, side: Side, lineup: Iterable[Minicon]) -> None:
        self.side = side
        self.steps = 0
        self.slots: list[Member] = []
        for minicon in lineup:
            self._enlist(minicon, self.slots[-1] if self.slots else None)
        self.living = self.slots.copy()

    def row(self) -> Iterator[Member]:
        """Yield everyone as they stand, the dead included."""
        member: Member | None = self.slots[0]
        while member:
            yield member
            member = member.behind

    def summon(self, minicon: Minicon, summoner: Member) -> Member | None:
        """Stand a newcomer directly behind its summoner, alive or dead, if a slot is left."""
        if len(self.slots) >= MOST_SLOTS:
            return None
        self._enlist(minicon, summoner)
        self.living = [member for member in self.row() if member.health]
        return self.slots[-1]

    def _enlist(self, minicon: Minicon, ahead: Member | None) -> None:
        member = Member(minicon, self)
        if ahead:
            member.behind, ahead.behind = ahead.behind, member
        self.slots.append(member)
        self.steps += steps_of(minicon)
