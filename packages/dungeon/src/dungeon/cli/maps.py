"""`dungeon maps`: the built-in maps."""

from rich import box
from rich.console import Console
from rich.table import Table

from dungeon import builtin_map, builtin_maps
from dungeon.cli.options import JsonOption
from dungeon.model.goals import format_goal
from gamerules.plumbing.commands import print_json


def maps(*, json: JsonOption = False) -> None:
    """List the built-in maps. Any command takes one of these names in place of a file."""
    rows = [
        {
            "name": level.name,
            "width": level.width,
            "height": level.height,
            "goal": None if level.goal is None else format_goal(level.goal),
        }
        for level in map(builtin_map, builtin_maps())
    ]
    if json:
        print_json({"maps": rows})
        return
    table = Table("Map", "Size", "Goal", box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for row in rows:
        table.add_row(str(row["name"]), f"{row['width']} by {row['height']}", str(row["goal"]))
    Console().print(table)
