"""One side during a battle: its members, their perks, and the order in which they stand."""

from collections.abc import Iterable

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
    """A fighter in a team. `ready` has each trigger's unspent perks, by their places from 1."""

    __slots__ = ("_casts", "ready", "team")

    def __init__(self, minicon: Minicon, team: "Team") -> None:
        Fighter.__init__(self, minicon, POSITIONS[team.side][len(team.slots)])
        self.team = team
        self.ready: dict[Trigger, dict[int, Perk]] = {}
        self._casts: list[int] = []
        for place, perk in enumerate(minicon.perks, start=1):
            self.ready.setdefault(perk.trigger, {})[place] = perk

    def count_cast(self, place: int, perk: Perk) -> None:
        """Count a cast of a perk that has `times`. Once spent, it is as if absent."""
        self._casts.append(place)
        if self._casts.count(place) == perk.times:
            perks = self.ready[perk.trigger]
            self.ready[perk.trigger] = {at: perks[at] for at in perks if at != place}


class Team:
    """`slots` is everyone by slot number. `row` is everyone as they stand, and `living` too."""

    def __init__(self, side: Side, lineup: Iterable[Minicon]) -> None:
        self.side = side
        self.steps = 0
        self.slots: list[Member] = []
        self.row = [self._enlist(minicon) for minicon in lineup]
        self.living = self.row.copy()

    def summon(self, minicon: Minicon, summoner: Member) -> Member | None:
        """Stand a newcomer directly behind its summoner, alive or dead, if a slot is left."""
        if len(self.slots) >= MOST_SLOTS:
            return None
        newcomer = self._enlist(minicon)
        self.row.insert(self.row.index(summoner) + 1, newcomer)
        self.living = [member for member in self.row if member.health]
        return newcomer

    def next_behind(self, cursor: Member) -> Member | None:
        """Return the first living member behind one, who may be dead."""
        for member in self.row[self.row.index(cursor) + 1 :]:
            if member.health:
                return member
        return None

    def _enlist(self, minicon: Minicon) -> Member:
        self.steps += steps_of(minicon)
        self.slots.append(Member(minicon, self))
        return self.slots[-1]
