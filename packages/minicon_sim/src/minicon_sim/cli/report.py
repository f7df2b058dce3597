"""`minicon report`."""

from pathlib import Path
from typing import Annotated

import attrs
from cyclopts import Parameter

from gamerules import GameRulesError
from gamerules.plumbing.atomic import write_file
from gamerules.plumbing.commands import print_result
from gamerules.plumbing.options import WholeOrNone
from gamerules.plumbing.outputs import CSV, HTML, check_outputs
from minicon_sim.cli.fielding import (
    BUILT_IN,
    NO_RULES,
    GameOptions,
    Levels,
    Rules,
    Seed,
    levels_from,
)
from minicon_sim.cli.options import Json
from minicon_sim.cli.searching import KERNEL_CORES, Where, search_options


def report(
    *,
    output: Annotated[Path | None, Parameter(alias="-o")] = None,
    compare: Path | None = None,
    csv: Path | None = None,
    title: str = "Balance report",
    matches: WholeOrNone = None,
    seed: Seed = None,
    seconds: float = 120,
    levels: Levels = "1",
    json: Json = False,
    game: GameOptions = BUILT_IN,
    rules: Rules = NO_RULES,
    where: Where = KERNEL_CORES,
) -> None:
    """Write one offline page of scores, matchups, pairs and best play, with replays behind them.

    Args:
        output: Write the page to this .html file.
        compare: A changed roster. The report is of this one, and shows what changed.
        csv: Write the matrix of matchups to this file, for a spreadsheet.
        title: The heading of the page.
        matches: How many random matches to play: 500,000 unless the lineups are very long.
        seconds: When to stop proving best play, and give an estimate.
    """
    if (output, csv, json) == (None, None, False):
        raise GameRulesError("say where the page goes, as in -o report.html")
    check_outputs((output, HTML), (csv, CSV), inputs=[game.roster, compare])
    from minicon_sim import report as reports

    before = game.studied()
    after = before if compare is None else attrs.evolve(game, roster=compare).studied()
    with search_options(where, "Measuring") as options:
        found = reports.report(
            after.roster,
            before=None if compare is None else before.roster,
            matches=matches,
            seed=seed,
            seconds=seconds,
            size=after.size,
            rules=rules.joined(),
            levels=levels_from(levels),
            settings=after.settings,
            settings_before=before.settings,
            **options,
        )
    if output is not None:
        write_file(output, reports.report_html(found, title=title))
    if csv is not None:
        write_file(csv, found.to_csv())
    print_result(found, json)
