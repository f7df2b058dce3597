"""`dungeon render`: a map as SVG, perhaps with the way to win it."""

import sys
from typing import Annotated

from cyclopts import Parameter

from dungeon import Action, solver
from dungeon.cli.options import (
    ActionsOption,
    LevelOption,
    MapArgument,
    ModeOption,
    OutputOption,
    RulesOption,
    open_game,
)
from dungeon.pictures import render_svg
from gamerules.plumbing.atomic import write_file
from gamerules.plumbing.commands import warn
from gamerules.plumbing.options import Whole, WholeOrNone
from gamerules.plumbing.outputs import SVG, check_outputs


def render(
    map: MapArgument,
    /,
    *,
    level: LevelOption = None,
    output: OutputOption = None,
    actions: ActionsOption = "",
    solution: Annotated[
        bool, Parameter(negative="", help="Search for a win from there, and draw its route.")
    ] = False,
    seconds: Annotated[float, Parameter(help="How long --solution may search.")] = 10,
    mode: ModeOption = "standard",
    rules: RulesOption = None,
    seed: Annotated[Whole, Parameter(help="The seed for all chance.")] = 0,
    cell_size: Annotated[
        WholeOrNone, Parameter(help="Pixels to a cell. By default 32, or less on a large map.")
    ] = None,
) -> None:
    """Draw a map as SVG, after any actions. With no file, print it."""
    check_outputs((output, SVG), inputs=[map, rules])
    game = open_game(map, mode, rules, seed, level)
    game.play(actions)
    route: tuple[Action, ...] = ()
    if solution:
        found = solver.solve(game, seconds=seconds)
        route = found.actions
        if found.verdict == "solved":
            print(f"solved in {len(route)} actions, {game.mode}, seed {seed}", file=sys.stderr)
        else:
            warn(f"no route to draw: {found}")
    picture = render_svg(game, route=route, cell_size=cell_size)
    if output is None:
        print(picture, end="")
    else:
        write_file(output, picture)
