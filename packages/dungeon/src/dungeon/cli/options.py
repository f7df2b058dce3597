"""The arguments that several commands share, and what turns them into maps and games."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from dungeon import (
    Game,
    Map,
    Rules,
    format_map,
    save_map,
)
from dungeon.files.maps import find_map
from dungeon.files.rules_files import Changes, load_changes, rules_for
from gamerules.plumbing.atomic import write_file
from gamerules.plumbing.commands import warn
from gamerules.plumbing.options import WholeOrNone
from gamerules.plumbing.outputs import JSON, Kind
from gamerules.plumbing.text import printable

MapArgument = Annotated[
    str, Parameter(name="MAP", help="A map file, JSON or text, or the name of a built-in map.")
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
        "left+use:bomb, build:bow, interact:3,0, rewind:5.",
    ),
]


def open_map(argument: str) -> Map:
    """Return the map that an argument names, and print its warnings."""
    level = find_map(argument)
    for warning in level.warnings:
        warn(f"{printable(argument)}: {warning}")
    return level


def open_changes(path: Path | None) -> Changes:
    """Return the fields that `--rules` names."""
    return {} if path is None else load_changes(path)


def open_rules(path: Path | None, level: Map | None = None) -> Rules:
    """Return a map's own rules, or else the defaults, with the changes of `--rules`."""
    return rules_for(level, open_changes(path))


def open_game(argument: str, mode: str, rules: Path | None, seed: int | None) -> Game:
    """Return a new game from a command's MAP, `--mode`, `--rules` and `--seed`."""
    level = open_map(argument)
    return Game(level, mode, rules=open_rules(rules, level), seed=seed)


def map_kind(json: bool) -> Kind:
    """Return what a map is written as. Without `--json`, the suffix chooses."""
    return JSON if json else Kind("a map", (".txt", ".json"))


def output_map(level: Map, output: Path | None, json: bool) -> None:
    """Print a map or write it: as JSON for `--json` or a `.json` name, and otherwise as text."""
    if output is None:
        print(format_map(level, "json" if json else "text"), end="", flush=True)
    elif json:
        write_file(output, format_map(level, "json"))
    else:
        save_map(level, output)
