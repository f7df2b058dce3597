"""`boss-scenarios sweep`."""

import re
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from boss_scenarios import analysis
from boss_scenarios.cli.options import NO_OPTIONS, JsonFlag, Options
from boss_scenarios.model.loadout import EXPANSIONS, GAME_CAPACITIES, PACK
from gamerules import GameRulesError
from gamerules.plumbing.atomic import write_file
from gamerules.plumbing.commands import print_json
from gamerules.plumbing.names import Names
from gamerules.plumbing.outputs import CHART, CSV, check_outputs
from gamerules.plumbing.text import show

_COUNTS = Names(
    "capacity", {field: field for field in GAME_CAPACITIES} | EXPANSIONS | {"tanks": "energy_tanks"}
)
_RANGE = re.compile(r"(\d{1,9})(?::(\d{1,9})(?::(\d{1,9}))?)?")


def sweep(
    boss: str,
    /,
    *,
    vary: list[str] | None = None,
    csv: Annotated[Path | None, Parameter(allow_leading_hyphen=True)] = None,
    chart: Path | None = None,
    full: bool = False,
    options: Options = NO_OPTIONS,
    json: JsonFlag = False,
) -> None:
    """Price a boss over combinations of items, tanks or ammo, and show what each item saves.

    Parameters
    ----------
    boss
        The boss to fight.
    vary
        What to vary, with commas between: items, and capacities such as supers=0:50:10 (from, to
        and step) or just energy-tanks (the game's whole range). Without it, the items of the
        loadout are varied.
    csv
        Write every row to this file, or with "-" to standard output.
    chart
        Draw the costs and savings to this .png, .svg or .pdf file.
    full
        List every row, however many there are.
    """
    to_stdout = csv == Path("-")
    if to_stdout and json:
        raise GameRulesError("--csv - and --json cannot both have standard output")
    check_outputs((None if to_stdout else csv, CSV), (chart, CHART), inputs=options.files)
    if chart:
        # Before the long run, which a missing extra would waste.
        from boss_scenarios import charts
    given = options.build()
    items, counts = _read_vary(vary or [])
    result = analysis.sweep(
        boss,
        given.loadout,
        items=items or None,
        **given.keywords,
        **counts,
    )
    if chart:
        charts.save_chart(result, chart)
    if csv and not to_stdout:
        write_file(csv, result.to_csv())
    if json:
        print_json(result.to_json())
    elif to_stdout:
        print(result.to_csv().replace("\r\n", "\n"), end="")
    else:
        print(result.to_text(full=full))


def _read_vary(texts: list[str]) -> tuple[list[str], dict[str, range]]:
    items, counts = [], {}
    for part in filter(None, map(str.strip, ",".join(texts).split(","))):
        name, equals, values = part.partition("=")
        if (field := _COUNTS.find(name) if equals else _COUNTS.get(name)) is None:
            items.append(name)
        elif field in counts:
            raise GameRulesError(f"--vary names {field} twice")
        elif equals:
            counts[field] = _read_range(values)
        else:
            counts[field] = range(0, GAME_CAPACITIES[field] + 1, 1 if "tanks" in field else PACK)
    return items, counts


def _read_range(text: str) -> range:
    if found := _RANGE.fullmatch(text.replace(" ", "")):
        first, last, step = int(found[1]), int(found[2] or found[1]), int(found[3] or 1)
        if first <= last and step:
            return range(first, last + 1, step)
    raise GameRulesError(f"--vary takes FROM:TO or FROM:TO:STEP, as in 0:50:10, not {show(text)}")
