"""A review's picture: the map and its solution, with what goes wrong marked on top."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from html import escape

from dungeon.game import Game
from dungeon.model.actions import Action
from dungeon.model.entities import Entity
from dungeon.model.grid import Cell
from dungeon.pictures.labels import label
from dungeon.pictures.sprites import INK, SIZE, SVG
from dungeon.pictures.svg import default_cell_size, render_svg
from dungeon.playtest.report import Death
from dungeon.review.findings import DeadEnd

# Each kind of mark, drawn in one cell, with its words in the key.
_MARKS = {
    "dead-end": (
        '<path d="M9 9l14 14M23 9l-14 14" stroke="#fff" stroke-width="7" stroke-linecap="round"/>'
        '<path d="M9 9l14 14M23 9l-14 14" stroke="#7a1fa2" stroke-width="4" '
        'stroke-linecap="round"/>',
        "dead end",
    ),
    "death": (
        '<circle cx="16" cy="16" r="11" fill="#d1242f" fill-opacity=".85" stroke="#fff" '
        'stroke-width="2"/>',
        "deaths",
    ),
    "bypassed": (
        '<rect x="1" y="1" width="30" height="30" rx="5" fill="none" stroke="#ff8c00" '
        'stroke-width="3" stroke-dasharray="5 3"/>',
        "never entered",
    ),
}
_KEY_HEIGHT = 40
_KEY_ENTRY_WIDTH = 125


def draw_review(
    game: Game,
    solution: Sequence[Action],
    deaths: Iterable[Death],
    dead_ends: Iterable[DeadEnd],
    bypassed: Iterable[Entity],
) -> str:
    notes: defaultdict[tuple[str, Cell], list[str]] = defaultdict(list)
    counts: defaultdict[Cell, int] = defaultdict(int)
    for gate in bypassed:
        notes["bypassed", gate.cell].append(f"The solution never enters this {label(gate)}.")
    for dead_end in dead_ends:
        notes["dead-end", dead_end.cell].append(str(dead_end))
    for death in deaths:
        notes["death", death.cell].append(str(death))
        counts[death.cell] += death.count
    marks = [
        _mark(kind, cell, lines, counts[cell] if kind == "death" else "")
        for (kind, cell), lines in notes.items()
    ]
    size = default_cell_size(game.map)
    width = max(game.map.width * size, _KEY_ENTRY_WIDTH * len(_MARKS))
    height = game.map.height * size
    key = [
        f'<g transform="translate({number * _KEY_ENTRY_WIDTH + 2} {height + 4})">{shape}'
        f'<text x="38" y="20" fill="{INK}">{words}</text></g>'
        for number, (shape, words) in enumerate(_MARKS.values())
    ]
    height += _KEY_HEIGHT
    parts = [
        f'{SVG} width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" '
        'font-family="sans-serif" font-size="12">',
        f'<rect width="{width}" height="{height}" fill="#fff"/>',
        render_svg(game, route=solution, cell_size=size),
        f'<g transform="scale({size / SIZE:g})">',
        *marks,
        "</g>",
        *key,
        "</svg>\n",
    ]
    return "\n".join(parts)


def _mark(kind: str, cell: Cell, lines: list[str], count: int | str) -> str:
    title = escape("\n".join(lines))
    return (
        f'<g class="{kind}" transform="translate({cell[0] * SIZE} {cell[1] * SIZE})">'
        f"<title>{title}</title>{_MARKS[kind][0]}"
        f'<text x="16" y="20" text-anchor="middle" font-weight="bold" fill="#fff">'
        f"{count}</text></g>"
    )
