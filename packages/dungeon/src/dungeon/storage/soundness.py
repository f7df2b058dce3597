"""What the engine takes for granted in a game, checked of a save before it becomes one.

The checksum finds damage. This finds a save that another program wrote, and wrote wrongly.
"""

import itertools

from dungeon.model.catalogue import CREATURES, ITEMS, OBSTACLES, TILES
from dungeon.model.layout import layout_of
from dungeon.model.maps import Map
from dungeon.storage.records import PlayRecord, WorldRecord
from gamerules import GameRulesError


def check_sound(level: Map, play: PlayRecord) -> None:
    layout = layout_of(level)
    _require(bool(play.history) == layout.has_time_travel, "its history does not fit its map")
    ticks = [chapter.start.tick for chapter in play.history]
    _require(ticks[:1] in ([], [0]) and ticks == sorted(set(ticks)), "its history is out of order")
    stacks = {cell: [each.id for each in stack] for cell, stack in layout.scenery.original.items()}
    lying = set(itertools.chain(*stacks.values()))
    path_lengths: dict[int, int] = {}
    for world in (*(chapter.start for chapter in play.history), play.now):
        _check_world(level, world)
        for older in world.older_players:
            path_lengths[older.id] = len(older.path) or path_lengths.get(older.id, 0)
            _require(0 <= older.walked < path_lengths[older.id], "an older player is off its path")
        changes = {cell: [thing.id for thing in things] for cell, things in world.stacks}
        lying.difference_update(*(stacks.get(cell, ()) for cell in changes))
        for number in itertools.chain(*changes.values()):
            _require(number not in lying and number < world.next_id, "an id is used twice")
            lying.add(number)
        stacks.update(changes)
        others = [each.id for each in (*world.creatures, *world.older_players)]
        others += [item.id for item in world.inventory]
        _require(
            lying.isdisjoint(others)
            and len(set(others)) == len(others)
            and max([*others, len(level.entities) - 1]) < world.next_id,
            "an id is used twice",
        )
    cells = [cell for chapter in play.history for *_, cell in chapter.moments]
    _require(all(map(layout.scenery.terrain.walls.on_map, cells)), "a cell is off the map")


def _check_world(level: Map, world: WorldRecord) -> None:
    layout = layout_of(level)
    walkers = (*world.creatures, *world.older_players)
    cells = [
        world.cell,
        *world.razed,
        *(cell for cell, _ in world.stacks),
        *(cell for each in walkers for cell in (each.cell, *each.path)),
    ]
    _require(all(map(layout.scenery.terrain.walls.on_map, cells)), "a cell is off the map")
    scenery = {*TILES, *OBSTACLES, *ITEMS}
    things = [thing for _, stack in world.stacks for thing in stack]
    _require(
        all(each.type in CREATURES for each in world.creatures)
        and all(each.type == "older_player" for each in world.older_players)
        and all(each.type in ITEMS for each in world.inventory)
        and all(each.type in scenery and each.type != "wall" for each in things)
        and (layout.has_time_travel or all(e.type != "time_turner" for e in world.inventory))
        and (layout.has_time_travel or all(e.type != "time_turner" for e in things))
        and all(
            kind in ITEMS and kind != "time_turner" for each in walkers for kind in each.carries
        ),
        "an entity is of a type that cannot be there",
    )
    counts = [world.tick, world.invincible_for, world.invisible_for]
    _require(
        min(counts + [each.controlled_for for each in walkers]) >= 0
        and all(each.place is None or 0 <= each.place < 8 for each in walkers)
        and all(each.movement_factor is None or each.movement_factor > 0 for each in things),
        "a number is out of range",
    )


def _require(sound: bool, trouble: str) -> None:
    if not sound:
        raise GameRulesError(f"the save is damaged: {trouble}")
