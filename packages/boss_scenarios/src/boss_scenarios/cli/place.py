"""`boss-scenarios place`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from boss_scenarios.cli.options import NO_OPTIONS, JsonFlag, Options
from boss_scenarios.cli.rooms import (
    ConnectionsFile,
    GoalText,
    PlacementFile,
    StartText,
    open_seed,
    print_warnings,
)
from boss_scenarios.files.placements import save_placement
from boss_scenarios.seeds import fill
from gamerules.plumbing.commands import print_result
from gamerules.plumbing.options import WholeOrNone
from gamerules.plumbing.outputs import JSON, check_outputs


def place(
    *,
    seed: WholeOrNone = None,
    output: Annotated[Path | None, Parameter(name=["--output", "-o"])] = None,
    placement: PlacementFile = None,
    to: GoalText = None,
    start: StartText = None,
    connections: ConnectionsFile = None,
    options: Options = NO_OPTIONS,
    json: JsonFlag = False,
) -> None:
    """Shuffle the items into a seed that can be finished. Needs --data.

    The items of --placement stay where they are, and its other keys carry over.

    Parameters
    ----------
    seed
        The seed of the shuffle. Without it a new one is drawn, and reported.
    output
        Write the placement to this .json file.
    """
    check_outputs((output, JSON), inputs=(*options.files, placement, connections))
    world, given, keywords = open_seed(options, placement, start, connections)
    made = fill.place(world, given, seed=seed, to=to, **keywords)
    if output:
        save_placement(made.placement, output)
    print_warnings(made.warnings, world, keywords)
    print_result(made, json)
