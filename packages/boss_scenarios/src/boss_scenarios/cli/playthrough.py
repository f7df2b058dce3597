"""`boss-scenarios playthrough`."""

from pathlib import Path

from boss_scenarios.cli.options import NO_OPTIONS, JsonFlag, Options
from boss_scenarios.cli.rooms import (
    ConnectionsFile,
    GoalText,
    StartText,
    open_seed,
    print_warnings,
)
from boss_scenarios.graphs import save_seed_graph
from boss_scenarios.seeds import query
from gamerules.plumbing.commands import print_json
from gamerules.plumbing.outputs import SVG, check_outputs


def playthrough(
    placement: Path,
    /,
    *,
    to: GoalText = None,
    steps: bool = False,
    svg: Path | None = None,
    start: StartText = None,
    connections: ConnectionsFile = None,
    options: Options = NO_OPTIONS,
    json: JsonFlag = False,
) -> None:
    """Prove that a seed can be finished, or say where Samus is stuck. Needs --data.

    Parameters
    ----------
    placement
        The seed, as JSON or as a spoiler log's "Location: Item" lines.
    steps
        Print every step, and not only the pickups.
    svg
        Draw the spheres and the route to this SVG file.
    """
    check_outputs((svg, SVG), inputs=(*options.files, placement, connections))
    world, seed, keywords = open_seed(options, placement, start, connections)
    answer = query.playthrough(world, seed, to=to, **keywords)
    if svg:
        save_seed_graph(world, answer, svg)
    print_warnings(answer.warnings, world, keywords)
    if json:
        print_json(answer.to_json())
    else:
        print(answer.to_text(steps=steps))
