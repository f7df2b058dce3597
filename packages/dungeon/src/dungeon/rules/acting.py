"""Items that are used and tiles that are entered, and what their behaviour does to the world."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

import attrs

from dungeon import events
from dungeon.errors import ExtensionError
from dungeon.limits import MAX_FIGURE
from dungeon.model.catalogue import ACTING_TILES, CREATURES, ITEMS, USABLE, EntityType
from dungeon.model.definitions import value_of
from dungeon.model.entities import Entity, Item
from dungeon.model.grid import Cell, Direction, as_cell, direction_between
from dungeon.model.hooks import Actor, Scene, Visitor
from dungeon.model.world import Creature, World
from dungeon.rules.bombs import armed
from dungeon.rules.circuits import Circuit
from dungeon.rules.deaths import bury, fall
from dungeon.rules.items import new_item
from dungeon.rules.prices import holdings
from gamerules import GameRulesError
from gamerules.plumbing.validators import Bounded

_AMOUNT = Bounded(0, whole=False)
_TICKS = Bounded(0, limit=MAX_FIGURE)


def use_item(world: World, item: Item) -> None:
    world.discard(item)
    world.events.append(events.Used(item.type))
    if use := USABLE[item.type].use:
        player = _Actor.of(world, None, item.type)
        use(player)
        if player.was_carried:
            enter(world, None, direction_between(player.cell, world.cell))
    else:
        bomb = Entity(item.id, item.type, world.cell, logic=item.logic, placed=True)
        world.scenery = world.scenery.changed(add=[armed(Circuit(world.scenery), bomb)])


def enter(world: World, creature: Creature | None, direction: Direction | None) -> None:
    """Let the tiles act where a creature, or else the player, has just arrived."""
    body, done = creature or world, set[int]()
    while tiles := [
        each
        for each in world.scenery.at(body.cell)
        if each.type in ACTING_TILES and each.id not in done
    ]:
        tile = tiles[0]
        done.add(tile.id)
        visitor = _Visitor.of(world, creature, tile.type, direction=direction, tile=tile)
        on_enter = ACTING_TILES[tile.type].on_enter
        assert on_enter is not None
        on_enter(visitor)
        if visitor.has_died:
            return
        if visitor.was_carried:
            direction = direction_between(visitor.cell, body.cell)


def new_type(name: str) -> EntityType:
    """Return the type of an item that an extension may bring into being."""
    kind = EntityType(name)
    # A second key breaks the limit of one, and a time turner needs a history from the start.
    if kind not in ITEMS or kind in (EntityType.KEY, EntityType.TIME_TURNER):
        raise ExtensionError(f"expected an item other than a key or a time turner, not {kind}")
    return kind


@contextmanager
def blaming(name: str) -> Iterator[None]:
    """Report a bad request as the extension's fault, so that it is not taken for the player's."""
    try:
        yield
    except GameRulesError as error:
        raise ExtensionError(f"{name}: {error}") from None


def outlook(world: World, creature: Creature | None) -> dict[str, Any]:
    """Return the fields that every behaviour is handed."""
    body, setup = creature or world, world.setup
    return {
        "type": creature.type if creature else EntityType.PLAYER,
        "cell": body.cell,
        "health": body.health,
        "tick": world.tick,
        "rules": setup.rules,
        "mode": setup.mode,
    }


def scene_of(world: World, goal: str) -> Scene:
    return _Scene(**outlook(world, None), world=world, cause=goal)


def hurt_player(world: World, by: EntityType, damage: float) -> None:
    _Actor.of(world, None, by).hurt(damage)


class Sight:
    """The questions that every behaviour may ask. `_cause` is to blame for a bad one."""

    _world: World
    _creature: Creature | None
    _cause: str

    def is_open(self, cell: Cell) -> bool:
        return self._world.scenery.terrain.is_open(cell)

    def types_at(self, cell: Cell) -> tuple[str, ...]:
        scenery = self._world.scenery
        walls = scenery.terrain.walls
        wall = [EntityType.WALL] if walls.on_map(cell) and not walls.is_floor(cell) else []
        return (*wall, *(each.type for each in scenery.at(cell)))

    def cells_of(self, type: str) -> tuple[Cell, ...]:
        with blaming(self._cause):
            kind = EntityType(type)
            if kind in (EntityType.WALL, EntityType.PLAYER, EntityType.OLDER_PLAYER):
                raise ExtensionError(f"cells_of does not list a {kind}")
        found = self._world.creatures if kind in CREATURES else self._world.scenery.of(kind)
        return tuple(cell for _, cell in sorted((e.id, e.cell) for e in found if e.type is kind))

    def count(self, item: str) -> int:
        with blaming(self._cause):
            kind = EntityType(item)
        held = self._creature.carries if self._creature else holdings(self._world)
        return held.count(kind)


@attrs.frozen(eq=False, slots=False)
class _Scene(Sight, Scene):
    _world: World
    _cause: str
    _creature: None = None


@attrs.frozen(eq=False, slots=False)
class _Actor(Sight, Actor):
    _world: World
    _creature: Creature | None
    _cause: EntityType
    _killers: list[EntityType] = attrs.field(factory=list, init=False)

    @classmethod
    def of(cls, world: World, creature: Creature | None, cause: EntityType, **more: Any) -> Self:
        more |= {"invincible": not creature and world.invincible_for > 0, "rng": world.rng}
        fields = outlook(world, creature) | more
        return cls(**fields, world=world, creature=creature, cause=cause)

    @property
    def has_died(self) -> bool:
        return bool(self._killers)

    @property
    def was_carried(self) -> bool:
        return not self.has_died and self._body.cell != self.cell

    @property
    def _body(self) -> Creature | World:
        return self._creature or self._world

    def hurt(self, damage: float) -> None:
        with blaming(self._cause):
            _AMOUNT.check("damage", damage)
        if self.has_died:
            return
        world, body = self._world, self._body
        lost = min(float(damage), body.health)
        body.health -= lost
        if self.is_player:
            world.events.append(events.Hurt(self._cause, world.cell, lost))
        if body.health <= 0 or body.health < self.rules.death_threshold:
            body.health = 0.0
            self._killers.append(self._cause)
            if self._creature:
                bury(world, [self._creature])
            else:
                fall(world, self._cause)

    def heal(self, health: float) -> None:
        with blaming(self._cause):
            _AMOUNT.check("health", health)
        body, full = self._body, self._world.setup.full_health
        if self._creature:
            full = float(value_of(CREATURES[self._creature.type].health, self.rules))
        if not self.has_died:
            body.health = max(body.health, min(full, body.health + health))

    def move_to(self, cell: Cell) -> None:
        with blaming(self._cause):
            cell = as_cell(cell)
        if self.is_open(cell) and cell != self._body.cell and not self.has_died:
            self._body.cell = cell
            if self.is_player:
                self._world.events.append(events.Carried(self._cause, cell))

    def give(self, item: str) -> None:
        with blaming(self._cause):
            kind = new_type(item)
        if self.has_died:
            return
        if self._creature:
            self._creature.carries += (kind,)
        else:
            self._world.inventory += (new_item(self._world, self._world.new_id(), kind),)
            self._world.events.append(events.PickedUp(kind))

    def take(self, item: str) -> bool:
        if not self.count(item) or self.has_died:
            return False
        kind = EntityType(item)
        if self._creature:
            kept = list(self._creature.carries)
            kept.remove(kind)
            self._creature.carries = tuple(kept)
        elif held := self._world.held(kind):
            self._world.discard(held)
        return True

    def protect(self, *, invincible: int | None = None, invisible: int | None = None) -> None:
        for name, ticks in (("invincible", invincible), ("invisible", invisible)):
            if ticks is not None and self.is_player and not self.has_died:
                with blaming(self._cause):
                    _TICKS.check(name, ticks)
                setattr(self._world, f"{name}_for", ticks)

    def say(self, text: str) -> None:
        self._world.events.append(events.Said(self._cause, str(text)))


@attrs.frozen(eq=False, slots=False)
class _Visitor(_Actor, Visitor):
    _tile: Entity

    def remove_tile(self) -> None:
        world, tile = self._world, self._tile
        if tile in world.scenery.at(tile.cell):
            world.scenery = world.scenery.changed(remove=[tile])
            world.events.append(events.Cleared(tile.type, tile.cell, ()))
