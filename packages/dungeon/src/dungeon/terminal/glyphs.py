"""The map and its legend as coloured text. A cell is two characters wide, to look square."""

from rich.text import Text

from dungeon.game import Game
from dungeon.model.entities import GEAR, Entity
from dungeon.model.grid import Cell
from dungeon.model.symbols import symbol
from dungeon.pictures import labels, looks
from dungeon.view import prominence

CELL_WIDTH = 2

_FLOOR = ("\u00b7 ", "#4b5265")
_WALL = ("\u2588\u2588", "#5b657c")
_ACTIVE = "bold #14161c on #5fe08a"
_ENEMY = "bold #ff6b5e"
_STYLES: dict[str, str] = {
    **dict.fromkeys(GEAR, "bold #9fd0ff"),
    **dict.fromkeys(("treasure", "sun_stone", "one_ring", "invincibility_potion"), "bold #ffd84a"),
    **dict.fromkeys(("time_turner", "time_travelling_portal", "older_player"), "bold #c79bff"),
    **dict.fromkeys(("wood", "arrow", "wire"), "#e0a060"),
    "player": "bold #ffffff on #2563c9",
    "exit": "bold #ffffff on #1f7a42",
    "boulder": "bold #14161c on #aab2c0",
    "switch_door": "bold #ffffff on #8a4a20",
    "swamp_tile": "#b5cf8a on #35522a",
    "zombie_toast_spawner": "bold #ffffff on #a3322a",
    "health_potion": "bold #ff8fa3",
    "invisibility_potion": "bold #9fe3f5",
    "bomb": "bold #ff9a3d",
    "sceptre": "bold #e58cf5",
}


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
    return symbol(entity) + (detail if len(detail) == 1 else "+"), _style(entity)


def _style(entity: Entity) -> str:
    if colour := looks.tint(entity):
        return f"bold #14161c on {colour}" if entity.blocks else f"bold {colour}"
    if entity.ally or entity.on:
        return "bold #5fe08a"
    return _ENEMY if entity.type.is_creature else _STYLES.get(entity.type, "#d5dae5")
