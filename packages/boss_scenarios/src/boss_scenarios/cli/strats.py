"""`boss-scenarios strats`."""

from pathlib import Path

from boss_scenarios.cli.options import (
    NO_LOADOUT,
    NO_SETTINGS,
    DataFolder,
    JsonFlag,
    LoadoutOptions,
    SettingsOptions,
    StateText,
    open_data,
    print_result,
    read_state,
)
from boss_scenarios.files.rooms import load_room
from boss_scenarios.rules.judging import evaluate_room
from gamerules.plumbing.commands import warn


def strats(
    room: Path,
    /,
    *,
    loadout: LoadoutOptions = NO_LOADOUT,
    settings: SettingsOptions = NO_SETTINGS,
    state: StateText = None,
    data: DataFolder = None,
    json: JsonFlag = False,
) -> None:
    """Give the verdict and cost of each strat of a room, or what it lacks.

    Parameters
    ----------
    room
        A room file of sm-json-data. Nearly all of them need --data.
    """
    dataset = open_data(data)
    held = loadout.build(dataset)
    start, player = read_state(state, held), settings.build()
    report = evaluate_room(load_room(room), held, settings=player, state=start, data=dataset)
    for strat in report.strats:
        for warning in strat.evaluation.warnings:
            warn(f"{room}: {warning}")
    print_result(report, json)
