"""Pictures of games, as SVG. In a notebook a `Game` draws itself."""

from dungeon.pictures.svg import render_svg

__all__ = ["render_svg"]
