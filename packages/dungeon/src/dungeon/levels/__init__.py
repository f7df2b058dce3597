"""Generated levels, built from a plan of locks and keys and then checked.

>>> from dungeon import Game
>>> level = generate_level("keys,portals", "easy", seed=1)
>>> Game(level.map).play(level.solution)[-1]
Won()
"""

from dungeon.levels.difficulty import Difficulty
from dungeon.levels.generating import generate_level, generate_levels
from dungeon.levels.level import Level, contact_sheet, save_level
from dungeon.model.choices import Mechanism

__all__ = [
    "Difficulty",
    "Level",
    "Mechanism",
    "contact_sheet",
    "generate_level",
    "generate_levels",
    "save_level",
]
