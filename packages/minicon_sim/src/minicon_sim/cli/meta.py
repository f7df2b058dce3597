"""`minicon meta`."""

from pathlib import Path

from gamerules.plumbing.commands import INTERRUPTED, print_json
from gamerules.plumbing.options import Whole
from gamerules.plumbing.outputs import CHART, check_outputs
from minicon_sim import Settings, analysis
from minicon_sim.cli.fielding import NO_RULES, Rules
from minicon_sim.cli.options import (
    Json,
    Multiplier,
    RosterFile,
    RoundLimit,
    roster_from,
    settings_from,
)
from minicon_sim.cli.searching import KERNEL_CORES, Where, chart_writer, search_options


def meta(
    *,
    roster: RosterFile = None,
    size: Whole = 5,
    seconds: float = 600,
    type_multiplier: Multiplier = None,
    round_limit: RoundLimit = None,
    chart: Path | None = None,
    json: Json = False,
    rules: Rules = NO_RULES,
    where: Where = KERNEL_CORES,
) -> int:
    """Find the mix of defending lineups that concedes least, and the exact best reply to it.

    Parameters
    ----------
    size
        The length of each lineup.
    seconds
        When to stop and give the best mix so far, as Ctrl-C also does.
    chart
        Draw the mix to this .png, .svg or .pdf file.
    """
    check_outputs((chart, CHART), inputs=[roster])
    draw, minicons = chart_writer(chart), roster_from(roster)
    with search_options(where, "Solving") as options:
        report = analysis.meta(
            minicons,
            size=size,
            rules=rules.joined(),
            seconds=seconds,
            settings=settings_from(Settings(), type_multiplier, round_limit),
            **options,
        )
    if json:
        print_json(report.to_json())
    else:
        print(report, flush=True)
    draw(report)
    return INTERRUPTED if report.status is analysis.MetaStatus.INTERRUPTED else 0
