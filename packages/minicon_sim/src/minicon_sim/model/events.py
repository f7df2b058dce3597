"""What happens in a battle."""

from typing import NamedTuple, TypeAlias

import attrs

from gamerules.plumbing.names import Choice
from minicon_sim.limits import MAX_LINEUP
from minicon_sim.model.fields import record
from minicon_sim.model.match import Side
from minicon_sim.model.minicons import Effect, Trigger
from minicon_sim.model.types import TypeName


@record
class Position(NamedTuple):
    """Which minicon. A lineup's slots count from 1 at the front, and a summon takes the next."""

    side: Side
    slot: int


# Shared, so that tables keyed by position find them by identity.
POSITIONS = {side: [Position(side, slot) for slot in range(1, MAX_LINEUP + 1)] for side in Side}


class Stage(Choice):
    """The three parts of a round, in order."""

    START = "start"
    ATTACK = "attack"
    HURT = "hurt"


class Winner(Choice):
    """The side with more living minicons, if either has. A log that ends early is undecided."""

    ATTACKER = "attacker"
    DEFENDER = "defender"
    DRAW = "draw"
    UNDECIDED = "undecided"


class Reason(Choice):
    """Why a match ended. A wipeout in the last round allowed is still a wipeout."""

    WIPEOUT = "wipeout"
    ROUND_LIMIT = "round_limit"
    LOG_ENDS_EARLY = "log_ends_early"


@record
class Action(NamedTuple):
    """One change to one minicon. A strike has no trigger, and nor has what a shield takes of it.

    `delta` is signed. For damage it includes what was dealt beyond the last point of health. For
    a summon it is the perk's place in the sender's list, from 1.
    """

    effect: Effect
    trigger: Trigger | None
    sender: Position
    sender_type: TypeName
    receiver: Position
    delta: int

    @property
    def is_strike(self) -> bool:
        """Whether it is one leader's blow at the other, instead of a perk."""
        return self.trigger is None


@record
class Death(NamedTuple):
    """The action just before took a minicon's last health."""

    victim: Position
    killer: Position


@record
class Ending(NamedTuple):
    """The last event of a match."""

    winner: Winner
    reason: Reason


Event: TypeAlias = Action | Death | Ending
Group: TypeAlias = tuple[Action | Death, ...]


@attrs.frozen
class Round:
    """Each stage's groups. A group is one start turn, one clash, or one dead, kill or hurt cast."""

    number: int
    start: tuple[Group, ...]
    attack: tuple[Group, ...]
    hurt: tuple[Group, ...]
    ending: Ending | None = None

    @property
    def stages(self) -> dict[Stage, tuple[Group, ...]]:
        """The groups of each stage, in order."""
        return {Stage.START: self.start, Stage.ATTACK: self.attack, Stage.HURT: self.hurt}

    @property
    def events(self) -> tuple[Event, ...]:
        """Everything that happened, in order."""
        events = tuple(event for group in self.start + self.attack + self.hurt for event in group)
        return events if self.ending is None else (*events, self.ending)
