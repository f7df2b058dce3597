"""Where each episode's map comes from."""

import functools
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeAlias

import attrs

from dungeon.errors import IllegalArgumentError
from dungeon.files.maps import find_map, load_map, map_files
from dungeon.model.figures import Rules
from dungeon.model.maps import Map
from dungeon.rules.mazes import generate_maze
from gamerules import Rng
from gamerules.plumbing.text import show

MapLike: TypeAlias = Map | str | os.PathLike[str]
"""A map, the path of its file, or the name of a built-in one."""
Maps: TypeAlias = MapLike | Sequence[MapLike] | Callable[[int], MapLike]
"""A map, a folder or list of maps, or a function from an episode's seed to its map."""


@attrs.frozen
class Source:
    """Each episode takes one of the `known` maps by its seed, unless a function can `make` one."""

    known: tuple[Map, ...]
    make: Callable[[int], MapLike] | None = None

    def map_for(self, seed: int) -> Map:
        if self.make:
            return as_map(self.make(seed))
        if len(self.known) == 1:
            return self.known[0]
        return Rng(seed).child("map").choice(self.known)


def source_of(maps: Maps) -> Source:
    if callable(maps):
        return Source((as_map(maps(0)),), maps)
    if isinstance(maps, str | os.PathLike) and Path(maps).is_dir():
        known = tuple(map(load_map, map_files(Path(maps)).values()))
    elif isinstance(maps, Sequence) and not isinstance(maps, str | bytes):
        known = tuple(map(as_map, maps))
    else:
        known = (as_map(maps),)
    if not known:
        raise IllegalArgumentError(f"there is no map in {show(str(maps))}")
    return Source(known)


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


def _maze(rules: Rules, seed: int) -> Map:
    return generate_maze(rules=rules, seed=seed)
