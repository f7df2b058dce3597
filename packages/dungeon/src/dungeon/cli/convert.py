"""`dungeon convert`: a map from one form to another, or a collection into a folder."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from dungeon import IllegalArgumentError, Map, format_map
from dungeon.cli.options import (
    ForceOption,
    JsonOption,
    LevelOption,
    MapArgument,
    is_folder,
    make_folder,
    map_kind,
    output_map,
    warned,
)
from dungeon.files.maps import (
    FORMAT_NAMES,
    MapFormat,
    choose_level,
    find_maps,
    format_of,
    suffixes_of,
)
from dungeon.files.sokoban import NO_SPAWNING
from gamerules.plumbing.commands import warn
from gamerules.plumbing.outputs import Kind, check_outputs, write_unnamed
from gamerules.plumbing.text import printable


def convert(
    map: MapArgument,
    /,
    output: Annotated[
        Path | None,
        Parameter(
            name=["--output", "-o"],
            help="The file to write, as .txt, .json or .xsb, or a folder for a file a level.",
        ),
    ] = None,
    *,
    level: LevelOption = None,
    to: Annotated[
        str | None, Parameter(help="text, json or xsb, where no suffix tells. By default text.")
    ] = None,
    force: ForceOption = False,
    json: JsonOption = False,
) -> None:
    """Write a map as text, JSON or XSB, or print it. A warning names whatever is not kept."""
    asked: MapFormat | None = "json" if json else FORMAT_NAMES.find(to) if to else None
    maps = find_maps(map)
    if output is not None and is_folder(output):
        names = list(maps) if level is None else [choose_level(maps, level).name]
        _fill(output, {name: maps[name] for name in names}, map, asked or "text", force)
        return
    if len(maps) > 1 and level is None:
        raise IllegalArgumentError(
            f"{printable(map)} holds {len(maps):,} levels: give --level N, or a folder for them all"
        )
    kind = Kind(asked.upper(), suffixes_of(asked)) if asked else map_kind(json=False)
    # A single map may be rewritten in place, but one level must not replace its collection.
    check_outputs((output, kind), inputs=[map] * (len(maps) > 1))
    chosen = warned(choose_level(maps, level), map)
    output_map(chosen, output, asked)
    _warn_of_losses(chosen, map, asked or format_of(output or ""))


def _fill(folder: Path, maps: Mapping[str, Map], source: str, to: MapFormat, force: bool) -> None:
    texts = {
        folder / f"{name}{suffixes_of(to)[0]}": format_map(warned(level, source), to)
        for name, level in maps.items()
    }
    make_folder(folder)
    # Files that are there go first, so that a refusal comes before any change.
    for file in sorted(texts, key=lambda file: not file.exists()):
        write_unnamed(file, texts[file], force=force)
    for file, level in zip(texts, maps.values(), strict=True):
        print(printable(str(file)))
        _warn_of_losses(level, source, to)


def _warn_of_losses(level: Map, source: str, format: MapFormat) -> None:
    lost = list(level.ignored)
    if format == "xsb" and level.rules != NO_SPAWNING:
        lost.append("its rules, since nothing spawns in Sokoban")
    if lost:
        warn(f"{printable(source)}: not kept: {', '.join(lost)}")
