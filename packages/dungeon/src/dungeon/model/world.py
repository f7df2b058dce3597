"""The state of a game at one moment, and its past. Data only."""

from typing import NamedTuple

import attrs

from dungeon.events import Event
from dungeon.model.actions import Build, Interact, Tick
from dungeon.model.catalogue import ADDED_BY, CREATURES, EntityType
from dungeon.model.choices import Mode, Status
from dungeon.model.definitions import Spawn, value_of
from dungeon.model.entities import Entity, Item
from dungeon.model.figures import Rules
from dungeon.model.grid import Cell
from dungeon.model.layout import Layout, layout_of
from dungeon.model.maps import Map
from dungeon.model.scenery import Scenery
from gamerules import Rng


@attrs.frozen
class Setup:
    """What never changes. `spawns` has the period and type of each spawn that can happen."""

    map: Map
    rules: Rules
    mode: Mode
    # Only a proof turns this off.
    spawning: bool = True
    layout: Layout = attrs.field(init=False, eq=False)
    spawns: tuple[tuple[int, EntityType], ...] = attrs.field(init=False, eq=False)

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "layout", layout_of(self.map))
        periods = [(self._period(kind, c.spawn), kind) for kind, c in CREATURES.items() if c.spawn]
        object.__setattr__(
            self, "spawns", tuple([each for each in periods if each[0] and self.spawning])
        )

    def __reduce__(self) -> tuple[type, tuple[Map, Rules, Mode, bool]]:
        return Setup, (self.map, self.rules, self.mode, self.spawning)

    @property
    def full_health(self) -> float:
        return self.rules.player_health_hard if self.mode == "hard" else self.rules.player_health

    def _period(self, kind: EntityType, spawn: Spawn) -> int:
        """Return the period of a spawn, or 0 if it cannot happen on this map."""
        present, period = self.layout.types, spawn.period
        if (
            # An extension must not change the chance of a map that holds nothing of it.
            (kind in ADDED_BY and kind not in present and spawn.beside not in ADDED_BY)
            or (spawn.beside and spawn.beside not in present)
            or (spawn.most is not None and not value_of(spawn.most, self.rules))
            or (spawn.at == "inside" and min(self.map.width, self.map.height) < 3)
            or (spawn.at == "entry" and not self.layout.creatures)
        ):
            return 0
        return period(self.rules, self.mode) if callable(period) else value_of(period, self.rules)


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
    memory: int = 0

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
            self.memory,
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
