"""The map and its legend as coloured text. A cell is two characters wide, to look square."""

from rich.text import Text

from dungeon.game import Game
from dungeon.model.catalogue import ADDED_BY, DEFINITIONS, GEAR, SPECIALS
from dungeon.model.entities import Entity
from dungeon.model.grid import Cell
from dungeon.pictures import labels, looks
from dungeon.view import prominence

CELL_WIDTH = 2

_FLOOR = ("\u00b7 ", "#4b5265")
_WALL = ("\u2588\u2588", "#5b657c")
_ACTIVE = "bold #14161c on #5fe08a"
_ENEMY = "bold #ff6b5e"
_GEAR = "bold #9fd0ff"


def draw(game: Game, xs: range, ys: range) -> tuple[Text, list[Text]]:
    """Return some of the map's columns and rows, and a legend of what is to be seen there."""
    shown = [e for e in game.entities() if e.cell[0] in xs and e.cell[1] in ys]
    foremost: dict[Cell, Entity] = {e.cell: e for e in sorted(shown, key=prominence)}
    switches = {e.cell for e in shown if e.type == "switch"}
    board, meanings = Text(no_wrap=True), {}
    for y in ys:
        for x in xs:
            entity = foremost.get((x, y))
            if entity is None or entity.type == "wall":
                board.append(*(_WALL if entity else _FLOOR))
                continue
            glyph, meaning = _glyph(entity), labels.label(entity)
            if entity.type == "boulder" and entity.cell in switches:
                glyph, meaning = (glyph[0], _ACTIVE), "boulder on a switch"
            board.append(*glyph)
            meanings[meaning] = glyph[0].strip(), glyph[1]
        board.append("\n")
    board.remove_suffix("\n")
    return board, [Text.assemble(glyph, " ", words) for words, glyph in sorted(meanings.items())]


def _glyph(entity: Entity) -> tuple[str, str]:
    number = entity.key if entity.movement_factor is None else entity.movement_factor
    detail = str(number) if number is not None else entity.logic[0] if entity.logic else " "
    return entity.symbol + (detail if len(detail) == 1 else "+"), _style(entity)


def _style(entity: Entity) -> str:
    if colour := looks.tint(entity):
        return f"bold #14161c on {colour}" if entity.blocks else f"bold {colour}"
    if entity.ally or entity.on:
        return "bold #5fe08a"
    kind = entity.type
    if kind in ADDED_BY:
        colour = DEFINITIONS[kind].look.colour
        return f"bold {looks.ink_on(colour)} on {colour}"
    return _ENEMY if kind.is_creature else _GEAR if kind in GEAR else SPECIALS[kind].terminal_style
