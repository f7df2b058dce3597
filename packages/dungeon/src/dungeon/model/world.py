"""The state of a game at one moment, and its past. Data only."""

from typing import NamedTuple

import attrs

from dungeon.events import Event
from dungeon.model.actions import Build, Interact, Tick
from dungeon.model.choices import Mode, Status
from dungeon.model.entities import Entity, EntityType, Item
from dungeon.model.figures import Rules
from dungeon.model.grid import Cell
from dungeon.model.maps import Map
from dungeon.model.scenery import Scenery
from gamerules import Rng


class Setup(NamedTuple):
    """What never changes. As a tuple it compares at once when two games share its parts."""

    map: Map
    rules: Rules
    mode: Mode

    @property
    def full_health(self) -> float:
        return self.rules.player_health_hard if self.mode == "hard" else self.rules.player_health


@attrs.define(on_setattr=attrs.setters.NO_OP)
class Creature:
    """A creature, or an older player, who `carries` its gear and has `walked` some of its `path`.

    A spider's centre is not stored: it follows from its cell and its `place` on the ring, which
    is None while it is at the centre. So the centre moves with a spider that flees.
    """

    id: int
    type: EntityType
    cell: Cell
    health: float
    carries: tuple[EntityType, ...] = ()
    waited: int = 0
    ally: bool = False
    controlled_for: int = 0
    scarred: bool = False
    place: int | None = None
    clockwise: bool = True
    path: tuple[Cell, ...] = ()
    walked: int = 0

    def copy(self) -> "Creature":
        return Creature(
            self.id,
            self.type,
            self.cell,
            self.health,
            self.carries,
            self.waited,
            self.ally,
            self.controlled_for,
            self.scarred,
            self.place,
            self.clockwise,
            self.path,
            self.walked,
        )

    def as_entity(self) -> Entity:
        return Entity(
            self.id, self.type, self.cell, health=self.health, ally=self.ally, carries=self.carries
        )


@attrs.define(on_setattr=attrs.setters.NO_OP)
class World:
    """One moment. The rules change a fresh `draft()`; once a game holds it, it never changes.

    So a refusal leaves nothing to undo, and copies and history share worlds freely.
    """

    setup: Setup
    tick: int
    status: Status
    rng: Rng
    next_id: int
    cell: Cell
    health: float
    inventory: tuple[Item, ...]
    invincible_for: int
    invisible_for: int
    scenery: Scenery
    creatures: list[Creature]
    older_players: list[Creature]
    events: list[Event] = attrs.field(factory=list, eq=False)

    def draft(self) -> "World":
        """Return a copy to change, with no events yet."""
        return World(
            self.setup,
            self.tick,
            self.status,
            Rng(self.rng.state),
            self.next_id,
            self.cell,
            self.health,
            self.inventory,
            self.invincible_for,
            self.invisible_for,
            self.scenery,
            [each.copy() for each in self.creatures] if self.creatures else [],
            [each.copy() for each in self.older_players] if self.older_players else [],
            [],
        )

    def new_id(self) -> int:
        self.next_id += 1
        return self.next_id - 1

    def held(self, kind: EntityType) -> Item | None:
        """Return the earliest item of a type in the inventory."""
        for item in self.inventory:
            if item.type is kind:
                return item
        return None

    def discard(self, *items: Item) -> None:
        gone = {item.id for item in items}
        self.inventory = tuple([item for item in self.inventory if item.id not in gone])


class Moment(NamedTuple):
    """An action, the generator's state before it, and the tick and player's cell after it."""

    action: Tick | Build | Interact
    rng: int
    tick: int
    cell: Cell


class Chapter(NamedTuple):
    """A world as it stood at the end of a tick, and what was done from there."""

    start: World
    moments: tuple[Moment, ...] = ()


class History(NamedTuple):
    """The past as a flat run of chapters, so that it pickles at any length."""

    closed: tuple[Chapter, ...]
    current: Chapter
