"""The one renderer."""

import itertools
from collections.abc import Iterable
from html import escape

from dungeon.errors import IllegalArgumentError
from dungeon.game import Game
from dungeon.model.actions import Action, parse_action, parse_actions
from dungeon.model.entities import Entity
from dungeon.model.grid import Cell, around, reading_order
from dungeon.model.maps import Map
from dungeon.pictures import labels, looks
from dungeon.pictures.route import draw_route
from dungeon.pictures.sprites import INK, SIZE, SVG, sprite_name, sprites
from dungeon.view import prominence
from gamerules.plumbing.text import printable, show

_WIDEST = 1280


def render_svg(
    game: Game, *, route: Iterable[Action | str] | str = (), cell_size: int | None = None
) -> str:
    """Return a picture of the game as it stands, as SVG that needs no other file.

    `route` is a list of actions to draw from here on; the game itself does not move. A cell is
    `cell_size` pixels wide: by default 32, or less if the picture would pass 1,280 pixels.
    """
    if not isinstance(game, Game):
        raise IllegalArgumentError(f"expected a Game, such as Game(map), not {show(game)}")
    width, height = game.map.width, game.map.height
    if cell_size is None:
        cell_size = default_cell_size(game.map)
    elif type(cell_size) is not int or cell_size < 1:
        raise IllegalArgumentError(f"a cell is 1 pixel wide or more, not {show(cell_size)}")
    if isinstance(route, str):
        route = parse_actions(route)
    actions = [parse_action(step) if isinstance(step, str) else step for step in route]
    return draw(game, range(width), range(height), cell_size, actions)


def default_cell_size(level: Map) -> int:
    return max(2, min(SIZE, _WIDEST // max(level.width, level.height)))


def draw(game: Game, xs: range, ys: range, cell_size: int, route: list[Action]) -> str:
    """Return a picture of some of the map's columns and rows."""
    everything = game.entities()
    shown = [entity for entity in everything if entity.cell[0] in xs and entity.cell[1] in ys]
    things = sorted((e for e in shown if e.type not in ("wall", "wire")), key=prominence)
    ground = [entity for entity in things if entity.type == "swamp_tile"]
    standing = [entity for entity in things if entity.type != "swamp_tile"]
    line, marks = draw_route(game, route) if route else ("", "")
    left, top, width, height = (SIZE * n for n in (xs.start, ys.start, len(xs), len(ys)))
    parts = [
        f'{SVG} width="{len(xs) * cell_size}" height="{len(ys) * cell_size}" '
        f'viewBox="{left} {top} {width} {height}" role="img" font-family="sans-serif" '
        'font-size="8" font-weight="bold" text-anchor="middle">',
        f"<title>{escape(printable(game.map.name))}: tick {game.tick}, {game.status}</title>",
        _definitions(things),
        f'<path d="M{left} {top}h{width}v{height}h-{width}z" {_tiled("floor")}/>',
        *(_entity(entity, game) for entity in ground),
        _walls({entity.cell for entity in shown if entity.type == "wall"}),
        _wires([entity.cell for entity in shown if entity.type == "wire"], everything),
        line,
        *(_entity(entity, game) for entity in standing),
        marks,
        "</svg>\n",
    ]
    return "\n".join(filter(None, parts))


def _definitions(things: list[Entity]) -> str:
    # An id always names the same drawing, so any number of pictures can share a page.
    names = {*map(sprite_name, things), *("ally" for entity in things if entity.ally)}
    groups = (f'<g id="dungeon-{name}">{sprites()[name]}</g>' for name in sorted(names))
    patterns = (
        f'<pattern id="dungeon-{name}" width="{SIZE}" height="{SIZE}" '
        f'patternUnits="userSpaceOnUse">{sprites()[name]}</pattern>'
        for name in ("floor", "wall")
    )
    return "\n".join(["<defs>", *patterns, *groups, "</defs>"])


def _tiled(name: str) -> str:
    return f'fill="url(#dungeon-{name})" shape-rendering="crispEdges"'


def _walls(cells: set[Cell]) -> str:
    """Return all walls as one shape, with a rectangle for each run along a row."""
    outline = []
    numbered = enumerate(sorted(cells, key=reading_order))
    for _, run in itertools.groupby(numbered, lambda each: (each[1][0] - each[0], each[1][1])):
        (_, (x, y)), *rest = run
        length = SIZE * (1 + len(rest))
        outline.append(f"M{x * SIZE} {y * SIZE}h{length}v{SIZE}h-{length}z")
    return f'<path class="walls" d="{"".join(outline)}" {_tiled("wall")}/>'


def _wires(cells: list[Cell], everything: Iterable[Entity]) -> str:
    """Return the wires, each reaching to the wires, switches and devices beside it."""
    if not cells:
        return ""
    wired = ("wire", "switch", "light_bulb", "switch_door")
    joined = {entity.cell for entity in everything if entity.type in wired or entity.logic}
    lines, joints = [], []
    for x, y in cells:
        centre = f"M{x * SIZE + SIZE // 2} {y * SIZE + SIZE // 2}"
        joints.append(f"{centre}h0")
        lines += [
            f"{centre}l{(a - x) * SIZE} {(b - y) * SIZE}"
            for a, b in around((x, y))
            if (a, b) in joined
        ]
    return (
        '<g class="wires" stroke-linecap="round"><title>wire</title>'
        f'<path d="{"".join(lines)}" stroke="#d9822b" stroke-width="3"/>'
        f'<path d="{"".join(joints)}" stroke="#a55a14" stroke-width="6"/></g>'
    )


def _entity(entity: Entity, game: Game) -> str:
    x, y = entity.cell
    attributes = f'transform="translate({x * SIZE} {y * SIZE})" data-type="{entity.shown_type}"'
    title = f"{labels.label(entity)} at {x},{y}"
    body = f'<use href="#dungeon-{sprite_name(entity)}"/>'
    if colour := looks.tint(entity):
        attributes += f' color="{colour}"'
    if entity.interactable:
        attributes += f' data-target="{entity.id}"'
    if entity.health is not None:
        title += f", health {round(entity.health, 2):g}"
    if entity.carries:
        title += f", carries {', '.join(kind.words for kind in entity.carries)}"
    if entity.ally:
        body += '<use href="#dungeon-ally"/>'
    if entity.type == "player" and game.invincible_for:
        body = f'<circle cx="16" cy="16" r="15" fill="#ffe45c" stroke="#e09a00"/>{body}'
    if entity.type == "player" and game.invisible_for:
        attributes += ' opacity=".45"'
    return f"<g {attributes}><title>{escape(title)}</title>{body}{_badge(entity)}</g>"


def _badge(entity: Entity) -> str:
    """Return a corner label with a lock's number, a swamp's factor or a device's logic."""
    details = (entity.key, entity.movement_factor, entity.logic)
    text = next((str(detail) for detail in details if detail is not None), "")
    if not text:
        return ""
    text = text if len(text) <= len("co_and") else f"\u2026{text[-4:]}"
    width = min(SIZE, 5 * len(text) + 4)
    return (
        f'<rect x="{SIZE - width}" y="22" width="{width}" height="10" rx="3" fill="{INK}"/>'
        f'<text x="{SIZE - width / 2:g}" y="29.8" fill="#fff">{text}</text>'
    )
