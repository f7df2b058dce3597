"""A game as an RGB image: a coloured shape for each entity."""

import functools

import numpy as np
from numpy.typing import NDArray

from dungeon.environment.sight import Frame
from dungeon.game import Game
from dungeon.model.catalogue import DEFINITIONS, EntityType
from dungeon.model.entities import Entity
from dungeon.pictures.looks import tint

_FLOOR = "#e9e2d0"
_LIT = "#ffd21f"
_ALLY = "#2fa85a"
_LARGEST_TILE = 24
_LARGEST_IMAGE = 2048


def draw_pixels(game: Game, frame: Frame) -> NDArray[np.uint8]:
    """Return the frame, with walls beyond the map and its unseen cells black."""
    xs, ys, unseen = frame
    level, wall = game.map, DEFINITIONS[EntityType.WALL].look.colour
    tile = max(1, min(_LARGEST_TILE, _LARGEST_IMAGE // max(len(xs), len(ys))))
    image = np.full((len(ys) * tile, len(xs) * tile, 3), _rgb(wall), np.uint8)
    rows = slice(max(0, -ys.start) * tile, (level.height - ys.start) * tile)
    columns = slice(max(0, -xs.start) * tile, (level.width - xs.start) * tile)
    image[rows, columns] = _rgb(_FLOOR)
    for entity in frame.entities(game):
        x, y, (shape, colour) = entity.cell[0] - xs.start, entity.cell[1] - ys.start, _look(entity)
        square = image[y * tile : (y + 1) * tile, x * tile : (x + 1) * tile]
        square[_shapes(tile)[shape]] = _rgb(colour)
    if unseen is not None:
        image[unseen.repeat(tile, 0).repeat(tile, 1) > 0] = 0
    return image


def _look(entity: Entity) -> tuple[str, str]:
    look = DEFINITIONS[entity.type].look
    shape, colour = look.shape, look.colour
    if entity.on and shape == "square":
        shape = "frame"
    elif entity.on:
        colour = _LIT
    return shape, _ALLY if entity.ally else tint(entity) or colour


def _rgb(colour: str) -> tuple[int, ...]:
    return tuple(bytes.fromhex(colour[1:]))


@functools.cache
def _shapes(tile: int) -> dict[str, NDArray[np.bool_]]:
    """Return each shape's pixels. Across a tile, x and y run from -1 to 1."""
    y, x = (np.indices((tile, tile)) + 0.5) * 2 / tile - 1
    radius, box = np.hypot(x, y), np.maximum(abs(x), abs(y))
    return {
        "tile": box <= 1,
        "square": box <= 0.85,
        "frame": box > 0.75,
        "disc": radius <= 0.75,
        "dot": radius <= 0.45,
        "ring": abs(radius - 0.65) <= 0.17,
        "diamond": abs(x) + abs(y) <= 0.65,
        "triangle": (y <= 0.7) & (abs(x) <= (y + 0.8) / 2),
        "cross": (np.minimum(abs(x), abs(y)) <= 0.15) & (box <= 0.75),
        "key": (np.hypot(x + 0.4, y) <= 0.35) | ((abs(y) <= 0.13) & (abs(x) <= 0.75)),
        "bar": (abs(x + y) <= 0.25) & (box <= 0.6),
    }
