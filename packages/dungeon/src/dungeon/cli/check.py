"""`dungeon check`: what is wrong, or doubtful, in map files."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from cyclopts import Parameter

from dungeon import Game
from dungeon.cli.options import JsonOption, LevelOption
from dungeon.files.maps import choose_level, find_maps
from gamerules import DocumentError, GameRulesError
from gamerules.plumbing.commands import FOUND_ERRORS, print_json
from gamerules.plumbing.text import printable


def check(
    maps: Annotated[list[str], Parameter(name="MAP", help="Map files.", negative="")],
    /,
    *,
    level: LevelOption = None,
    json: JsonOption = False,
) -> int:
    """Report the errors and warnings of each map, or of each level in it.

    The exit status is 1 if any has an error.
    """
    status = 0
    for path in maps:
        report, levels = _report(path, level)
        if not report["ok"]:
            status = FOUND_ERRORS
        if json:
            print_json(report)
            continue
        verdict = f"ok, {report['entities']} entities" if report["ok"] else "refused"
        if report["ok"] and levels > 1:
            verdict = f"ok, {levels} levels"
        print(f"{printable(path)}: {verdict}")
        for label in ("error", "warning"):
            for message in report[f"{label}s"]:
                print(f"  {label}: {printable(message)}")
    return status


def _report(path: str, number: int | None) -> tuple[dict[str, Any], int]:
    """Return what was found, and how many levels could be read."""
    errors: list[str] = []
    warnings: list[str] = []
    levels = entities = 0
    with _noting(errors):
        maps = find_maps(path)
        for name in maps if number is None else [choose_level(maps, number).name]:
            with _noting(errors):
                level = Game(maps[name], seed=0).map
                levels, entities = levels + 1, entities + len(level.entities)
                warnings += map(str, level.warnings)
    found = {"entities": None if errors else entities, "warnings": warnings, "errors": errors}
    return {"path": path, "ok": not errors, **found}, levels


@contextmanager
def _noting(errors: list[str]) -> Iterator[None]:
    try:
        yield
    except GameRulesError as error:
        errors += map(str, error.faults if isinstance(error, DocumentError) else [error])
