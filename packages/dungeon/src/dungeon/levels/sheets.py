"""Many levels side by side, in one picture."""

import math
from collections.abc import Iterable
from html import escape

from dungeon.errors import IllegalArgumentError
from dungeon.game import Game
from dungeon.levels.level import Level
from dungeon.pictures import render_svg
from dungeon.pictures.sprites import INK, SVG

_CELL = 16
_MARGIN = 16
_CAPTION = 20
_ASPECT = 1.5


def contact_sheet(levels: Iterable[Level], *, solutions: bool = False) -> str:
    """Return the levels at one scale, each with its seed and score, as SVG.

    `solutions` draws each level's stored solution on it.
    """
    levels = list(levels)
    if not levels or not all(isinstance(level, Level) for level in levels):
        raise IllegalArgumentError("a contact sheet takes one or more levels from generate_levels")
    sizes = [
        (level.map.width * _CELL + _MARGIN, level.map.height * _CELL + _CAPTION + _MARGIN)
        for level in levels
    ]
    widest = math.sqrt(_ASPECT * sum(width * height for width, height in sizes))
    parts, x, y, right, bottom = [], _MARGIN, _MARGIN, 0, 0
    for level, (width, height) in zip(levels, sizes, strict=True):
        if x + width / 2 > widest:
            x, y = _MARGIN, bottom
        route = level.solution if solutions else ()
        picture = render_svg(Game(level.map, seed=0), route=route, cell_size=_CELL)
        caption = escape(f"seed {level.seed}, {level.difficulty}, score {level.score}")
        parts.append(
            f'<g transform="translate({x} {y + _CAPTION})">'
            f'<text y="-6" fill="{INK}">{caption}</text>\n{picture}</g>'
        )
        x += width
        right, bottom = max(right, x), max(bottom, y + height)
    head = (
        f'{SVG} width="{right}" height="{bottom}" viewBox="0 0 {right} {bottom}" role="img" '
        'font-family="sans-serif" font-size="13"><title>Generated levels</title>'
        f'<rect width="{right}" height="{bottom}" fill="#fff"/>'
    )
    return "\n".join([head, *parts, "</svg>\n"])
