"""What happens in a battle."""

from typing import Any, NamedTuple, TypeAlias

import attrs

from gamerules.plumbing.names import Choice
from minicon_sim.limits import MAX_LINEUP
from minicon_sim.model.match import Side
from minicon_sim.model.minicons import Effect, Trigger, Type


class Position(NamedTuple):
    """Where a minicon stands. Slots count from 1 at the front, and nobody ever moves."""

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
    """The side with more living minicons, if either has."""

    ATTACKER = "attacker"
    DEFENDER = "defender"
    DRAW = "draw"


class Reason(Choice):
    """Why a match ended. A wipeout in the last round allowed is still a wipeout."""

    WIPEOUT = "wipeout"
    ROUND_LIMIT = "round_limit"


class Action(NamedTuple):
    """One change to one minicon. A strike is damage with no trigger.

    `delta` is signed. For damage it includes what was dealt beyond the last point of health.
    """

    effect: Effect
    trigger: Trigger | None
    sender: Position
    sender_type: Type
    receiver: Position
    delta: int

    @property
    def is_strike(self) -> bool:
        """Whether it is one leader's blow at the other, instead of a perk."""
        return self.trigger is None


class Death(NamedTuple):
    """The action just before took a minicon's last health."""

    victim: Position
    killer: Position


class Ending(NamedTuple):
    """The last event of a match."""

    winner: Winner
    reason: Reason


Event: TypeAlias = Action | Death | Ending
Group: TypeAlias = tuple[Action | Death, ...]

# A battle notes each action and death as a plain tuple of its fields, which is quicker to build
# and to log. A named tuple equals its plain one, so a `Group` is a `NotedGroup` too.
Note: TypeAlias = tuple[Any, ...]
NotedGroup: TypeAlias = tuple[Note, ...]
NotedStage: TypeAlias = tuple[NotedGroup, ...]
NotedRound: TypeAlias = tuple[NotedStage, NotedStage, NotedStage]

_KINDS = {len(kind._fields): kind for kind in (Action, Death)}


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


def round_from(number: int, noted: NotedRound, ending: Ending | None) -> Round:
    """Return a round with its notes as typed events."""
    start, attack, hurt = noted
    return Round(number, _typed(start), _typed(attack), _typed(hurt), ending)


def _typed(stage: NotedStage) -> tuple[Group, ...]:
    groups = []
    for notes in stage:
        group: list[Any] = []
        for note in notes:
            # A third of the time that calling the class takes.
            group.append(tuple.__new__(_KINDS[len(note)], note))
        groups.append(tuple(group))
    return tuple(groups)
