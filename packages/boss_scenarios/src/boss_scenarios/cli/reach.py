"""`boss-scenarios reach`."""

from pathlib import Path

from boss_scenarios.cli.options import NO_OPTIONS, JsonFlag, Options, StateText
from boss_scenarios.cli.rooms import (
    ConnectionsFile,
    PlacementFile,
    StartText,
    open_world,
    print_warnings,
)
from boss_scenarios.graphs import save_room_graph
from boss_scenarios.routes import query
from gamerules.plumbing.commands import print_result
from gamerules.plumbing.outputs import SVG, check_outputs


def reach(
    *,
    start: StartText = None,
    connections: ConnectionsFile = None,
    placement: PlacementFile = None,
    svg: Path | None = None,
    options: Options = NO_OPTIONS,
    state: StateText = None,
    json: JsonFlag = False,
) -> None:
    """List the items, bosses and flags that a loadout gets to, and which are safe. Needs --data.

    Parameters
    ----------
    svg
        Draw the rooms reached, grouped by area, to this SVG file.
    """
    check_outputs((svg, SVG), inputs=(*options.files, connections, placement))
    world, loadout, keywords = open_world(options, state, connections, placement)
    answer = query.reach(world, loadout, start=start, **keywords)
    if svg:
        save_room_graph(world, answer, svg)
    print_warnings(answer.warnings, world, keywords)
    print_result(answer, json)
