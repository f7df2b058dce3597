"""The drawings, by name: those in `sprites.svg`, and those of extensions."""

from importlib.resources import files
from xml.etree.ElementTree import Element

from dungeon.model.catalogue import ADDED_BY, DEFINITIONS, until_redefined
from dungeon.model.definitions import Definition
from dungeon.model.entities import Entity
from dungeon.pictures.elements import INK, SIZE, element, parse, picture, serialise, text
from dungeon.pictures.looks import ink_on

_DEFAULT_TINT = "#f6c431"


@until_redefined
def sprites() -> dict[str, Element]:
    """Return each sprite as a group, which many pictures share and none may change."""
    sheet = parse(files(__package__).joinpath("sprites.svg").read_text(encoding="utf-8"))
    drawn = {group.attrib.pop("id"): group for group in sheet}
    drawn |= {str(kind): _drawing(DEFINITIONS[kind]) for kind in ADDED_BY}
    return {
        name: element("g", group, stroke=INK, stroke_linejoin="round", stroke_linecap="round")
        for name, group in drawn.items()
    }


def _drawing(definition: Definition) -> Element:
    look = definition.look
    if look.sprite:
        return parse(f"<g>{look.sprite}</g>")
    inset, corner = (1, 3) if look.shape in ("tile", "square", "frame") else (4, 12)
    side = SIZE - 2 * inset
    return element(
        "g",
        element("rect", x=inset, y=inset, width=side, height=side, rx=corner, fill=look.colour),
        text(definition.symbol, x=16, y=22, stroke="none", fill=ink_on(look.colour)),
        font_size=17,
        font_family="monospace",
        text_anchor="middle",
    )


def sprite_name(entity: Entity) -> str:
    return "switch_on" if entity.type == "switch" and entity.on else entity.shown_type


def sprite_svg(name: str, pixels: int, tint: str | None = None) -> str:
    """Return one sprite as a picture of its own."""
    tinted = element("g", sprites()[name], color=tint or _DEFAULT_TINT)
    return serialise(picture(pixels, pixels, tinted, viewBox=f"0 0 {SIZE} {SIZE}"))
