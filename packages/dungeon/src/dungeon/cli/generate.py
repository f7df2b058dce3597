"""`dungeon generate`: levels with puzzles, or a maze, as ordinary map files."""

import sys
from pathlib import Path
from typing import Annotated

import attrs
from cyclopts import Group, Parameter

from dungeon import Cell, IllegalArgumentError, Map, generate_maze
from dungeon.cli.options import (
    ForceOption,
    JsonOption,
    RulesOption,
    SeedOption,
    make_folder,
    map_kind,
    open_rules,
    output_map,
)
from dungeon.files.maps import MAP_SUFFIXES
from dungeon.levels import Difficulty, Level, contact_sheet
from dungeon.levels.generating import each_level, level_name
from dungeon.levels.mechanisms import as_mechanisms
from dungeon.limits import MAX_LEVELS
from gamerules import GameRulesError
from gamerules.plumbing.atomic import write_file
from gamerules.plumbing.commands import print_json, warn
from gamerules.plumbing.documents import as_int
from gamerules.plumbing.jobs import process_pool, progress_bar
from gamerules.plumbing.options import WholeOrNone, Workers
from gamerules.plumbing.outputs import SVG, check_outputs, write_unnamed
from gamerules.plumbing.text import printable, show
from gamerules.plumbing.validators import Bounded
from gamerules.rng import new_seed

_LEVELS = Parameter(group=Group("Levels"))
_MAZES = Parameter(group=Group("Mazes"))


def generate(
    *,
    mechanisms: Annotated[
        str | None,
        _LEVELS,
        Parameter(
            name="--with",
            help="The mechanisms that each level needs, with commas between them: keys, boulders, "
            "circuits, portals, bombs, crafting, enemies, or one that an extension adds.",
        ),
    ] = None,
    difficulty: Annotated[
        str | None, _LEVELS, Parameter(help="easy, medium or hard. By default medium.")
    ] = None,
    count: Annotated[
        WholeOrNone, _LEVELS, Parameter(help="How many, from the seed upwards. By default 1.")
    ] = None,
    sheet: Annotated[
        Path | None, _LEVELS, Parameter(help="An SVG file that shows them side by side.")
    ] = None,
    workers: Annotated[Workers, _LEVELS] = None,
    force: Annotated[ForceOption, _LEVELS] = False,
    start: Annotated[
        str | None, _MAZES, Parameter(help="The player's cell, as x,y. By default 1,1.")
    ] = None,
    end: Annotated[
        str | None, _MAZES, Parameter(help="The exit's cell. By default the bottom right corner.")
    ] = None,
    width: Annotated[WholeOrNone, _MAZES, Parameter(help="By default maze_width, 50.")] = None,
    height: Annotated[WholeOrNone, _MAZES, Parameter(help="By default maze_height, 50.")] = None,
    rules: Annotated[RulesOption, _MAZES] = None,
    seed: SeedOption = None,
    output: Annotated[
        Path | None,
        Parameter(
            name=["--output", "-o"],
            help="The folder for levels, or the file for a maze (JSON if it ends in .json) or "
            "for one level (.txt).",
        ),
    ] = None,
    json: JsonOption = False,
) -> None:
    """Make levels that need the mechanisms given in --with, or else a maze."""
    seed = new_seed() if seed is None else seed
    if mechanisms is None:
        _refuse("needs --with", difficulty=difficulty, count=count, sheet=sheet, workers=workers)
        check_outputs((output, map_kind(json)), inputs=[rules])
        maze = _maze(start or "1,1", end, width, height, rules, seed)
        output_map(maze, output, "json" if json else None)
    else:
        maze_options = {"start": start, "end": end, "width": width, "height": height}
        _refuse("is for mazes, so it cannot go with --with", **maze_options, rules=rules)
        chosen, band = as_mechanisms(mechanisms), Difficulty(difficulty or Difficulty.MEDIUM)
        count = 1 if count is None else count
        Bounded(1, limit=MAX_LEVELS).check("--count", count)
        if output is None and count > 1 and not (json or sheet):
            raise IllegalArgumentError("several levels need a folder: add -o DIR")
        check_outputs((sheet, SVG))
        seeds = range(seed, seed + count)
        files = _files(output, [level_name(chosen, band, each) for each in seeds])
        check_outputs(*((file, map_kind(json=False)) for file in files))
        levels: list[Level] = []
        refused = 0
        with process_pool(workers) as pool, progress_bar("generating") as progress:
            for level in each_level(chosen, band, seeds, pool):
                if files:
                    file = files[len(levels)]
                    refused += not _keep(level, file, force=force or file == output, quiet=json)
                levels.append(level)
                progress(len(levels), count)
        _show(levels, sheet, json, printed=not files)
        if refused:
            raise GameRulesError(f"{refused} of the {count} levels from seed {seed} went unwritten")
    print(f"seed {seed}", file=sys.stderr)


def _refuse(why: str, **options: object) -> None:
    for name, value in options.items():
        if value is not None:
            raise IllegalArgumentError(f"--{name} {why}")


def _files(output: Path | None, names: list[str]) -> list[Path]:
    """Return the file for each level, having made their folder."""
    if output is None:
        return []
    suffix = "" if output.is_dir() else output.suffix.lower()
    if suffix == ".txt" and len(names) == 1:
        return [output]
    if suffix in (*MAP_SUFFIXES, ".svg"):
        raise IllegalArgumentError(
            f"-o takes a folder, or a .txt file for one level, not {show(output.name)}"
        )
    make_folder(output)
    return [output / f"{name}.txt" for name in names]


def _keep(level: Level, file: Path, *, force: bool, quiet: bool) -> bool:
    """Write a level and return whether that was allowed. An edited file stops no other level."""
    try:
        write_unnamed(file, str(level), force=force)
    except GameRulesError as error:
        warn(str(error))
        return False
    if not quiet:
        told = f"score {level.score}, {len(level.solution)} actions"
        print(f"{printable(str(file))}: {told}", flush=True)
    return True


def _show(levels: list[Level], sheet: Path | None, json: bool, *, printed: bool) -> None:
    if sheet is not None:
        write_file(sheet, contact_sheet(levels))
    if json:
        print_json({"levels": [level.to_json() for level in levels]})
    elif printed and len(levels) == 1:
        print(levels[0], end="", flush=True)


def _maze(
    start: str, end: str | None, width: int | None, height: int | None, file: Path | None, seed: int
) -> Map:
    rules = open_rules(file)
    rules = attrs.evolve(
        rules,
        maze_width=rules.maze_width if width is None else width,
        maze_height=rules.maze_height if height is None else height,
    )
    return generate_maze(_cell(start), None if end is None else _cell(end), rules=rules, seed=seed)


def _cell(text: str) -> Cell:
    x, comma, y = text.partition(",")
    if not comma:
        raise IllegalArgumentError(f"expected a cell like 3,1, got {show(text)}")
    return as_int(x), as_int(y)
