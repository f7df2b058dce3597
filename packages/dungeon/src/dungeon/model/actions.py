"""What a player can ask for. `str(action)` and `parse_action` are each other's inverse."""

import functools
import re
from typing import TypeAlias

import attrs

from dungeon.errors import IllegalArgumentError
from dungeon.model.catalogue import EntityType, as_type
from dungeon.model.grid import Cell, Direction, as_cell, at
from gamerules.plumbing.names import fold
from gamerules.plumbing.text import show


def _as_direction(direction: Direction | str | None) -> Direction | None:
    return None if direction is None else Direction(direction)


def _as_item(item: EntityType | str | int | None) -> EntityType | int | None:
    return item if item is None or type(item) is int else EntityType(item)


def _as_target(target: Cell | int) -> Cell | int:
    return target if type(target) is int else as_cell(target)  # type: ignore[arg-type]


class _Written:
    __slots__ = ()

    def to_json(self) -> str:
        """Return its text, which is how a result's JSON holds an action."""
        return str(self)


@attrs.frozen
class Tick(_Written):
    """Let a tick pass, perhaps moving, perhaps using an item: the earliest of a type, or an id."""

    direction: Direction | None = attrs.field(default=None, converter=_as_direction)
    use: EntityType | int | None = attrs.field(default=None, converter=_as_item)

    def __str__(self) -> str:
        if self.use is None:
            return str(self.direction or "wait")
        use = f"use:#{self.use}" if isinstance(self.use, int) else f"use:{self.use}"
        return f"{self.direction}+{use}" if self.direction else use


@attrs.frozen
class Build(_Written):
    """Build an item that has a recipe. No time passes."""

    type: EntityType = attrs.field(converter=as_type)

    def __str__(self) -> str:
        return f"build:{self.type}"


@attrs.frozen
class Interact(_Written):
    """Win over a mercenary or destroy a spawner, given by its cell or its id. No time passes."""

    target: Cell | int = attrs.field(converter=_as_target)

    def __str__(self) -> str:
        if isinstance(self.target, int):
            return f"interact:#{self.target}"
        return f"interact:{at(self.target)}"


@attrs.frozen
class Rewind(_Written):
    """Travel back in time with a time turner."""

    ticks: int

    def __str__(self) -> str:
        return f"rewind:{self.ticks}"


Action: TypeAlias = Tick | Build | Interact | Rewind

_NUMBER = r"\s*([+-]?[0-9]{1,30})\s*"
_ID = re.compile(rf"\s*#{_NUMBER}")
_CELL = re.compile(f"{_NUMBER},{_NUMBER}")
_LONGEST = 200
_LURD = {way[0]: Tick(way) for way in Direction}
# A comma ends an action, unless it is the one inside `interact:3,0`.
_SEPARATOR = re.compile(r",(?!\s*[+-]?[0-9])|\n")


def parse_action(text: str) -> Action:
    """Read `up`, `wait`, `use:bomb`, `left+use:bomb`, `build:bow`, `interact:3,0` or `rewind:5`.

    An item or a target may also be given by its id: `use:#12`, `interact:#7`.
    """
    if not isinstance(text, str) or len(text) > _LONGEST:
        raise _unreadable(text)
    return _parse(text)


def parse_actions(text: str) -> tuple[Action, ...]:
    """Read actions with commas or line ends between them: `right,right,interact:3,0`.

    Steps may also be written in Sokoban's LURD, as `rrUl`.
    """
    actions: list[Action] = []
    for part in _SEPARATOR.split(text):
        letters = "".join(part.split()).lower()
        is_lurd = _LURD.keys() >= set(letters)
        actions += [_LURD[letter] for letter in letters] if is_lurd else [parse_action(part)]
    return tuple(actions)


@functools.lru_cache(maxsize=1024)
def _parse(text: str) -> Action:
    head, colon, argument = text.partition(":")
    move, _, verb = map(fold, head.rpartition("+"))
    by_id = _ID.fullmatch(argument)
    if not colon:
        return Tick(parse_direction(head))
    if verb == "use":
        return Tick(parse_direction(move or "wait"), int(by_id[1]) if by_id else argument)
    if not move:
        if verb == "build":
            return Build(argument)
        if verb == "interact" and by_id:
            return Interact(int(by_id[1]))
        if verb == "interact" and (cell := _CELL.fullmatch(argument)):
            return Interact((int(cell[1]), int(cell[2])))
        if verb == "rewind" and (ticks := re.fullmatch(_NUMBER, argument)):
            return Rewind(int(ticks[1]))
    raise _unreadable(text)


def parse_direction(word: str) -> Direction | None:
    """Return a direction, or None for `wait` and `none`."""
    return None if fold(word) in ("wait", "none") else Direction(word)


def _unreadable(text: object) -> IllegalArgumentError:
    return IllegalArgumentError(
        f"cannot read the action {show(text)}; expected one like up, wait, use:bomb, "
        "left+use:bomb, build:bow, interact:3,0 or rewind:5"
    )
