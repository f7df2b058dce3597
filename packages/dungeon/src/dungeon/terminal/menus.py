"""What the menu of new games offers."""

import contextlib
import functools
from collections.abc import Callable, Mapping

from dungeon.errors import BadFileError
from dungeon.files.maps import BUILTIN, find_maps, load_maps
from dungeon.game import Game
from dungeon.model.maps import Map

MakeMap = Callable[[], Map]


def maps_to_offer(
    source: str | None, maze: MakeMap, playing: Game | None
) -> list[tuple[MakeMap, str]]:
    """Return each choice with its words. After a win the next level comes first.

    The levels are those of the `source` if it is a collection, or else the built-in ones.
    """
    named: Mapping[str, Map] = {}
    with contextlib.suppress(BadFileError):  # The file has gone, and the game still has its map.
        named = find_maps(source) if source else {}
    maps = named if len(named) > 1 else load_maps(BUILTIN)
    names = sorted(maps, key=lambda name: name != "first-steps")
    levels = [(functools.partial(maps.__getitem__, name), name) for name in names]
    first: list[tuple[MakeMap, str]] = []
    if playing is not None:
        first.append((lambda: named.get(playing.map.name, playing.map), "this map again"))
        if playing.map.name in names[:-1]:
            make, name = levels[names.index(playing.map.name) + 1]
            first.insert(0 if playing.status == "won" else 1, (make, f"the next level, {name}"))
    return [*first, *levels, (maze, "a new maze")]
