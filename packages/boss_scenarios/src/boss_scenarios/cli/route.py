"""`boss-scenarios route`."""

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
from gamerules.plumbing.commands import print_result, warn
from gamerules.plumbing.outputs import CHART, SVG, check_outputs


def route(
    *,
    to: str,
    start: StartText = None,
    and_back: bool = False,
    unlock: bool = False,
    connections: ConnectionsFile = None,
    placement: PlacementFile = None,
    svg: Path | None = None,
    chart: Path | None = None,
    options: Options = NO_OPTIONS,
    state: StateText = None,
    json: JsonFlag = False,
) -> None:
    """Give the strats that lead to a goal, room by room, or say what bars the way. Needs --data.

    Parameters
    ----------
    to
        A boss to kill, a flag to set, a room, an item such as Varia, or a node such as 8:5.
    and_back
        Return to the start on what is left.
    unlock
        End by unlocking the door or the item that --to names.
    svg
        Draw the route's rooms, grouped by area, to this SVG file.
    chart
        Draw the energy and ammo along the route to this .png, .svg or .pdf file.
    """
    check_outputs((svg, SVG), (chart, CHART), inputs=(*options.files, connections, placement))
    if chart:
        # Before the search, which a missing extra would waste.
        from boss_scenarios import charts
    world, loadout, keywords = open_world(options, state, connections, placement)
    answer = query.route(
        world, loadout, to, start=start, and_back=and_back, unlock=unlock, **keywords
    )
    if (svg or chart) and not answer.steps:
        warn("nothing is drawn, since there are no steps to draw")
    else:
        if svg:
            save_room_graph(world, answer, svg)
        if chart:
            charts.save_chart(answer, chart)
    print_warnings(answer.warnings, world, keywords)
    print_result(answer, json)
