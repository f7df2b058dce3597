"""The drawings in `sprites.svg`, by name."""

import functools
import re
from importlib.resources import files

from dungeon.model.entities import Entity

SIZE = 32
INK = "#1d2029"
SVG = '<svg xmlns="http://www.w3.org/2000/svg"'

_OUTLINE = f'stroke="{INK}" stroke-linejoin="round" stroke-linecap="round"'
_GROUP = re.compile(r'^<g id="(\w+)"(.*)$', re.MULTILINE)
_DEFAULT_TINT = "#f6c431"


@functools.cache
def sprites() -> dict[str, str]:
    """Return each sprite as an SVG group."""
    sheet = files(__package__).joinpath("sprites.svg").read_text(encoding="utf-8")
    return {name: f"<g {_OUTLINE}><g{rest}</g>" for name, rest in _GROUP.findall(sheet)}


def sprite_name(entity: Entity) -> str:
    return "switch_on" if entity.type == "switch" and entity.on else entity.shown_type


def sprite_svg(name: str, pixels: int, tint: str | None = None) -> str:
    """Return one sprite as a picture of its own."""
    return (
        f'{SVG} width="{pixels}" height="{pixels}" viewBox="0 0 {SIZE} {SIZE}" '
        f'color="{tint or _DEFAULT_TINT}">{sprites()[name]}</svg>'
    )
