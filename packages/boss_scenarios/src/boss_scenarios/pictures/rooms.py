"""Drawing rooms as boxes, and their connections as lines."""

import itertools
import os
import textwrap
from collections import defaultdict
from typing import NamedTuple
from xml.etree.ElementTree import Element

from boss_scenarios.model.routes import Reach, Route
from boss_scenarios.model.world import World
from boss_scenarios.pictures.layout import Cell, Panel, panels
from boss_scenarios.pictures.svg import FAINT, INK, ROUTE, add, area_colours, sheet, style, written
from gamerules import GameRulesError
from gamerules.plumbing.atomic import write_file
from gamerules.plumbing.text import printable

_CELL, _BOX, _ORIGIN = Cell(128, 72), Cell(104, 50), Cell(16, 84)
_LEAST_WIDTH = 760


class _Scene(NamedTuple):
    title: str
    key: str
    notes: dict[int, str]
    """A line about each room that is drawn. The first room is the start."""
    faint: set[int]
    lines: list[tuple[int, int]]
    directed: bool


def room_graph(world: World, answer: Reach | Route) -> str:
    """Return an SVG of the rooms that `reach` got into, or of a route's rooms in order."""
    scene = _reach_scene(world, answer) if isinstance(answer, Reach) else _route_scene(answer)
    laid = panels(world, scene.notes)
    centres = {
        room: _point(Cell(x + 0.5, y + 0.5)) for p in laid for room, (x, y) in p.cells.items()
    }
    far = [_point(Cell(p.corner.x + p.size.x, p.corner.y + p.size.y)) for p in laid]
    width = max(_LEAST_WIDTH, *(point.x + _ORIGIN.x for point in far))
    height = max(point.y for point in far) + _ORIGIN.x
    svg = sheet(width, height, scene.title, scene.key)
    tip = add(svg, "marker", id="tip", viewBox="0 0 8 8", refX=8, refY=4, orient="auto")
    add(style(tip, markerWidth=5, markerHeight=5), "path", d="M0 0L8 4L0 8z", fill=ROUTE)
    for panel in laid:
        _draw_panel(svg, panel)
    for a, b in scene.lines:
        _draw_line(svg, centres[a], centres[b], scene, world.room(a).area != world.room(b).area)
    colours = area_colours(world)
    for panel in laid:
        group = add(svg, "g", aria_label=panel.area, text_anchor="middle")
        for room in panel.cells:
            _draw_room(group, world, room, centres[room], colours[panel.area], scene)
    return written(svg)


def save_room_graph(world: World, answer: Reach | Route, path: str | os.PathLike[str]) -> None:
    """Write `room_graph` to a file."""
    write_file(path, room_graph(world, answer))


def _reach_scene(world: World, reach: Reach) -> _Scene:
    doors = [(a.room, b.room) for a, b in world.leads_to.items() if a.room in reach.rooms]
    beyond = [room for _, room in doors if room not in reach.rooms]
    notes = dict.fromkeys((reach.start.room, *reach.rooms, *beyond), "")
    for place in world.items:
        if place.room in notes:
            notes[place.room] += "\N{BLACK CIRCLE}" if place in reach.items else "\N{WHITE CIRCLE}"
    return _Scene(
        f"{len(reach.items)} of {len(world.items)} items, in {len(reach.rooms)} rooms",
        "\N{BLACK CIRCLE} is an item that is reached, and \N{WHITE CIRCLE} one that is not. "
        "White rooms are out of reach. The start has a thick border.",
        notes,
        set(beyond),
        sorted({(min(pair), max(pair)) for pair in doors}),
        directed=False,
    )


def _route_scene(route: Route) -> _Scene:
    if not route.steps:
        raise GameRulesError("there is nothing to draw: the route has no steps")
    rooms = [room for room, _ in itertools.groupby(step.room for step in route.steps)]
    visits = defaultdict(list)
    for number, room in enumerate(rooms, start=1):
        visits[room].append(str(number))
    return _Scene(
        f"Route to {route.goal}",
        f"The rooms are numbered in order. It leaves {route.left}.",
        {room: ", ".join(numbers) for room, numbers in visits.items()},
        set(),
        list(dict.fromkeys(itertools.pairwise(rooms))),
        directed=True,
    )


def _draw_panel(svg: Element, panel: Panel) -> None:
    (x, y), width, height = _point(panel.corner), panel.size.x * _CELL.x, panel.size.y * _CELL.y
    add(svg, "rect", x=x, y=y - 22, width=width, height=height + 22, rx=8, fill="#f4f5f7")
    add(svg, "text", panel.area, x=x + 12, y=y - 3, font_size=14, font_weight="bold")


def _edge(centre: Cell, toward: Cell) -> Cell:
    """Return where a line from a box's centre leaves the box."""
    dx, dy = toward.x - centre.x, toward.y - centre.y
    inside = 1 / max(2 * abs(dx) / _BOX.x, 2 * abs(dy) / _BOX.y, 1)
    return Cell(centre.x + dx * inside, centre.y + dy * inside)


def _draw_line(svg: Element, a: Cell, b: Cell, scene: _Scene, between_areas: bool) -> None:
    dx, dy = b.x - a.x, b.y - a.y
    # A long line along a row or a column bows out, or it would seem to join the rooms between.
    bow_x = _CELL.x * (abs(dx) < _BOX.x and abs(dy) > _CELL.y)
    bow_y = _CELL.y * (abs(dy) < _BOX.y and abs(dx) > _CELL.x)
    via = Cell(a.x + dx / 2 + bow_x, a.y + dy / 2 + bow_y)
    points = " ".join(f"{x:.1f} {y:.1f}" for x, y in (via, _edge(b, via)))
    start = _edge(a, via)
    line = add(svg, "path", d=f"M{start.x:.1f} {start.y:.1f}Q{points}", fill="none")
    style(line, stroke=FAINT, stroke_width=1.5)
    if scene.directed:
        style(line, stroke=ROUTE, marker_end="url(#tip)")
    if between_areas:
        style(line, stroke_dasharray="5 4", stroke_opacity=0.6)


def _draw_room(svg: Element, world: World, room: int, at: Cell, colour: str, scene: _Scene) -> None:
    name, faint = printable(world.room(room).name), room in scene.faint
    group = add(svg, "g", fill=FAINT if faint else INK)
    add(group, "title", f"{name} ({room})")
    box = add(group, "rect", x=at.x - _BOX.x / 2, y=at.y - _BOX.y / 2, width=_BOX.x, height=_BOX.y)
    style(box, rx=5, fill="white" if faint else colour, stroke=FAINT)
    if room == next(iter(scene.notes)):
        style(box, stroke=INK, stroke_width=3)
    note = scene.notes[room]
    lines = [*textwrap.wrap(name, 17, max_lines=3, placeholder="..."), *([note] if note else [])]
    for index, line in enumerate(lines):
        text = add(group, "text", line, x=at.x, y=at.y + 11 * (index - len(lines) / 2) + 9)
        if note and index == len(lines) - 1:
            style(text, font_weight="bold")


def _point(cell: Cell) -> Cell:
    return Cell(_ORIGIN.x + cell.x * _CELL.x, _ORIGIN.y + cell.y * _CELL.y)
