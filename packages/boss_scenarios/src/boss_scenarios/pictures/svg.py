"""Building an SVG in which users' text stays text."""

from xml.etree.ElementTree import Element, SubElement, tostring

from boss_scenarios.model.world import World
from gamerules.plumbing.text import printable

INK, FAINT, ROUTE = "#1f2933", "#8a949e", "#b3391f"
_AREAS = ("#cfe0ee", "#cfe8cf", "#f6d5c3", "#eee3b4", "#c9e7e8", "#e6d3ea", "#e2dcd4")


def sheet(width: float, height: float, title: str, key: str) -> Element:
    """Return a white picture with a title and a line under it."""
    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {width:g} {height:g}")
    style(svg, width=width, height=height, font_family="sans-serif", font_size=10, fill=INK)
    add(svg, "title", title)
    add(svg, "rect", width=width, height=height, fill="white")
    add(svg, "text", title, x=16, y=26, font_size=16)
    add(svg, "text", key, x=16, y=46, font_size=12)
    return svg


def written(svg: Element) -> str:
    """Return the text of a picture's file."""
    return tostring(svg, encoding="unicode") + "\n"


def area_colours(world: World) -> dict[str, str]:
    """Return the colour of each area."""
    areas = dict.fromkeys(room.area for room in world.rooms)
    return {area: _AREAS[at % len(_AREAS)] for at, area in enumerate(areas)}


def add(parent: Element, tag: str, text: str = "", **attributes: str | float) -> Element:
    """Add an element. An underscore in an attribute's name stands for a hyphen."""
    child = SubElement(parent, tag)
    child.text = printable(text) or None
    return style(child, **attributes)


def style(element: Element, **attributes: str | float) -> Element:
    """Give an element some attributes, and return it."""
    for key, value in attributes.items():
        element.set(
            key.replace("_", "-"), printable(value) if isinstance(value, str) else f"{value:g}"
        )
    return element
