"""The arguments that several commands share, and what turns them into maps and games."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from dungeon import Game, Map, Rules, format_map
from dungeon.files.maps import FORMATS, MapFormat, find_map, format_of
from dungeon.files.rules_files import Changes, load_changes, rules_for
from gamerules.plumbing.atomic import refusing, write_file
from gamerules.plumbing.commands import warn
from gamerules.plumbing.options import WholeOrNone
from gamerules.plumbing.outputs import JSON, Kind
from gamerules.plumbing.text import printable

MapArgument = Annotated[
    str,
    Parameter(name="MAP", help="A map file (text, JSON or Sokoban), or a built-in map's name."),
]
LevelOption = Annotated[
    WholeOrNone, Parameter(name="--level", help="The level of a Sokoban collection, from 1.")
]
ForceOption = Annotated[
    bool, Parameter(name="--force", negative="", help="Replace files in the folder that differ.")
]
ModeOption = Annotated[str, Parameter(name="--mode", help="standard, peaceful or hard.")]
RulesOption = Annotated[
    Path | None,
    Parameter(name="--rules", help="A JSON file of rules to change, over the map's own."),
]
SavesOption = Annotated[
    Path | None,
    Parameter(name="--saves", help="The folder of saves. By default in the user's data folder."),
]
SeedOption = Annotated[WholeOrNone, Parameter(name="--seed", help="The seed for all chance.")]
JsonOption = Annotated[bool, Parameter(name="--json", negative="", help="Print JSON.")]
OutputOption = Annotated[Path | None, Parameter(name=["--output", "-o"], help="The file to write.")]
ActionsOption = Annotated[
    str,
    Parameter(
        name="--actions",
        help="Actions with commas between them: up, down, left, right, wait, use:bomb, "
        "left+use:bomb, build:bow, interact:3,0, rewind:5. Or steps in LURD: rrUl.",
    ),
]


def open_map(argument: str, number: int | None = None) -> Map:
    """Return the map that MAP and `--level` name, and print its warnings."""
    return warned(find_map(argument, number), argument)


def warned(level: Map, argument: str) -> Map:
    for warning in level.warnings:
        warn(f"{printable(argument)}: {warning}")
    return level


def open_changes(path: Path | None) -> Changes:
    """Return the fields that `--rules` names."""
    return {} if path is None else load_changes(path)


def open_rules(path: Path | None, level: Map | None = None) -> Rules:
    """Return a map's own rules, or else the defaults, with the changes of `--rules`."""
    return rules_for(level, open_changes(path))


def open_game(
    argument: str, mode: str, rules: Path | None, seed: int | None, number: int | None = None
) -> Game:
    """Return a new game from a command's MAP, `--mode`, `--rules`, `--seed` and `--level`."""
    level = open_map(argument, number)
    return Game(level, mode, rules=open_rules(rules, level), seed=seed)


def map_kind(json: bool) -> Kind:
    """Return what a map is written as. Without `--json`, the suffix chooses."""
    return JSON if json else Kind("a map", tuple(FORMATS))


def output_map(level: Map, output: Path | None, format: MapFormat | None) -> None:
    """Print a map or write it: in the format given, or else the suffix's, or else as text."""
    text = format_map(level, format or format_of(output or ""))
    if output is None:
        print(text, end="", flush=True)
    else:
        write_file(output, text)


def is_folder(output: Path) -> bool:
    """Return whether an output names a folder: one that is there, or a new name with no suffix."""
    return output.is_dir() or not (output.suffix or output.exists())


def make_folder(folder: Path) -> None:
    with refusing(folder):
        folder.mkdir(parents=True, exist_ok=True)
