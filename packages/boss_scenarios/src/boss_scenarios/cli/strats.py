"""`boss-scenarios strats`."""

from pathlib import Path

from boss_scenarios.cli.options import NO_OPTIONS, JsonFlag, Options, StateText
from boss_scenarios.files.rooms import load_room
from boss_scenarios.routes.strats import evaluate_room
from gamerules.plumbing.commands import print_result, warn


def strats(
    room: Path,
    /,
    *,
    options: Options = NO_OPTIONS,
    state: StateText = None,
    json: JsonFlag = False,
) -> None:
    """Give the verdict and cost of each strat of a room, or what it lacks.

    Parameters
    ----------
    room
        A room file of sm-json-data. Nearly all of them need --data.
    """
    given = options.build()
    report = evaluate_room(
        load_room(room), given.loadout, state=given.state(state), **given.keywords
    )
    for strat in report.strats:
        for warning in strat.evaluation.warnings:
            warn(f"{room}: {warning}")
    print_result(report, json)
