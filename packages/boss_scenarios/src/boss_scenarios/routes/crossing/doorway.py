"""The two sides of a door transition, as the rules of a crossing see them."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeAlias

from boss_scenarios.model.room import DoorCondition, Node, Room
from boss_scenarios.model.skill import Skill

Argument: TypeAlias = Mapping[str, Any]
"""The properties of an exit or entrance condition."""

Needs: TypeAlias = list[Any]
"""A requirement in the data's own language."""


class Side(NamedTuple):
    """A door and its room. Where an environment depends on the way in, the worse one counts."""

    room: Room
    node: Node
    heated: bool

    @property
    def always_heated(self) -> bool:
        """Whether the room is heated whichever way Samus came in."""
        return self.heated and all(each.heated for each in self.room.environments)

    @property
    def in_air(self) -> bool:
        """Whether the door is sure to be clear of water, lava and acid."""
        return all(each.physics == "air" for each in self.node.door_environments)


class Doorway(NamedTuple):
    """One way of leaving by a door, and where it leads."""

    exit: DoorCondition
    near: Side
    far: Side
    from_door: bool
    """Whether the strat that leaves began at the door, so that it must first run away from it."""
    through_toilet: bool
    skill: Skill
    heat_proof: bool = False
    """Whether to match it for a Samus who is heat-proof."""

    @property
    def footing(self) -> Needs:
        """What it takes to run at full speed up to the door."""
        return [] if self.near.in_air else ["Gravity"]

    def heat(self, frames: int) -> Needs:
        """Return the cost of some frames in the room that Samus leaves."""
        return [{"heatFrames": frames}] if self.near.heated else []


Matcher: TypeAlias = Callable[[Doorway, Argument], Needs | None]
"""Gives what a kind of entrance takes through a doorway, or None if the exit does not match."""


def agree(one: object, other: object) -> bool:
    """Return whether two choices can both be had. One that is absent or "any" fits all."""
    return one == other or one in (None, "any") or other in (None, "any")
