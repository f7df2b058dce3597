"""The Dungeon Mania grid game, for level designers, front ends and bots.

>>> game = Game(builtin_map("first-steps"), seed=1)
>>> print(game.play("right,right")[-1])
You pick up the wood.
"""

from dungeon import events, extensions
from dungeon.errors import BadFileError, IllegalArgumentError, InvalidActionError
from dungeon.files.maps import (
    builtin_map,
    builtin_maps,
    format_map,
    load_map,
    load_maps,
    parse_map,
    save_map,
)
from dungeon.files.rules_files import load_rules, parse_rules
from dungeon.game import Game
from dungeon.lurd import format_lurd
from dungeon.model.actions import Action, Build, Interact, Rewind, Tick, parse_action, parse_actions
from dungeon.model.catalogue import EntityType
from dungeon.model.choices import Logic, Mode, Status
from dungeon.model.entities import Entity, Item
from dungeon.model.figures import Rules
from dungeon.model.goals import Goal
from dungeon.model.grid import Cell, Direction
from dungeon.model.maps import Map, MapWarning, Placement
from dungeon.model.notes import Comment, Notes
from dungeon.rules.mazes import generate_maze
from dungeon.session import Session
from dungeon.storage.folder import SaveFolder
from dungeon.storage.saves import format_game, load_game, parse_game, save_game
from dungeon.view import View

__all__ = [
    "Action",
    "BadFileError",
    "Build",
    "Cell",
    "Comment",
    "Direction",
    "Entity",
    "EntityType",
    "Game",
    "Goal",
    "IllegalArgumentError",
    "Interact",
    "InvalidActionError",
    "Item",
    "Logic",
    "Map",
    "MapWarning",
    "Mode",
    "Notes",
    "Placement",
    "Rewind",
    "Rules",
    "SaveFolder",
    "Session",
    "Status",
    "Tick",
    "View",
    "builtin_map",
    "builtin_maps",
    "events",
    "extensions",
    "format_game",
    "format_lurd",
    "format_map",
    "generate_maze",
    "load_game",
    "load_map",
    "load_maps",
    "load_rules",
    "parse_action",
    "parse_actions",
    "parse_game",
    "parse_map",
    "parse_rules",
    "save_game",
    "save_map",
]

# Last, since an extension may import any of the above.
extensions.load_installed()
