"""A review's picture: the map and its solution, with what goes wrong marked on top."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element

from dungeon.game import Game
from dungeon.model.actions import Action
from dungeon.model.grid import Cell
from dungeon.pictures.elements import INK, SIZE, at_cell, element, picture, serialise, text, title
from dungeon.pictures.svg import board, default_cell_size

_CROSS = "M9 9l14 14M23 9l-14 14"
# Each kind of mark, drawn in one cell, with its words in the key.
_MARKS = {
    "dead-end": (
        element(
            "g",
            element("path", d=_CROSS, stroke="#fff", stroke_width=7),
            element("path", d=_CROSS, stroke="#7a1fa2", stroke_width=4),
            stroke_linecap="round",
        ),
        "dead end",
    ),
    "death": (
        element("circle", cx=16, cy=16, r=11, fill="#d1242fd9", stroke="#fff", stroke_width=2),
        "deaths",
    ),
    "bypassed": (
        element(
            "path",
            d="M1 1h30v30H1z",
            fill="none",
            stroke="#ff8c00",
            stroke_width=3,
            stroke_dasharray="5 3",
        ),
        "not needed",
    ),
}
_KEY_HEIGHT = 40
_KEY_ENTRY_WIDTH = 125


class Mark(NamedTuple):
    """A finding in a cell. The `times` of like marks there are added up and shown."""

    kind: Literal["dead-end", "death", "bypassed"]
    cell: Cell
    text: str
    times: int = 0


def draw_review(game: Game, solution: Sequence[Action], marks: Iterable[Mark]) -> str:
    alike: defaultdict[tuple[str, Cell], list[Mark]] = defaultdict(list)
    for mark in marks:
        alike[mark.kind, mark.cell].append(mark)
    level, size = game.map, default_cell_size(game.map)
    width, bottom = max(level.width * size, _KEY_ENTRY_WIDTH * len(_MARKS)), level.height * size
    key = [
        element(
            "g",
            shape,
            text(words, x=38, y=20, fill=INK),
            transform=f"translate({number * _KEY_ENTRY_WIDTH + 2} {bottom + 4})",
        )
        for number, (shape, words) in enumerate(_MARKS.values())
    ]
    parts = [
        element("rect", width=width, height=bottom + _KEY_HEIGHT, fill="#fff"),
        board(game, range(level.width), range(level.height), size, solution),
        element("g", *map(_marked, alike.values()), transform=f"scale({size / SIZE:g})"),
        *key,
    ]
    return serialise(picture(width, bottom + _KEY_HEIGHT, *parts, role="img", font_size=12))


def _marked(marks: list[Mark]) -> Element:
    first, times = marks[0], sum(mark.times for mark in marks)
    return element(
        "g",
        title(*(mark.text for mark in marks)),
        _MARKS[first.kind][0],
        text(str(times or ""), x=16, y=20, text_anchor="middle", font_weight="bold", fill="#fff"),
        class_=first.kind,
        transform=at_cell(first.cell),
    )
