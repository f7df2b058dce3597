"""Version 1 of the save format: its records, and how a game turns into them and back.

The records are written out here, apart from the engine's classes, so that changing the engine
cannot change the format unnoticed.
"""

from typing import Any

import attrs

from dungeon.events import Died
from dungeon.model.actions import Rewind, parse_action
from dungeon.model.catalogue import EntityType
from dungeon.model.choices import Logic, Status
from dungeon.model.entities import Entity, Item
from dungeon.model.grid import Cell
from dungeon.model.scenery import Scenery
from dungeon.model.world import Chapter, Creature, History, Moment, Setup, World
from gamerules import GameRulesError, Rng
from gamerules.plumbing.documents import as_int

# The older players' paths so far, by id.
_Paths = dict[int, tuple[Cell, ...]]


@attrs.frozen
class ItemRecord:
    id: int
    type: EntityType
    key: int | None = None
    logic: Logic | None = None
    durability: int | None = None


@attrs.frozen
class ThingRecord:
    id: int
    type: EntityType
    key: int | None = None
    colour: str | None = None
    movement_factor: int | None = None
    logic: Logic | None = None
    on: bool = False
    on_since: int = 0
    partner: int | None = None
    triggers: tuple[int, ...] = ()
    placed: bool = False


@attrs.frozen
class CreatureRecord:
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


@attrs.frozen
class WorldRecord:
    """`stacks` and `razed` hold only what differs from the world before it, or from the map.

    An older player's `path` is likewise given only in the first world that it appears in. A lost
    game has a `killer`, unless a release before 0.2.0 saved it.
    """

    tick: int
    status: Status
    # As text, since many JSON tools round numbers this large.
    rng: str
    next_id: int
    cell: Cell
    health: float
    inventory: tuple[ItemRecord, ...] = ()
    invincible_for: int = 0
    invisible_for: int = 0
    stacks: tuple[tuple[Cell, tuple[ThingRecord, ...]], ...] = ()
    razed: tuple[Cell, ...] = ()
    creatures: tuple[CreatureRecord, ...] = ()
    older_players: tuple[CreatureRecord, ...] = ()
    killer: EntityType | None = None


@attrs.frozen
class ChapterRecord:
    """Each moment is an action, the generator before it, and the tick and cell after it."""

    start: WorldRecord
    moments: tuple[tuple[str, str, int, Cell], ...] = ()


@attrs.frozen
class PlayRecord:
    history: tuple[ChapterRecord, ...]
    now: WorldRecord


def to_record(world: World, history: History | None) -> PlayRecord:
    previous, chapters = world.setup.layout.scenery, []
    paths: _Paths = {}
    for start, moments in (*history.closed, history.current) if history else ():
        rows = tuple((str(m.action), str(m.rng), m.tick, m.cell) for m in moments)
        chapters.append(ChapterRecord(_world_record(start, previous, paths), rows))
        previous = start.scenery
    return PlayRecord(tuple(chapters), _world_record(world, previous, paths))


def from_record(setup: Setup, record: PlayRecord) -> tuple[World, History | None]:
    previous, chapters = setup.layout.scenery, []
    paths: _Paths = {}
    for chapter in record.history:
        start = _world(setup, chapter.start, previous, paths)
        chapters.append(Chapter(start, tuple(_moment(*row) for row in chapter.moments)))
        previous = start.scenery
    history = History(tuple(chapters[:-1]), chapters[-1]) if chapters else None
    return _world(setup, record.now, previous, paths), history


def _shared_fields(source: object, record: type) -> dict[str, Any]:
    return {name: getattr(source, name) for name in attrs.fields_dict(record)}


def _world_record(world: World, previous: Scenery, paths: _Paths) -> WorldRecord:
    scenery = world.scenery
    cells = () if scenery is previous else sorted({*scenery.altered, *previous.altered})
    return WorldRecord(
        world.tick,
        world.status,
        str(world.rng.state),
        world.next_id,
        world.cell,
        world.health,
        tuple(ItemRecord(**_shared_fields(item, ItemRecord)) for item in world.inventory),
        world.invincible_for,
        world.invisible_for,
        tuple(
            (cell, tuple(ThingRecord(**_shared_fields(e, ThingRecord)) for e in scenery.at(cell)))
            for cell in cells
            if scenery.at(cell) != previous.at(cell)
        ),
        tuple(sorted(scenery.razed - previous.razed)),
        tuple(CreatureRecord(**_shared_fields(c, CreatureRecord)) for c in world.creatures),
        tuple(_older_record(older, paths) for older in world.older_players),
        next((event.killer for event in world.events if isinstance(event, Died)), None),
    )


def _older_record(older: Creature, paths: _Paths) -> CreatureRecord:
    record = CreatureRecord(**_shared_fields(older, CreatureRecord))
    if older.id in paths:
        return attrs.evolve(record, path=())
    paths[older.id] = older.path
    return record


def _older(record: CreatureRecord, paths: _Paths) -> Creature:
    older = Creature(**_shared_fields(record, CreatureRecord))
    older.path = paths[record.id] = record.path or paths[record.id]
    return older


def _world(setup: Setup, record: WorldRecord, previous: Scenery, paths: _Paths) -> World:
    stacks = {
        cell: tuple(Entity(cell=cell, **_shared_fields(thing, ThingRecord)) for thing in things)
        for cell, things in record.stacks
    }
    return World(
        setup,
        record.tick,
        record.status,
        Rng(as_int(record.rng)),
        record.next_id,
        record.cell,
        record.health,
        tuple(Item(**_shared_fields(item, ItemRecord)) for item in record.inventory),
        record.invincible_for,
        record.invisible_for,
        previous.restacked(stacks, record.razed) if stacks or record.razed else previous,
        [Creature(**_shared_fields(each, CreatureRecord)) for each in record.creatures],
        [_older(each, paths) for each in record.older_players],
        [Died(record.killer, record.cell)] if record.killer else [],
    )


def _moment(text: str, rng: str, tick: int, cell: Cell) -> Moment:
    action = parse_action(text)
    if isinstance(action, Rewind):
        raise GameRulesError("the save is damaged: its history holds a rewind")
    return Moment(action, as_int(rng), tick, cell)
