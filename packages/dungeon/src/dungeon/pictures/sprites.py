"""The drawings, by name: those in `sprites.svg`, and those of extensions."""

import re
from html import escape
from importlib.resources import files

from dungeon.model.catalogue import ADDED_BY, DEFINITIONS, until_redefined
from dungeon.model.definitions import Definition
from dungeon.model.entities import Entity
from dungeon.pictures.looks import ink_on

SIZE = 32
INK = "#1d2029"
SVG = '<svg xmlns="http://www.w3.org/2000/svg"'

_OUTLINE = f'stroke="{INK}" stroke-linejoin="round" stroke-linecap="round"'
_GROUP = re.compile(r'^<g id="(\w+)"(.*)$', re.MULTILINE)
_DEFAULT_TINT = "#f6c431"


@until_redefined
def sprites() -> dict[str, str]:
    """Return each sprite as an SVG group."""
    sheet = files(__package__).joinpath("sprites.svg").read_text(encoding="utf-8")
    drawn = {name: f"<g{rest}" for name, rest in _GROUP.findall(sheet)}
    drawn |= {str(kind): _drawing(DEFINITIONS[kind]) for kind in ADDED_BY}
    return {name: f"<g {_OUTLINE}>{body}</g>" for name, body in drawn.items()}


def _drawing(definition: Definition) -> str:
    look = definition.look
    inset, corner = (1, 3) if look.shape in ("tile", "square", "frame") else (4, 12)
    return look.sprite or (
        f'<rect x="{inset}" y="{inset}" width="{SIZE - 2 * inset}" height="{SIZE - 2 * inset}" '
        f'rx="{corner}" fill="{look.colour}"/><text x="16" y="22" stroke="none" font-size="17" '
        f'font-family="monospace" text-anchor="middle" fill="{ink_on(look.colour)}">'
        f"{escape(definition.symbol)}</text>"
    )


def sprite_name(entity: Entity) -> str:
    return "switch_on" if entity.type == "switch" and entity.on else entity.shown_type


def sprite_svg(name: str, pixels: int, tint: str | None = None) -> str:
    """Return one sprite as a picture of its own."""
    return (
        f'{SVG} width="{pixels}" height="{pixels}" viewBox="0 0 {SIZE} {SIZE}" '
        f'color="{tint or _DEFAULT_TINT}">{sprites()[name]}</svg>'
    )
