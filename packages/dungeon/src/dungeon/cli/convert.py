"""`dungeon convert`: a map from JSON to text, or back."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from dungeon.cli.options import JsonOption, MapArgument, map_kind, open_map, output_map
from gamerules.plumbing.outputs import check_outputs


def convert(
    map: MapArgument,
    /,
    output: Annotated[
        Path | None,
        Parameter(
            name=["--output", "-o"],
            help="The file to write: .json for JSON, or .txt for text.",
        ),
    ] = None,
    *,
    json: JsonOption = False,
) -> None:
    """Write a map as text or as JSON, losing nothing. With no file to write, it is printed."""
    check_outputs((output, map_kind(json)))
    output_map(open_map(map), output, json)
