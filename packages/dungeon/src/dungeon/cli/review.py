"""`dungeon review`: what a designer should know about a map."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from dungeon.cli.options import (
    JsonOption,
    LevelOption,
    MapArgument,
    ModeOption,
    RulesOption,
    open_game,
)
from dungeon.review import reviewing
from gamerules.plumbing.atomic import write_file
from gamerules.plumbing.commands import print_result
from gamerules.plumbing.jobs import progress_bar
from gamerules.plumbing.options import Whole
from gamerules.plumbing.outputs import SVG, check_outputs


def review(
    map: MapArgument,
    /,
    *,
    output: Annotated[
        Path | None,
        Parameter(name=["--output", "-o"], help="An SVG file for the picture of the findings."),
    ] = None,
    level: LevelOption = None,
    mode: ModeOption = "standard",
    rules: RulesOption = None,
    seed: Annotated[Whole, Parameter(help="The seed under which the map is solved.")] = 0,
    steps: Annotated[
        Whole, Parameter(help="The solver steps to spend. More of them leave less undecided.")
    ] = reviewing.DEFAULT_STEPS,
    json: JsonOption = False,
) -> None:
    """Review a map: its solution and difficulty, what can be skipped, dead ends and deaths."""
    check_outputs((output, SVG), inputs=(map, rules))
    game = open_game(map, mode, rules, seed, level)
    with progress_bar("reviewing") as progress:
        found = reviewing.review(
            game.map, game.mode, rules=game.rules, seed=seed, steps=steps, progress=progress
        )
    if output is not None:
        write_file(output, found.to_svg())
    print_result(found, json)
