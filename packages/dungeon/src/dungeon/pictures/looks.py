"""What every front end shows alike: tints, and the part of a large map in view."""

import zlib

from dungeon.game import Game, world_of
from dungeon.model.entities import Entity, Item

_TINTS = {
    "pink": "#f58ac4",
    "yellow": "#f6c431",
    "cyan": "#45cfe0",
    "red": "#f0564a",
    "green": "#4cc76f",
    "purple": "#b07cf0",
    "orange": "#ff9a3d",
    "blue": "#4c93ff",
}
_PALETTE = tuple(_TINTS.values())
_NAMED = {**_TINTS, "grey": "#9aa1ad", "gray": "#c4c9d1", "black": "#565b66", "white": "#ffffff"}
# The names to give to new pairs of portals. Each has a tint that is easily told from the others.
PORTAL_COLOURS = (*reversed(_TINTS), "grey", "black", "white")


def tint(thing: Entity | Item) -> str | None:
    """Return the colour that a key shares with its doors, or a portal with its partner."""
    if isinstance(thing, Entity) and thing.type == "portal":
        name = thing.colour or ""
        return _NAMED.get(name) or _PALETTE[zlib.crc32(ascii(name).encode()) % len(_PALETTE)]
    return _PALETTE[(thing.key or 0) % len(_PALETTE)] if thing.type in ("key", "door") else None


def ink_on(colour: str) -> str:
    """Return a colour for text that can be read on this one."""
    red, green, blue = bytes.fromhex(colour[1:])
    return "#14161c" if 3 * red + 6 * green + blue > 1400 else "#ffffff"


def in_view(game: Game, columns: int, rows: int) -> tuple[range, range]:
    """Return the columns and rows of a window around the player, or around where they fell."""
    x, y = world_of(game).cell
    return _span(x, columns, game.map.width), _span(y, rows, game.map.height)


def _span(centre: int, length: int, whole: int) -> range:
    start = max(0, min(centre - length // 2, whole - length))
    return range(start, min(whole, start + max(1, length)))
