"""`dungeon play`: the game in a terminal."""

import sys
from typing import Annotated

from cyclopts import Parameter

from dungeon import IllegalArgumentError, Mode, SaveFolder
from dungeon.cli.options import (
    MapArgument,
    ModeOption,
    RulesOption,
    SavesOption,
    SeedOption,
    open_changes,
    open_game,
)
from gamerules import GameRulesError
from gamerules.plumbing.extras import needs_extra


def play(
    map: MapArgument | None = None,
    /,
    *,
    load: Annotated[str | None, Parameter(help="Resume the save of this name.")] = None,
    mode: ModeOption = "standard",
    rules: RulesOption = None,
    seed: SeedOption = None,
    saves: SavesOption = None,
) -> int | None:
    """Play in the terminal. With no map, choose a built-in one, a maze or a save."""
    with needs_extra("gamerules-dungeon", "play", "the terminal game"):
        from dungeon.terminal.app import DungeonApp

    folder, changes = SaveFolder(saves), open_changes(rules)
    if map is not None and load is not None:
        raise IllegalArgumentError("give a map or --load, not both: a save holds its own map")
    game = None if map is None else open_game(map, mode, rules, seed)
    if load is not None:
        game = folder.load(load)
    app = DungeonApp(game, saves=folder, name=load, mode=Mode(mode), rules=changes, seed=seed)
    if not sys.stdin.isatty():
        raise GameRulesError("play needs a terminal; `dungeon run` takes actions from a script")
    app.run()
    return app.return_code
