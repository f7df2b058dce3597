"""Estimates of the memory that maps and games take."""

from collections.abc import Iterable

from dungeon.game import Game, world_of
from dungeon.limits import MAX_UNDO_BYTES, MAX_UNDO_STEPS
from dungeon.model.maps import Map
from dungeon.plays.play import Play

# In bytes, from `tracemalloc` on a built-in map, a 500 by 500 maze and a floor full of items.
_MAP = 60_000
_CELL = 10
_ENTITY = 530
_MOMENT = 1_500
_CREATURE = 250
_FIXTURE = 40


def map_bytes(level: Map) -> int:
    """Return what a map takes once, however many games are played on it."""
    return _MAP + _CELL * level.width * level.height + _ENTITY * len(level.entities)


def moment_bytes(game: Game) -> int:
    """Return what one state of a game takes. Walls are the map's, and are never copied."""
    world = world_of(game)
    fixtures = sum(map(len, world.scenery.by_type.values()))
    return _MOMENT + _CREATURE * len(world.creatures) + _FIXTURE * fixtures


def undo_steps(game: Game) -> int:
    """Return how many of a game's actions there is room to undo."""
    return max(1, min(MAX_UNDO_STEPS, MAX_UNDO_BYTES // moment_bytes(game)))


def play_bytes(play: Play) -> int:
    """Return what a game takes once it has all the past that it may keep."""
    return moment_bytes(play.game) * (1 + undo_steps(play.game))


def total_bytes(games: Iterable[tuple[Map, int]]) -> int:
    """Return what games take together, given each one's map and its own bytes."""
    maps, own = {}, 0
    for level, size in games:
        maps[id(level)] = level
        own += size
    return own + sum(map(map_bytes, maps.values()))
