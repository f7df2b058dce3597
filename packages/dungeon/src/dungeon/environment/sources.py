"""Where each episode's map comes from."""

import functools
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TypeAlias

import attrs

from dungeon.errors import IllegalArgumentError
from dungeon.files.maps import find_map, find_maps, load_maps
from dungeon.levels import Difficulty, Mechanism, generate_level
from dungeon.levels.mechanisms import as_mechanisms
from dungeon.limits import MAX_CACHED_LEVELS, MAX_SPLIT_LEVELS
from dungeon.model.choices import Choice
from dungeon.model.figures import Rules
from dungeon.model.maps import Map
from dungeon.rules.mazes import generate_maze
from gamerules.plumbing.text import show
from gamerules.plumbing.validators import Bounded

MapLike: TypeAlias = Map | str | os.PathLike[str]
"""A map, the path of its file, or the name of a built-in one."""
Maps: TypeAlias = MapLike | Sequence[MapLike] | Mapping[str, Map] | Callable[[int], MapLike]
"""A map, a folder, collection or list of maps, or a function from an episode's seed to its map."""


@attrs.frozen
class Source:
    """Maps by their level seed. The spaces are made to fit those that are `known` at the start.

    An episode's seed picks a level seed from the `pool`, or with no pool is the level seed. With
    no function to `make` a map, a level seed is a place among the known ones.
    """

    known: tuple[Map, ...]
    pool: range | None
    make: Callable[[int], MapLike] | None = None

    def level_seed(self, seed: int) -> int:
        return seed if self.pool is None else self.pool[seed % len(self.pool)]

    def __call__(self, level_seed: int) -> Map:
        Bounded(0, None if self.make else len(self.known) - 1).check("level_seed", level_seed)
        return as_map(self.make(level_seed)) if self.make else self.known[level_seed]


class Split(Choice):
    """Two runs of level seeds that never meet."""

    TRAIN = "train"
    TEST = "test"


def source_of(maps: Maps) -> Source:
    if isinstance(maps, Source):
        return maps
    if callable(maps):
        return Source((as_map(maps(0)),), None, maps)
    if isinstance(maps, str | os.PathLike):
        known = tuple((load_maps if Path(maps).is_dir() else find_maps)(os.fspath(maps)).values())
    elif isinstance(maps, Mapping):
        known = tuple(map(as_map, maps.values()))
    elif isinstance(maps, Sequence) and not isinstance(maps, bytes):
        known = tuple(map(as_map, maps))
    else:
        known = (as_map(maps),)
    if not known:
        raise IllegalArgumentError(f"there is no map in {show(str(maps))}")
    return Source(known, range(len(known)))


def split_of(make: Callable[[int], Map], split: Split | str, num_levels: int | None) -> Source:
    """Return the first `num_levels` levels of a split, or all of them."""
    count = MAX_SPLIT_LEVELS if num_levels is None else num_levels
    Bounded(1, limit=MAX_SPLIT_LEVELS).check("num_levels", count)
    first = 0 if Split(split) is Split.TRAIN else MAX_SPLIT_LEVELS
    return Source((make(first),), range(first, first + count), make)


def generated(
    mechanisms: Iterable[Mechanism | str] | str, difficulty: Difficulty | str
) -> Callable[[int], Map]:
    return functools.partial(_generated, as_mechanisms(mechanisms), Difficulty(difficulty))


def mazes(rules: Rules) -> Source:
    return source_of(functools.partial(_maze, rules))


def as_map(given: object) -> Map:
    if isinstance(given, str | os.PathLike):
        return find_map(os.fspath(given))
    if not isinstance(given, Map):
        raise IllegalArgumentError(
            f"expected a Map, its file or a built-in name, not {show(given)}"
        )
    return given


@functools.lru_cache(maxsize=MAX_CACHED_LEVELS)
def _generated(mechanisms: tuple[Mechanism, ...], difficulty: Difficulty, seed: int) -> Map:
    return generate_level(mechanisms, difficulty, seed=seed).map


def _maze(rules: Rules, seed: int) -> Map:
    return generate_maze(rules=rules, seed=seed)
