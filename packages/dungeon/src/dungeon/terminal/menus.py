"""What the menu of new games offers."""

import functools
from collections.abc import Callable, Mapping

from dungeon.game import Game
from dungeon.model.maps import Map

MakeMap = Callable[[], Map]


def maps_to_offer(
    maps: Mapping[str, Map], maze: MakeMap, playing: Game | None
) -> list[tuple[MakeMap, str]]:
    """Return each choice with its words. After a win the next level comes first."""
    names = sorted(maps, key=lambda name: name != "first-steps")
    levels = [(functools.partial(maps.__getitem__, name), name) for name in names]
    first: list[tuple[MakeMap, str]] = []
    if playing is not None:
        first.append((lambda: playing.map, "this map again"))
        if playing.map.name in names[:-1]:
            make, name = levels[names.index(playing.map.name) + 1]
            first.insert(0 if playing.status == "won" else 1, (make, f"the next level, {name}"))
    return [*first, *levels, (maze, "a new maze")]
