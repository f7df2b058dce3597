"""What happened during an action. `str(event)` is a sentence for the player.

Creatures' ordinary steps are not events: read their cells from the game.
"""

import re
from typing import Any

import attrs

from dungeon.model.entities import EntityType
from dungeon.model.grid import Cell, Direction

__all__ = [
    "Blocked",
    "Bribed",
    "Built",
    "ControlEnded",
    "Controlled",
    "Died",
    "DoorOpened",
    "Event",
    "Exploded",
    "Fought",
    "GearBroke",
    "Killed",
    "Moved",
    "PickedUp",
    "PotionEnded",
    "Pushed",
    "Revived",
    "Spawned",
    "SpawnerDestroyed",
    "Switched",
    "Teleported",
    "Travelled",
    "Used",
    "Won",
]


@attrs.frozen
class Event:
    """The base of all events. A later release may add kinds."""

    def to_json(self) -> dict[str, Any]:
        """Return its kind, such as `picked_up`, its fields and its sentence."""
        kind = re.sub(r"(?<=.)(?=[A-Z])", "_", type(self).__name__).lower()
        fields = {name: _plain(value) for name, value in attrs.asdict(self).items()}
        return {"event": kind, **fields, "text": str(self)}


def _plain(value: object) -> object:
    if isinstance(value, tuple | list):
        return [_plain(part) for part in value]
    return str(value) if isinstance(value, str) else value


def _at(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"


def _listed(kinds: tuple[EntityType, ...]) -> str:
    return ", ".join(kind.words for kind in kinds)


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


@attrs.frozen
class Moved(Event):
    """The player took a step."""

    direction: Direction
    cell: Cell

    def __str__(self) -> str:
        return f"You move {self.direction}."


@attrs.frozen
class Blocked(Event):
    """The player's move was refused. `by` is None at the edge of the map."""

    direction: Direction
    by: EntityType | None

    def __str__(self) -> str:
        return f"The {self.by.words if self.by else 'edge of the map'} blocks your way."


@attrs.frozen
class Teleported(Event):
    """A portal carried the player to `cell`."""

    cell: Cell

    def __str__(self) -> str:
        return f"The portal takes you to {_at(self.cell)}."


@attrs.frozen
class Pushed(Event):
    """The player pushed a boulder to `cell`."""

    cell: Cell

    def __str__(self) -> str:
        return f"You push the boulder to {_at(self.cell)}."


@attrs.frozen
class DoorOpened(Event):
    """The player unlocked a door with a key or a sun stone."""

    cell: Cell
    opener: EntityType

    def __str__(self) -> str:
        return f"You open the door with the {self.opener.words}."


@attrs.frozen
class PickedUp(Event):
    """An item went into the inventory."""

    type: EntityType

    def __str__(self) -> str:
        return f"You pick up the {self.type.words}."


@attrs.frozen
class Used(Event):
    """The player drank a potion or placed a bomb."""

    type: EntityType

    def __str__(self) -> str:
        return f"You {'place' if self.type is EntityType.BOMB else 'drink'} the {self.type.words}."


@attrs.frozen
class PotionEnded(Event):
    """A potion's time ran out."""

    type: EntityType

    def __str__(self) -> str:
        return f"The {self.type.words} wears off."


@attrs.frozen
class Built(Event):
    """The player built an item."""

    type: EntityType
    spent: tuple[EntityType, ...]

    def __str__(self) -> str:
        return f"You build the {self.type.words} from {_listed(self.spent)}."


@attrs.frozen
class Bribed(Event):
    """A mercenary became an ally for good."""

    id: int
    type: EntityType
    spent: tuple[EntityType, ...]

    def __str__(self) -> str:
        price = f" with {_listed(self.spent)}" if self.spent else ""
        return f"You bribe the {self.type.words}{price}."


@attrs.frozen
class Controlled(Event):
    """The sceptre made a mercenary an ally for a while."""

    id: int
    type: EntityType
    ticks: int

    def __str__(self) -> str:
        return f"The {self.type.words} obeys your sceptre for {_count(self.ticks, 'tick')}."


@attrs.frozen
class ControlEnded(Event):
    """A mind-controlled mercenary turned hostile again."""

    id: int
    type: EntityType

    def __str__(self) -> str:
        return f"The {self.type.words} turns on you again."


@attrs.frozen
class SpawnerDestroyed(Event):
    """The player destroyed a spawner with a weapon."""

    cell: Cell

    def __str__(self) -> str:
        return f"You destroy the spawner at {_at(self.cell)}."


@attrs.frozen
class Switched(Event):
    """A switch, bulb or switch door changed its state."""

    type: EntityType
    cell: Cell
    on: bool

    def __str__(self) -> str:
        door = self.type is EntityType.SWITCH_DOOR
        verbs = ("closes", "opens") if door else ("goes off", "comes on")
        return f"The {self.type.words} at {_at(self.cell)} {verbs[self.on]}."


@attrs.frozen
class Exploded(Event):
    """A bomb went off."""

    cell: Cell

    def __str__(self) -> str:
        return f"The bomb at {_at(self.cell)} explodes."


@attrs.frozen
class Spawned(Event):
    """A new creature appeared."""

    id: int
    type: EntityType
    cell: Cell

    def __str__(self) -> str:
        return f"A new {self.type.words} appears at {_at(self.cell)}."


@attrs.frozen
class Fought(Event):
    """A battle was fought in rounds. `damage` is the health that it cost the player."""

    cell: Cell
    enemies: tuple[EntityType, ...]
    allies: tuple[EntityType, ...]
    rounds: int
    damage: float

    def __str__(self) -> str:
        helped = f", helped by the {_listed(self.allies)}," if self.allies else ""
        return (
            f"You fight the {_listed(self.enemies)} for {_count(self.rounds, 'round')}{helped} "
            f"and lose {self.damage:.2f} health."
        )


@attrs.frozen
class GearBroke(Event):
    """A piece of the player's gear wore out."""

    type: EntityType

    def __str__(self) -> str:
        return f"Your {self.type.words} breaks."


@attrs.frozen
class Killed(Event):
    """A creature or an older player died, in battle or in a blast."""

    id: int
    type: EntityType
    cell: Cell
    loot: tuple[EntityType, ...]

    def __str__(self) -> str:
        dropped = f" and drops: {_listed(self.loot)}" if self.loot else ""
        return f"The {self.type.words} dies{dropped}."


@attrs.frozen
class Revived(Event):
    """The player fell to `killer`, and the ring brought them back on the entry, `cell`."""

    killer: EntityType
    cell: Cell

    def __str__(self) -> str:
        return f"The {self.killer.words} kills you, but the ring brings you back."


@attrs.frozen
class Died(Event):
    """The player fell to `killer` in `cell`, and the game is lost."""

    killer: EntityType
    cell: Cell

    def __str__(self) -> str:
        return f"The {self.killer.words} kills you."


@attrs.frozen
class Travelled(Event):
    """The player went back in time."""

    from_tick: int
    to_tick: int

    def __str__(self) -> str:
        return f"You travel back from tick {self.from_tick} to tick {self.to_tick}."


@attrs.frozen
class Won(Event):
    """The goal was met."""

    def __str__(self) -> str:
        return "You win."
