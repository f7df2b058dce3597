"""One side during a battle: its members, their perks, and who is alive."""

import operator

from minicon_sim.model.events import POSITIONS, Position
from minicon_sim.model.match import Side
from minicon_sim.model.minicons import Minicon, Perk, Trigger
from minicon_sim.rules.fighters import Fighter

_SLOTS = {trigger: f"on_{trigger}" for trigger in Trigger}
_position = operator.attrgetter("position")


class Member(Fighter):
    """A fighter with perks. `allies` and `foes` are the two sides' lists of the living."""

    __slots__ = ("allies", "foes", "on_dead", "on_hurt", "on_kill", "on_start")

    on_start: Perk | None
    on_hurt: Perk | None
    on_kill: Perk | None
    on_dead: Perk | None

    def __init__(
        self, minicon: Minicon, position: Position, allies: list["Member"], foes: list["Member"]
    ) -> None:
        Fighter.__init__(self, minicon, position)
        self.allies = allies
        self.foes = foes
        self.on_start = self.on_hurt = self.on_kill = self.on_dead = None
        for perk in minicon.perks:
            setattr(self, _SLOTS[perk.trigger], perk)

    def among_allies(self) -> list["Member"]:
        """Return the living allies with this dead member in its place, to count from there."""
        return sorted([*self.allies, self], key=_position)


def enlist(
    lineup: tuple[Minicon, ...], side: Side, allies: list[Member], foes: list[Member]
) -> tuple[Member, ...]:
    """Fill `allies` with a lineup's members, and return them all."""
    for minicon, position in zip(lineup, POSITIONS[side], strict=False):
        allies.append(Member(minicon, position, allies, foes))
    return tuple(allies)
