"""What happened during an action. `str(event)` is a sentence for the player.

Creatures' ordinary steps are not events: read their cells from the game.
"""

from typing import Any, ClassVar

import attrs

from dungeon.model.catalogue import EntityType
from dungeon.model.grid import Cell, Direction, at
from gamerules.plumbing.plain import pick
from gamerules.plumbing.text import printable

__all__ = [
    "Blocked",
    "Bribed",
    "Built",
    "Carried",
    "Cleared",
    "ControlEnded",
    "Controlled",
    "Died",
    "DoorOpened",
    "Event",
    "Exploded",
    "Fought",
    "GearBroke",
    "Hurt",
    "Killed",
    "Moved",
    "PickedUp",
    "PotionEnded",
    "Pushed",
    "Revived",
    "Said",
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

    _tag: ClassVar[str] = "event"

    def __init_subclass__(cls, tag: str | None = None) -> None:
        cls._tag = tag or cls._tag

    def to_json(self) -> dict[str, Any]:
        """Return its kind, such as `picked_up`, its fields and its sentence."""
        return {"event": self._tag, **pick(self, *attrs.fields_dict(type(self))), "text": str(self)}


def _listed(kinds: tuple[EntityType, ...]) -> str:
    return ", ".join(kind.words for kind in kinds)


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


@attrs.frozen
class Moved(Event, tag="moved"):
    """The player took a step."""

    direction: Direction
    cell: Cell

    def __str__(self) -> str:
        return f"You move {self.direction}."


@attrs.frozen
class Blocked(Event, tag="blocked"):
    """The player's move was refused. `by` is None at the edge of the map."""

    direction: Direction
    by: EntityType | None

    def __str__(self) -> str:
        return f"The {self.by.words if self.by else 'edge of the map'} blocks your way."


@attrs.frozen
class Teleported(Event, tag="teleported"):
    """A portal carried the player to `cell`."""

    cell: Cell

    def __str__(self) -> str:
        return f"The portal takes you to {at(self.cell)}."


@attrs.frozen
class Pushed(Event, tag="pushed"):
    """The player pushed a boulder to `cell`."""

    cell: Cell

    def __str__(self) -> str:
        return f"You push the boulder to {at(self.cell)}."


@attrs.frozen
class DoorOpened(Event, tag="door_opened"):
    """The player unlocked a door with a key or a sun stone."""

    cell: Cell
    opener: EntityType

    def __str__(self) -> str:
        return f"You open the door with the {self.opener.words}."


@attrs.frozen
class PickedUp(Event, tag="picked_up"):
    """An item went into the inventory."""

    type: EntityType

    def __str__(self) -> str:
        return f"You pick up the {self.type.words}."


@attrs.frozen
class Used(Event, tag="used"):
    """The player drank a potion, placed a bomb or used an extension's item."""

    type: EntityType

    def __str__(self) -> str:
        verb = "drink" if self.type.endswith("_potion") else "use"
        return f"You {'place' if self.type == 'bomb' else verb} the {self.type.words}."


@attrs.frozen
class PotionEnded(Event, tag="potion_ended"):
    """A potion's time ran out."""

    type: EntityType

    def __str__(self) -> str:
        return f"The {self.type.words} wears off."


@attrs.frozen
class Built(Event, tag="built"):
    """The player built an item."""

    type: EntityType
    spent: tuple[EntityType, ...]

    def __str__(self) -> str:
        return f"You build the {self.type.words} from {_listed(self.spent)}."


@attrs.frozen
class Bribed(Event, tag="bribed"):
    """A mercenary became an ally for good."""

    id: int
    type: EntityType
    spent: tuple[EntityType, ...]

    def __str__(self) -> str:
        price = f" with {_listed(self.spent)}" if self.spent else ""
        return f"You bribe the {self.type.words}{price}."


@attrs.frozen
class Controlled(Event, tag="controlled"):
    """The sceptre made a mercenary an ally for a while."""

    id: int
    type: EntityType
    ticks: int

    def __str__(self) -> str:
        return f"The {self.type.words} obeys your sceptre for {_count(self.ticks, 'tick')}."


@attrs.frozen
class ControlEnded(Event, tag="control_ended"):
    """A mind-controlled mercenary turned hostile again."""

    id: int
    type: EntityType

    def __str__(self) -> str:
        return f"The {self.type.words} turns on you again."


@attrs.frozen
class SpawnerDestroyed(Event, tag="spawner_destroyed"):
    """The player destroyed a spawner with a weapon."""

    cell: Cell

    def __str__(self) -> str:
        return f"You destroy the spawner at {at(self.cell)}."


@attrs.frozen
class Switched(Event, tag="switched"):
    """A switch, bulb or switch door changed its state."""

    type: EntityType
    cell: Cell
    on: bool

    def __str__(self) -> str:
        door = self.type is EntityType.SWITCH_DOOR
        verbs = ("closes", "opens") if door else ("goes off", "comes on")
        return f"The {self.type.words} at {at(self.cell)} {verbs[self.on]}."


@attrs.frozen
class Exploded(Event, tag="exploded"):
    """A bomb went off."""

    cell: Cell

    def __str__(self) -> str:
        return f"The bomb at {at(self.cell)} explodes."


@attrs.frozen
class Spawned(Event, tag="spawned"):
    """A new creature appeared."""

    id: int
    type: EntityType
    cell: Cell

    def __str__(self) -> str:
        return f"A new {self.type.words} appears at {at(self.cell)}."


@attrs.frozen
class Fought(Event, tag="fought"):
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
class GearBroke(Event, tag="gear_broke"):
    """A piece of the player's gear wore out."""

    type: EntityType

    def __str__(self) -> str:
        return f"Your {self.type.words} breaks."


@attrs.frozen
class Killed(Event, tag="killed"):
    """A creature or an older player died, in battle, in a blast or on a tile."""

    id: int
    type: EntityType
    cell: Cell
    loot: tuple[EntityType, ...]

    def __str__(self) -> str:
        dropped = f" and drops: {_listed(self.loot)}" if self.loot else ""
        return f"The {self.type.words} dies{dropped}."


@attrs.frozen
class Hurt(Event, tag="hurt"):
    """A tile, an item or a creature's strike, `by`, cost the player some health."""

    by: EntityType
    cell: Cell
    damage: float

    def __str__(self) -> str:
        return f"The {self.by.words} costs you {self.damage:g} health."


@attrs.frozen
class Carried(Event, tag="carried"):
    """A tile or an item, `by`, put the player in `cell`."""

    by: EntityType
    cell: Cell

    def __str__(self) -> str:
        return f"The {self.by.words} takes you to {at(self.cell)}."


@attrs.frozen
class Cleared(Event, tag="cleared"):
    """An extension's obstacle or tile left the map, perhaps for items that were `spent`."""

    type: EntityType
    cell: Cell
    spent: tuple[EntityType, ...]

    def __str__(self) -> str:
        price = f", for {_listed(self.spent)}" if self.spent else ""
        return f"The {self.type.words} at {at(self.cell)} is gone{price}."


@attrs.frozen
class Said(Event, tag="said"):
    """A tile or an item, `by`, had a `message` for the player."""

    by: EntityType
    message: str

    def __str__(self) -> str:
        return printable(self.message)


@attrs.frozen
class Revived(Event, tag="revived"):
    """The player fell to `killer`, and the ring brought them back on the entry, `cell`."""

    killer: EntityType
    cell: Cell

    def __str__(self) -> str:
        return f"The {self.killer.words} kills you, but the ring brings you back."


@attrs.frozen
class Died(Event, tag="died"):
    """The player fell to `killer` in `cell`, and the game is lost."""

    killer: EntityType
    cell: Cell

    def __str__(self) -> str:
        return f"The {self.killer.words} kills you."


@attrs.frozen
class Travelled(Event, tag="travelled"):
    """The player went back in time."""

    from_tick: int
    to_tick: int

    def __str__(self) -> str:
        return f"You travel back from tick {self.from_tick} to tick {self.to_tick}."


@attrs.frozen
class Won(Event, tag="won"):
    """The goal was met."""

    def __str__(self) -> str:
        return "You win."
