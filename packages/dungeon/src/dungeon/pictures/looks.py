"""What every front end shows alike: tints, labels, and the part of a large map in view."""

import zlib

from dungeon.game import Game
from dungeon.model.entities import Entity, Item
from dungeon.model.grid import Cell
from gamerules.text import printable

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
_LONGEST_COLOUR = 40


def tint(thing: Entity | Item) -> str | None:
    """Return the colour that a key shares with its doors, or a portal with its partner."""
    if isinstance(thing, Entity) and thing.type == "portal":
        name = thing.colour or ""
        return _NAMED.get(name) or _PALETTE[zlib.crc32(ascii(name).encode()) % len(_PALETTE)]
    return _PALETTE[(thing.key or 0) % len(_PALETTE)] if thing.type in ("key", "door") else None


def item_label(thing: Entity | Item) -> str:
    """Return a name such as `key 2` or `bomb (xor)`."""
    words = thing.type.words if thing.key is None else f"{thing.type.words} {thing.key}"
    return f"{words} ({thing.logic})" if thing.logic else words


def label(entity: Entity) -> str:
    """Return a name such as `open door 2`, `blue portal` or `allied mercenary`."""
    words = item_label(entity)
    if entity.ally:
        return f"allied {words}"
    if entity.colour:
        return f"{printable(entity.colour[:_LONGEST_COLOUR])} {words}"
    if entity.movement_factor:
        return f"{words} ({entity.movement_factor})"
    if entity.on and entity.type in ("door", "switch_door"):
        return f"open {words}"
    return f"{words}, on" if entity.on else words


def stacks(game: Game) -> list[tuple[Item, int]]:
    """Return the inventory with like items counted together, each under the earliest of them."""
    alike: dict[tuple[str, int | None], list[Item]] = {}
    for item in game.inventory:
        alike.setdefault((item_label(item), item.durability), []).append(item)
    return [(items[0], len(items)) for items in alike.values()]


def effects(game: Game) -> list[str]:
    """Return the potions at work, such as `invisible for 7`."""
    timers = {"invincible": game.invincible_for, "invisible": game.invisible_for}
    return [f"{name} for {ticks}" for name, ticks in timers.items() if ticks]


def in_view(game: Game, centre: Cell, columns: int, rows: int) -> tuple[range, range]:
    """Return the columns and rows of a window on the map, as nearly centred as its edges allow."""
    return _span(centre[0], columns, game.map.width), _span(centre[1], rows, game.map.height)


def _span(centre: int, length: int, whole: int) -> range:
    start = max(0, min(centre - length // 2, whole - length))
    return range(start, min(whole, start + length))
