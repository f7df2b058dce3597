"""One side during a battle: its members, their perks, and the order in which they stand."""

from collections.abc import Sequence

from minicon_sim.model.events import POSITIONS
from minicon_sim.model.match import Side
from minicon_sim.model.minicons import Minicon, Perk, Target, Trigger
from minicon_sim.rules.fighters import Fighter

MOST_SLOTS = 32
"""Once a side has used so many slots, a summon does nothing."""
_ALL = Target.ALL


def steps_of(minicon: Minicon) -> int:
    """Return what a minicon counts, each round, towards the limit on a battle's work."""
    steps = 1
    for perk in minicon.perks:
        steps += len(perk.targets) + perk.targets.count(_ALL) * (MOST_SLOTS - 1)
    return steps


class Member(Fighter):
    """A fighter in a team, alive or dead, with the `next_living` one behind it.

    `ready` has the triggers that have unspent perks, each perk with its place from 1.
    """

    __slots__ = ("_casts", "next_living", "ready", "team")

    def __init__(self, minicon: Minicon, team: "Team", slot: int) -> None:
        Fighter.__init__(self, minicon, POSITIONS[team.side][slot])
        self.team = team
        self.next_living: Member | None = None
        self.ready: dict[Trigger, list[tuple[int, Perk]]] = {}
        self._casts: list[int] = []
        for place, perk in enumerate(minicon.perks, start=1):
            self.ready.setdefault(perk.trigger, []).append((place, perk))

    def count_cast(self, place: int, perk: Perk) -> None:
        """Count a cast of a perk that has `times`. Once spent, it is as if absent."""
        self._casts.append(place)
        if self._casts.count(place) == perk.times:
            perks = self.ready.pop(perk.trigger)
            if others := [each for each in perks if each[0] != place]:
                self.ready[perk.trigger] = others


class Team:
    """`slots` has everyone by slot number, `row` as they stand, and `living` the living."""

    foes: "Team"

    def __init__(self, side: Side, lineup: Sequence[Minicon]) -> None:
        self.side = side
        self.steps = sum(map(steps_of, lineup))
        self.slots = [Member(minicon, self, slot) for slot, minicon in enumerate(lineup)]
        self.row = self.slots.copy()
        self.close_ranks()

    def summon(self, minicon: Minicon, summoner: Member) -> Member | None:
        """Stand a newcomer directly behind its summoner, alive or dead, if a slot is left."""
        if len(self.slots) >= MOST_SLOTS:
            return None
        newcomer = Member(minicon, self, len(self.slots))
        self.steps += steps_of(minicon)
        self.slots.append(newcomer)
        self.row.insert(self.row.index(summoner) + 1, newcomer)
        self.close_ranks()
        return newcomer

    def close_ranks(self) -> None:
        """Work out who lives, and behind whom, after a death or a summon."""
        self.living = [member for member in self.row if member.health]
        behind = None
        for member in reversed(self.row):
            member.next_living = behind
            if member.health:
                behind = member
