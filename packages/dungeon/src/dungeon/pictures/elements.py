"""Building SVG with ElementTree, which keeps users' text as text."""

from xml.etree.ElementTree import Element, fromstring, tostring

from dungeon.model.grid import Cell
from gamerules.plumbing.text import printable

SIZE = 32
INK = "#1d2029"

_NAMESPACE = "http://www.w3.org/2000/svg"


def element(tag: str, /, *children: Element | None, **attributes: object) -> Element:
    """`stroke_width` is written `stroke-width` and `class_` is `class`. A None is left out."""
    written = {
        name.rstrip("_").replace("_", "-"): f"{value:g}" if type(value) is float else str(value)
        for name, value in attributes.items()
        if value is not None
    }
    made = Element(tag, written)
    made.extend([child for child in children if child is not None])
    return made


def text(words: str, **attributes: object) -> Element:
    made = element("text", **attributes)
    made.text = printable(words)
    return made


def title(*lines: str) -> Element:
    made = Element("title")
    made.text = "\n".join(map(printable, lines))
    return made


def picture(width: int, height: int, *children: Element | None, **attributes: object) -> Element:
    """Return an `svg` of this many pixels, which are its own units unless `viewBox` is given."""
    attributes = {"viewBox": f"0 0 {width} {height}", "font_family": "sans-serif", **attributes}
    made = element("svg", *children, xmlns=_NAMESPACE, width=width, height=height, **attributes)
    for child in made:
        child.tail = "\n"
    return made


def at_cell(cell: Cell) -> str:
    return f"translate({cell[0] * SIZE} {cell[1] * SIZE})"


def parse(markup: str) -> Element:
    """Return markup as elements whose tags are bare, as `element` makes them."""
    root = fromstring(markup)
    for each in root.iter():
        each.tag = each.tag.removeprefix(f"{{{_NAMESPACE}}}")
    return root


def serialise(root: Element) -> str:
    return tostring(root, encoding="unicode") + "\n"
