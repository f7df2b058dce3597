"""A game in characters and in words, with only what the agent sees."""

import re
import string
from collections.abc import Iterator, Mapping
from typing import NoReturn

from gymnasium import spaces
from gymnasium.vector.utils import create_shared_memory

from dungeon.environment.sight import Frame
from dungeon.errors import IllegalArgumentError
from dungeon.game import Game
from dungeon.limits import MAX_OBSERVATION_CHARACTERS
from dungeon.model.actions import Action, Build, Interact, Rewind, Tick
from dungeon.model.catalogue import DEFINITIONS, GOALS, EntityType, about
from dungeon.model.entities import FLOOR, Entity, Item
from dungeon.model.grid import Cell
from gamerules import LimitError

_UNSEEN = "?"
_OBJECTIVES = {
    "exit": "stand on an exit",
    "enemies": "leave no enemy and no spawner",
    "boulders": "have a boulder on every switch",
    "treasure": "pick up all treasure and sun stones",
}


def draw_text(game: Game, frame: Frame) -> str:
    """Return what `str(game)` does, with the frame in place of the whole map."""
    return "\n".join([*_rows(game, frame), *str(game).split("\n")[game.map.height :]])


class _Text(spaces.Text):
    """An `AsyncVectorEnv` reads shared text just once, and would return that in every step."""


@create_shared_memory.register(_Text)
def _refuse_to_share(space: _Text, n: int = 1, ctx: object = None) -> NoReturn:
    raise IllegalArgumentError('text cannot be shared: give vector_kwargs={"shared_memory": False}')


def text_space() -> spaces.Text:
    added = "".join(each.symbol + each.words + each.about for each in DEFINITIONS.values())
    added += "".join(goal.words for goal in GOALS.values())
    return _Text(MAX_OBSERVATION_CHARACTERS, charset="".join(sorted({*string.printable, *added})))


def describe(game: Game, frame: Frame, legal: Mapping[str, Action]) -> str:
    """Return the observation for a language model. `legal` has the actions by name."""
    seen = frame.entities(game)
    things = [each for each in seen if each.type not in ("wall", "player")]
    kinds = dict.fromkeys([each.type for each in things] + [item.type for item in game.inventory])
    keys = {each.symbol: _name(each) for each in seen} | {FLOOR: "floor", "#": "wall"}
    keys |= {} if frame.unseen is None else {_UNSEEN: "unseen"}
    lines = [_goal(game), "", *_rows(game, frame), ""]
    lines.append(f"Legend: {', '.join(f'{symbol} {name}' for symbol, name in keys.items())}.")
    lines += _player(game)
    if game.cell:
        for title, entries in {
            "You see": [f"{_name(e)}{_details(e)}, {_bearing(game.cell, e.cell)}" for e in things],
            "Notes": [f"{k.words}: {note}" for k in kinds if (note := about(k, game.rules))],
            "Legal actions": [f"{name}: {_deed(game, action)}" for name, action in legal.items()],
        }.items():
            lines += [f"{title}:", *(f"- {entry}" for entry in entries)] if entries else []
    if len(text := "\n".join(lines)) > MAX_OBSERVATION_CHARACTERS:
        raise LimitError(
            f"the text is past the limit of {MAX_OBSERVATION_CHARACTERS:,} characters: "
            "give a smaller view_radius"
        )
    return text


def _rows(game: Game, frame: Frame) -> Iterator[str]:
    level, wall = game.map, DEFINITIONS[EntityType.WALL].symbol
    foremost = {each.cell: each.symbol for each in frame.entities(game)}

    def symbol(x: int, y: int) -> str:
        ground = FLOOR if 0 <= x < level.width and 0 <= y < level.height else wall
        return foremost.get((x, y), ground) if frame.shows((x, y)) else _UNSEEN

    return ("".join(symbol(x, y) for x in frame.xs) for y in frame.ys)


def _goal(game: Game) -> str:
    if game.status != "playing":
        return f"You have {game.status}."
    deeds = _OBJECTIVES | {name: goal.words for name, goal in GOALS.items()}
    words = re.sub(r":?(\w+)", lambda word: deeds.get(word[1], word[1].lower()), game.goals)
    return f"Goal: {words}."


def _player(game: Game) -> Iterator[str]:
    held = ", ".join(item.type.words + _details(item) for item in game.inventory)
    yield f"Health: {game.health:.3g} of {game.full_health:g}. You hold: {held or 'nothing'}."
    for state, ticks in (("invincible", game.invincible_for), ("invisible", game.invisible_for)):
        if ticks:
            yield f"You are {state} for {ticks} more ticks."


def _name(entity: Entity) -> str:
    if entity.type is EntityType.PLAYER:
        return "you"
    if entity.on and entity.type in ("door", "switch_door"):
        return f"open {entity.type.words}"
    return f"allied {entity.type.words}" if entity.ally else entity.type.words


def _details(thing: Entity | Item) -> str:
    facts: dict[str, object] = {"number": thing.key, "logic": thing.logic}
    if isinstance(thing, Item):
        facts["durability"] = thing.durability
    else:
        # A colour is the map's own text, so it is quoted, and kept to the space's characters.
        facts["colour"] = thing.colour and ascii(thing.colour)
        facts["factor"] = thing.movement_factor
        facts["health"] = thing.health and f"{thing.health:.3g}"
        facts["turned"] = "on" if thing.on and thing.type in ("switch", "light_bulb") else None
        facts["placed"] = "for good" if thing.placed else None
    told = [f"{name} {value}" for name, value in facts.items() if value is not None]
    return f" ({', '.join(told)})" if told else ""


def _bearing(start: Cell, end: Cell) -> str:
    dx, dy = end[0] - start[0], end[1] - start[1]
    legs = ((dx, "right"), (-dx, "left"), (dy, "down"), (-dy, "up"))
    return " and ".join(f"{count} {way}" for count, way in legs if count > 0) or "in your cell"


def _deed(game: Game, action: Action) -> str:
    match action:
        case Tick(direction, use):
            deeds = [f"move one cell {direction}"] if direction else []
            deeds += [f"use the {use.words}"] if isinstance(use, EntityType) else []
            return ", then ".join(deeds) or "let a tick pass"
        case Build(kind):
            return f"build the {kind.words}"
        case Rewind(ticks):
            return f"go back in time by {ticks}"
        case Interact(cell):
            assert game.cell and isinstance(cell, tuple)
            targets = [each for each in game.entities_at(cell) if each.interactable]
            target = min(targets, key=lambda each: each.blocks)
            verb = "destroy" if target.blocks else "win over"
            return f"{verb} the {target.type.words} {_bearing(game.cell, cell)}"
