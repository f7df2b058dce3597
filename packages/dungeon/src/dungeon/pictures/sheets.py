"""Many maps side by side, in one picture."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from dungeon.game import Game
from dungeon.model.actions import Action
from dungeon.pictures.elements import INK, element, picture, serialise, text, title
from dungeon.pictures.svg import board

_CELL = 16
_MARGIN = 16
_CAPTION = 20
_ASPECT = 1.5


class Panel(NamedTuple):
    caption: str
    game: Game
    route: Sequence[Action]


def draw_sheet(name: str, panels: Sequence[Panel]) -> str:
    sizes = [
        (game.map.width * _CELL + _MARGIN, game.map.height * _CELL + _CAPTION + _MARGIN)
        for _, game, _ in panels
    ]
    widest = math.sqrt(_ASPECT * sum(width * height for width, height in sizes))
    parts, x, y, right, bottom = [], _MARGIN, _MARGIN, 0, 0
    for (caption, game, route), (width, height) in zip(panels, sizes, strict=True):
        if x + width / 2 > widest:
            x, y = _MARGIN, bottom
        drawn = board(game, range(game.map.width), range(game.map.height), _CELL, route)
        place = f"translate({x} {y + _CAPTION})"
        parts.append(element("g", text(caption, y=-6, fill=INK), drawn, transform=place))
        x += width
        right, bottom = max(right, x), max(bottom, y + height)
    paper = element("rect", width=right, height=bottom, fill="#fff")
    return serialise(picture(right, bottom, title(name), paper, *parts, role="img", font_size=13))
