"""`dungeon check`: what is wrong, or doubtful, in map files."""

from typing import Annotated, Any

from cyclopts import Parameter

from dungeon import Game
from dungeon.cli.options import JsonOption
from dungeon.files.maps import find_map
from gamerules import DocumentError, GameRulesError
from gamerules.plumbing.commands import FOUND_ERRORS, print_json
from gamerules.plumbing.text import printable


def check(
    maps: Annotated[list[str], Parameter(name="MAP", help="Map files.", negative="")],
    /,
    *,
    json: JsonOption = False,
) -> int:
    """Report the errors and warnings of each map. The exit status is 1 if any has an error."""
    status = 0
    for path in maps:
        report = _report(path)
        if not report["ok"]:
            status = FOUND_ERRORS
        if json:
            print_json(report)
            continue
        verdict = f"ok, {report['entities']} entities" if report["ok"] else "refused"
        print(f"{printable(path)}: {verdict}")
        for label in ("error", "warning"):
            for message in report[f"{label}s"]:
                print(f"  {label}: {printable(message)}")
    return status


def _report(path: str) -> dict[str, Any]:
    try:
        level = find_map(path)
        Game(level, seed=0)
    except GameRulesError as error:
        faults = error.faults if isinstance(error, DocumentError) else [error]
        errors = list(map(str, faults))
        return {"path": path, "ok": False, "entities": None, "warnings": [], "errors": errors}
    count, warnings = len(level.entities), list(map(str, level.warnings))
    return {"path": path, "ok": True, "entities": count, "warnings": warnings, "errors": []}
