"""Drawing a playthrough: its spheres as columns, and its route as a strip of time."""

import itertools
import os
import textwrap
from collections import Counter
from xml.etree.ElementTree import Element

from boss_scenarios.model.loadout import EXPANSIONS
from boss_scenarios.model.playthrough import Pickup, Playthrough
from boss_scenarios.model.world import Place, World
from boss_scenarios.pictures.svg import FAINT, INK, ROUTE, add, area_colours, sheet, written
from boss_scenarios.routes.goals import boss_of
from gamerules.plumbing.atomic import write_file

_MARGIN, _TOP, _COLUMN, _CARD, _LINE = 16, 84, 156, 44, 14
_COLUMNS_A_ROW, _LEAST_WIDTH = 8, 940
_LABELS, _STRIP, _LABEL_GAP = 96, 90, 12


def seed_graph(world: World, answer: Playthrough) -> str:
    """Return an SVG of a seed's spheres and, if it has a route, her energy and gains along it."""
    columns = [(f"Sphere {n}", places) for n, places in enumerate(answer.spheres, start=1)]
    columns += [("Out of reach", answer.missed)] * bool(answer.missed)
    rows = [columns[at : at + _COLUMNS_A_ROW] for at in range(0, len(columns), _COLUMNS_A_ROW)]
    heights = [max(_height(answer, places) for _, places in row) + 40 for row in rows]
    width = max(_LEAST_WIDTH, 2 * _MARGIN + _COLUMN * min(len(columns), _COLUMNS_A_ROW))
    bottom = _TOP + sum(heights)
    key = "A number is an item's place in the order of pickups. Colours are areas."
    if not answer:
        key = textwrap.shorten(f"She lacks {'; '.join(answer.lacking) or 'a way on'}.", 140)
    svg = sheet(width, bottom + (_LABELS + _STRIP + 24) * bool(answer.steps), answer.headline, key)
    for row, top in zip(rows, itertools.accumulate([_TOP, *heights]), strict=False):
        for at, (title, places) in enumerate(row):
            column = add(svg, "g", transform=f"translate({_MARGIN + at * _COLUMN} {top})")
            _draw_sphere(column, world, answer, title, places)
    if answer.steps:
        strip = add(svg, "g", transform=f"translate({_MARGIN} {bottom + _LABELS - 20})")
        _draw_route(strip, world, answer, width - 2 * _MARGIN)
    return written(svg)


def save_seed_graph(world: World, answer: Playthrough, path: str | os.PathLike[str]) -> None:
    """Write `seed_graph` to a file."""
    write_file(path, seed_graph(world, answer))


def _sorted_out(answer: Playthrough, places: tuple[Place, ...]) -> tuple[list[Place], Counter[str]]:
    """Return the places that get a card, and how many of each pack or tank the others hold."""
    keys = {key.nodes[0] for key in answer.freed_by}
    items = {at: answer.contents[at] for at in places if at in answer.contents}
    cards = [at for at, item in items.items() if item not in EXPANSIONS or at in keys]
    return cards, Counter(item for at, item in items.items() if at not in cards)


def _height(answer: Playthrough, places: tuple[Place, ...]) -> int:
    cards, packs = _sorted_out(answer, places)
    return _CARD * len(cards) + _LINE * len(packs) + 10


def _draw_sphere(
    svg: Element, world: World, answer: Playthrough, title: str, places: tuple[Place, ...]
) -> None:
    order = {pickup.node: number for number, pickup in enumerate(answer.pickups, start=1)}
    (cards, packs), colours, wide = _sorted_out(answer, places), area_colours(world), _COLUMN - 8
    add(svg, "rect", y=-22, width=wide, height=_height(answer, places) + 22, rx=8, fill="#f4f5f7")
    add(svg, "text", title, x=8, y=-6, font_size=12, font_weight="bold")
    for at, place in enumerate(sorted(cards, key=lambda each: order.get(each, len(order) + 1))):
        item, y = answer.contents[place], at * _CARD + 2
        frees = any(key.item == item for key in answer.freed_by) and place in answer.missed
        fill = colours[world.room(place.room).area]
        card = add(svg, "rect", x=5, y=y, width=wide - 10, height=_CARD - 4, rx=5, fill=fill)
        if frees:
            card.attrib |= {"stroke": ROUTE, "stroke-width": "2"}
        add(svg, "text", item, x=10, y=y + 14, font_size=12, font_weight="bold")
        mark = "frees her" if frees else str(order.get(place, ""))
        add(svg, "text", mark, x=wide - 10, y=y + 14, text_anchor="end", fill=ROUTE)
        for line, words in enumerate(textwrap.wrap(answer.names[place], 26, max_lines=2)):
            add(svg, "text", words, x=10, y=y + 25 + 10 * line, font_size=9)
    taken = Counter(answer.contents[place] for place in places if place in order)
    for at, item in enumerate(item for item in EXPANSIONS if item in packs):
        words = f"{packs[item]} {item}" + f", {taken[item]} taken" * bool(answer)
        add(svg, "text", words, x=10, y=_CARD * len(cards) + _LINE * (at + 1))


def _draw_route(svg: Element, world: World, answer: Playthrough, width: float) -> None:
    steps, colours = answer.steps, area_colours(world)
    each, done, seen = width / len(steps), 0, {}
    for area, inside in itertools.groupby(world.room(step.room).area for step in steps):
        count, seen[area] = len(list(inside)), colours[area]
        add(svg, "rect", x=done * each, width=count * each, height=_STRIP, fill=colours[area])
        done += count
    energy = [step.left.resources.total_energy for step in steps]
    points = (
        f"{(n + 1) * each:.1f},{_STRIP * (1 - 0.9 * e / max(energy)):.1f}"
        for n, e in enumerate(energy)
    )
    add(svg, "polyline", points=" ".join(points), fill="none", stroke=INK, stroke_width=1.2)
    add(svg, "text", f"Her energy along the route, up to {max(energy):,}", x=6, y=14)

    marks = []
    for number, step in enumerate(steps, start=1):
        if isinstance(step, Pickup) and step.item not in EXPANSIONS:
            marks.append((number * each, step.item, INK))
        marks += ((number * each, boss, ROUTE) for boss in filter(None, map(boss_of, step.flags)))
    # Labels that would overlap are pushed right, and then back from the edge.
    xs = list(itertools.accumulate((m[0] for m in marks), lambda a, b: max(b, a + _LABEL_GAP)))
    for at, (x, words, colour) in enumerate(marks):
        label = min(xs[at], width - 30 - _LABEL_GAP * (len(marks) - 1 - at))
        add(svg, "path", d=f"M{x:.1f} 6V0L{label:.1f} -10", fill="none", stroke=FAINT)
        turned = f"translate({label + 3:.1f} -12) rotate(-65)"
        add(svg, "text", words, transform=turned, fill=colour)
    for at, (area, colour) in enumerate(seen.items()):
        add(svg, "rect", x=at * 120, y=_STRIP + 12, width=14, height=14, rx=3, fill=colour)
        add(svg, "text", area, x=at * 120 + 20, y=_STRIP + 23, font_size=11)
