"""`boss-scenarios reach`."""

from pathlib import Path

from boss_scenarios.cli.options import NO_OPTIONS, JsonFlag, Options, StateText
from boss_scenarios.cli.rooms import ConnectionsFile, StartText, open_world, print_answer
from boss_scenarios.graphs import save_room_graph
from boss_scenarios.routes import query
from gamerules.plumbing.outputs import SVG, check_outputs


def reach(
    *,
    start: StartText = None,
    connections: ConnectionsFile = None,
    svg: Path | None = None,
    options: Options = NO_OPTIONS,
    state: StateText = None,
    json: JsonFlag = False,
) -> None:
    """List the items, bosses and flags that a loadout gets to. Needs --data.

    Parameters
    ----------
    svg
        Draw the rooms reached, grouped by area, to this SVG file.
    """
    check_outputs((svg, SVG), inputs=(*options.files, connections))
    world, loadout, keywords = open_world(options, state, connections)
    answer = query.reach(world, loadout, start=start, **keywords)
    if svg:
        save_room_graph(world, answer, svg)
    print_answer(answer, world, keywords, json)
