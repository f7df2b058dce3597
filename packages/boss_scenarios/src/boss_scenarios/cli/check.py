"""`boss-scenarios check`."""

from pathlib import Path

from boss_scenarios.cli.options import JsonFlag
from boss_scenarios.files.folder import check_data
from gamerules.plumbing.commands import FOUND_ERRORS, print_result


def check(folder: Path, /, *, json: JsonFlag = False) -> int:
    """List every error and warning in a data folder. Exits with 1 if there is an error.

    Parameters
    ----------
    folder
        An sm-json-data folder.
    """
    report = check_data(folder)
    print_result(report, json)
    return 0 if report.ok else FOUND_ERRORS
