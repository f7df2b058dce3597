"""The words that every front end uses for a game's parts."""

import re
from collections.abc import Iterable

from dungeon.events import Event, Moved
from dungeon.game import Game
from dungeon.model.actions import Interact
from dungeon.model.catalogue import GOALS
from dungeon.model.entities import Entity, Item
from dungeon.model.grid import at
from gamerules.plumbing.text import printable

_LONGEST_COLOUR = 40
_GOALS = {
    ":exit": "reach the exit",
    ":treasure": "collect all treasure",
    ":enemies": "clear out all enemies",
    ":boulders": "put a boulder on each switch",
    ":none": "none: this map cannot be won",
}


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


def stacks(game: Game) -> list[tuple[Item, str]]:
    """Return the earliest of each set of like items held, with a name such as `3 x arrow`."""
    alike: dict[str, list[Item]] = {}
    for item in game.inventory:
        wear = "" if item.durability is None else f", durability {item.durability}"
        alike.setdefault(item_label(item) + wear, []).append(item)
    return [
        (first, f"{1 + len(rest)} \u00d7 {name}" if rest else name)
        for name, (first, *rest) in alike.items()
    ]


def targets(game: Game) -> list[tuple[Entity, str]]:
    """Return what can be interacted with now, with words such as `win over the assassin at 3,1`."""
    found = []
    for action in game.legal_actions():
        if isinstance(action, Interact) and isinstance(action.target, tuple):
            here = [entity for entity in game.entities_at(action.target) if entity.interactable]
            target = min(here, key=lambda entity: not entity.type.is_creature)
            verb = "win over" if target.type.is_creature else "destroy"
            found.append((target, f"{verb} the {target.type.words} at {at(target.cell)}"))
    return found


def effects(game: Game) -> list[str]:
    """Return the potions at work, such as `invisible for 7`."""
    timers = {"invincible": game.invincible_for, "invisible": game.invisible_for}
    return [f"{name} for {ticks}" for name, ticks in timers.items() if ticks]


def goals(game: Game) -> str:
    """Return what is left to do, in words. In a plain list of objectives the exit comes last."""
    left, parts = game.goals, game.goals.split(" AND ")
    words = _GOALS | {f":{name}": goal.words for name, goal in GOALS.items()}
    if ":exit" in parts and set(parts) <= words.keys() and len(set(parts)) > 1:
        left = f"{' AND '.join(part for part in parts if part != ':exit')}, then :exit"
    return re.sub(r":\w+", lambda goal: words[goal[0]], left) or "all met"


def news(happened: Iterable[Event]) -> list[str]:
    """Return a sentence for each event but a plain step."""
    return [str(event) for event in happened if not isinstance(event, Moved)]
