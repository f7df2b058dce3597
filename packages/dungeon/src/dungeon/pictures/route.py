"""The line that a list of actions takes over the map."""

import colorsys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

from dungeon import events
from dungeon.game import Game
from dungeon.model.actions import Action, Tick
from dungeon.model.grid import Cell, Direction
from dungeon.pictures.elements import INK, SIZE, element, title

_LANE = 4  # Each heading keeps to its right, so a way out and the way back do not overlap.
_LANES = {
    None: (0, 0),
    Direction.UP: (_LANE, 0),
    Direction.DOWN: (-_LANE, 0),
    Direction.LEFT: (0, -_LANE),
    Direction.RIGHT: (0, _LANE),
}
_ARROWS = {
    Direction.UP: "m-4 3l4-7 4 7z",
    Direction.DOWN: "m-4-3l4 7 4-7z",
    Direction.LEFT: "m3-4l-7 4 7 4z",
    Direction.RIGHT: "m-3-4l7 4-7 4z",
}


def draw_route(game: Game, actions: Iterable[Action]) -> tuple[Element | None, list[Element]]:
    """Return the line, from blue to red, and the marks where the player does more than walk."""
    game = game.copy()
    legs: list[tuple[Cell, Cell, Direction | None]] = []
    deeds: defaultdict[Cell, list[str]] = defaultdict(list)
    here = game.cell
    if here is None:
        return None, []
    for number, action in enumerate(actions, start=1):
        for start, end, way in _legs(here, action, game):
            legs.append((start, end, way))
            here = end
        if not isinstance(action, Tick) or action.use is not None:
            deeds[here].append(f"{number}: {action}")
    ways = [None, *(way for _, _, way in legs), None]
    line = element("g", class_="route", stroke_width=2.5, stroke_linecap="round")
    for index, (start, end, _) in enumerate(legs):
        line.extend(_leg(start, end, ways[index : index + 3], index / max(1, len(legs) - 1)))
    return line, [_mark(cell, done) for cell, done in deeds.items()]


def _legs(here: Cell, action: Action, game: Game) -> Iterator[tuple[Cell, Cell, Direction | None]]:
    """Take the action, and yield its step and any jump after it, which has no direction."""
    for event in game.apply(action):
        if isinstance(event, events.Moved):
            yield here, (here := event.direction.step(here)), event.direction
        elif isinstance(event, events.Teleported | events.Revived | events.Carried):
            yield here, (here := event.cell), None


def _centre(cell: Cell) -> tuple[int, int]:
    return cell[0] * SIZE + SIZE // 2, cell[1] * SIZE + SIZE // 2


def _corner(cell: Cell, way: Direction | None, other: Direction | None) -> tuple[int, int]:
    """Return where one heading's lane ends in a cell: in a turn, where it meets the other's."""
    (x, y), (dx, dy), (other_dx, other_dy) = _centre(cell), _LANES[way], _LANES[other]
    return x + (dx or other_dx), y + (dy or other_dy)


def _leg(start: Cell, end: Cell, ways: list[Direction | None], progress: float) -> list[Element]:
    before, way, after = ways
    shade = colorsys.hls_to_rgb(0.6 + 0.4 * progress, 0.48, 0.85)
    colour = "#" + bytes(round(255 * part) for part in shade).hex()
    (x1, y1), (x2, y2) = _corner(start, way, before), _corner(end, way, after)
    line = f"M{x1} {y1}L{x2} {y2}"
    if way is None:
        return [element("path", d=line, stroke=colour, stroke_dasharray="1 6")]
    arrow = f"M{(x1 + x2) // 2} {(y1 + y2) // 2}{_ARROWS[way]}"
    return [element("path", d=line, stroke=colour), element("path", d=arrow, fill=colour)]


def _mark(cell: Cell, done: list[str]) -> Element:
    x, y = _centre(cell)
    diamond, words = f"M{x + 9} {y - 15}l6 6-6 6-6-6z", title(", ".join(done))
    return element(
        "path", words, class_="deed", d=diamond, fill="#fff", stroke=INK, stroke_width=1.5
    )
