"""`dungeon play`: the game in a terminal."""

import sys
from typing import Annotated

from cyclopts import Parameter

from dungeon import IllegalArgumentError, Mode
from dungeon.cli.options import (
    LevelOption,
    MapArgument,
    ModeOption,
    RulesOption,
    SavesOption,
    SeedOption,
    open_changes,
    open_game,
)
from dungeon.plays.play import Play
from dungeon.plays.saves import StampedSaves
from gamerules import GameRulesError
from gamerules.plumbing.extras import needs_extra


def play(
    map: MapArgument | None = None,
    /,
    *,
    level: LevelOption = None,
    load: Annotated[str | None, Parameter(help="Resume the save of this name.")] = None,
    mode: ModeOption = "standard",
    rules: RulesOption = None,
    seed: SeedOption = None,
    saves: SavesOption = None,
) -> int | None:
    """Play in the terminal. With no map, choose a built-in one, a maze or a save.

    With a Sokoban collection, `n` offers its levels in order.
    """
    with needs_extra("gamerules-dungeon", "play", "the terminal game"):
        from dungeon.terminal.app import DungeonApp

    folder, changes = StampedSaves(saves), open_changes(rules)
    if map is not None and load is not None:
        raise IllegalArgumentError("give a map or --load, not both: a save holds its own map")
    if map is None and level is not None:
        raise IllegalArgumentError("--level needs a collection to choose from")
    first = None if load is None else Play.load(folder, load)
    if map is not None:
        first = Play(open_game(map, mode, rules, seed, 1 if level is None else level))
    app = DungeonApp(first, saves=folder, source=map, mode=Mode(mode), rules=changes, seed=seed)
    if not sys.stdin.isatty():
        raise GameRulesError("play needs a terminal; `dungeon run` takes actions from a script")
    app.run()
    return app.return_code
