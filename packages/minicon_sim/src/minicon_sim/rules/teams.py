"""One side during a battle: who is alive, and whom a perk's indices reach."""

from minicon_sim.model.events import POSITIONS, Position
from minicon_sim.model.match import Side
from minicon_sim.model.minicons import FRIENDLY, Minicon, Perk
from minicon_sim.rules.fighters import Fighter


class Member(Fighter):
    """A fighter with perks. `allies` and `foes` are the two sides' lists of the living."""

    __slots__ = ("allies", "foes", "perks")

    def __init__(
        self, minicon: Minicon, position: Position, allies: list["Member"], foes: list["Member"]
    ) -> None:
        Fighter.__init__(self, minicon, position)
        self.perks = {perk.trigger: perk for perk in minicon.perks}
        self.allies = allies
        self.foes = foes

    def targets(self, perk: Perk) -> list["Member"]:
        """Return whom the perk reaches now. An index that finds nobody is passed over."""
        if perk.effect not in FRIENDLY:
            living, ahead = self.foes, 0
        elif self.health:
            living, ahead = self.allies, self.allies.index(self)
        else:
            return self._targets_when_dead(perk)
        found = []
        for index in perk.targets:
            if 0 <= ahead + index < len(living):
                found.append(living[ahead + index])
        return found

    def _targets_when_dead(self, perk: Perk) -> list["Member"]:
        # It still counts from its own slot. If it finds itself there, nothing happens to it.
        row = sorted([*self.allies, self], key=lambda member: member.position)
        ahead = row.index(self)
        return [row[ahead + index] for index in perk.targets if 0 <= ahead + index < len(row)]


def enlist(
    lineup: tuple[Minicon, ...], side: Side, allies: list[Member], foes: list[Member]
) -> tuple[Member, ...]:
    """Fill `allies` with a lineup's members, and return them all."""
    for minicon, position in zip(lineup, POSITIONS[side], strict=False):
        allies.append(Member(minicon, position, allies, foes))
    return tuple(allies)
