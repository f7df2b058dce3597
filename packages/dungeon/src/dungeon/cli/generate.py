"""`dungeon generate`: a maze, as an ordinary map file."""

import sys
from typing import Annotated

import attrs
from cyclopts import Parameter

from dungeon import Cell, IllegalArgumentError, generate_maze
from dungeon.cli.options import (
    JsonOption,
    OutputOption,
    RulesOption,
    SeedOption,
    open_rules,
    output_map,
)
from gamerules.plumbing.documents import as_int
from gamerules.plumbing.options import WholeOrNone
from gamerules.plumbing.text import show
from gamerules.rng import new_seed


def generate(
    *,
    start: Annotated[str, Parameter(help="The player's cell, as x,y.")] = "1,1",
    end: Annotated[
        str | None, Parameter(help="The exit's cell. By default the bottom right corner.")
    ] = None,
    width: Annotated[WholeOrNone, Parameter(help="By default maze_width, 50.")] = None,
    height: Annotated[WholeOrNone, Parameter(help="By default maze_height, 50.")] = None,
    rules: RulesOption = None,
    seed: SeedOption = None,
    output: OutputOption = None,
    json: JsonOption = False,
) -> None:
    """Make a maze. A file whose name ends in .json gets JSON, and any other gets text."""
    figures = open_rules(rules)
    figures = attrs.evolve(
        figures,
        maze_width=figures.maze_width if width is None else width,
        maze_height=figures.maze_height if height is None else height,
    )
    seed = new_seed() if seed is None else seed
    maze = generate_maze(
        _cell(start), None if end is None else _cell(end), rules=figures, seed=seed
    )
    output_map(maze, output, json)
    print(f"seed {seed}", file=sys.stderr)


def _cell(text: str) -> Cell:
    x, comma, y = text.partition(",")
    if not comma:
        raise IllegalArgumentError(f"expected a cell like 3,1, got {show(text)}")
    return as_int(x), as_int(y)
