"""The one renderer."""

import itertools
from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element

from dungeon.errors import IllegalArgumentError
from dungeon.game import Game
from dungeon.model.actions import Action, parse_action, parse_actions
from dungeon.model.entities import Entity
from dungeon.model.grid import Cell, around, at, reading_order
from dungeon.model.maps import Map
from dungeon.pictures import labels, looks
from dungeon.pictures.elements import INK, SIZE, at_cell, element, picture, serialise, text, title
from dungeon.pictures.route import draw_route
from dungeon.pictures.sprites import sprite_name, sprites
from dungeon.view import prominence
from gamerules.plumbing.text import show

_WIDEST = 1280
_HALO = element("circle", cx=16, cy=16, r=15, fill="#ffe45c", stroke="#e09a00")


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


def draw(game: Game, xs: range, ys: range, cell_size: int, route: Sequence[Action]) -> str:
    """Return a picture of some of the map's columns and rows."""
    return serialise(board(game, xs, ys, cell_size, route))


def board(game: Game, xs: range, ys: range, cell_size: int, route: Sequence[Action]) -> Element:
    everything = game.entities()
    shown = [entity for entity in everything if entity.cell[0] in xs and entity.cell[1] in ys]
    things = sorted((e for e in shown if e.type not in ("wall", "wire")), key=prominence)
    ground = [entity for entity in things if entity.type == "swamp_tile"]
    standing = [entity for entity in things if entity.type != "swamp_tile"]
    line, marks = draw_route(game, route) if route else (None, [])
    left, top, width, height = (SIZE * n for n in (xs.start, ys.start, len(xs), len(ys)))
    return picture(
        len(xs) * cell_size,
        len(ys) * cell_size,
        title(f"{game.map.name}: tick {game.tick}, {game.status}"),
        _definitions(things),
        _tiled("floor", f"M{left} {top}h{width}v{height}h-{width}z"),
        *(_entity(entity, game) for entity in ground),
        _walls({entity.cell for entity in shown if entity.type == "wall"}),
        _wires([entity.cell for entity in shown if entity.type == "wire"], everything),
        line,
        *(_entity(entity, game) for entity in standing),
        *marks,
        viewBox=f"{left} {top} {width} {height}",
        role="img",
        font_size=8,
        font_weight="bold",
        text_anchor="middle",
    )


def _definitions(things: list[Entity]) -> Element:
    # An id always names the same drawing, so any number of pictures can share a page.
    names = {*map(sprite_name, things), *("ally" for entity in things if entity.ally)}
    tile = {"width": SIZE, "height": SIZE, "patternUnits": "userSpaceOnUse"}
    return element(
        "defs",
        *(element("pattern", sprites()[n], id=f"dungeon-{n}", **tile) for n in ("floor", "wall")),
        *(element("g", sprites()[name], id=f"dungeon-{name}") for name in sorted(names)),
    )


def _tiled(name: str, outline: str, class_: str | None = None) -> Element:
    fill = f"url(#dungeon-{name})"
    return element("path", class_=class_, d=outline, fill=fill, shape_rendering="crispEdges")


def _walls(cells: set[Cell]) -> Element:
    """Return all walls as one shape, with a rectangle for each run along a row."""
    outline = []
    numbered = enumerate(sorted(cells, key=reading_order))
    for _, run in itertools.groupby(numbered, lambda each: (each[1][0] - each[0], each[1][1])):
        (_, (x, y)), *rest = run
        length = SIZE * (1 + len(rest))
        outline.append(f"M{x * SIZE} {y * SIZE}h{length}v{SIZE}h-{length}z")
    return _tiled("wall", "".join(outline), "walls")


def _wires(cells: list[Cell], everything: Iterable[Entity]) -> Element | None:
    """Return the wires, each reaching to the wires, switches and devices beside it."""
    if not cells:
        return None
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
    return element(
        "g",
        title("wire"),
        element("path", d="".join(lines), stroke="#d9822b", stroke_width=3),
        element("path", d="".join(joints), stroke="#a55a14", stroke_width=6),
        class_="wires",
        stroke_linecap="round",
    )


def _entity(entity: Entity, game: Game) -> Element:
    words = f"{labels.label(entity)} at {at(entity.cell)}"
    if entity.health is not None:
        words += f", health {round(entity.health, 2):g}"
    if entity.carries:
        words += f", carries {', '.join(kind.words for kind in entity.carries)}"
    is_player = entity.type == "player"
    return element(
        "g",
        title(words),
        _HALO if is_player and game.invincible_for else None,
        element("use", href=f"#dungeon-{sprite_name(entity)}"),
        element("use", href="#dungeon-ally") if entity.ally else None,
        *_badge(entity),
        transform=at_cell(entity.cell),
        data_type=entity.shown_type,
        color=looks.tint(entity),
        data_target=entity.id if entity.interactable else None,
        opacity=".45" if is_player and game.invisible_for else None,
    )


def _badge(entity: Entity) -> list[Element]:
    """Return a corner label with a lock's number, a swamp's factor or a device's logic."""
    details = (entity.key, entity.movement_factor, entity.logic)
    words = next((str(detail) for detail in details if detail is not None), "")
    if not words:
        return []
    words = words if len(words) <= len("co_and") else f"\u2026{words[-4:]}"
    width = min(SIZE, 5 * len(words) + 4)
    return [
        element("rect", x=SIZE - width, y=22, width=width, height=10, rx=3, fill=INK),
        text(words, x=SIZE - width / 2, y=29.8, fill="#fff"),
    ]
