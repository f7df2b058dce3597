"""`minicon meta`."""

from pathlib import Path

from gamerules.plumbing.commands import INTERRUPTED, print_result
from gamerules.plumbing.outputs import CHART, check_outputs
from minicon_sim import analysis
from minicon_sim.cli.fielding import BUILT_IN, NO_RULES, GameOptions, Rules
from minicon_sim.cli.options import Json
from minicon_sim.cli.searching import KERNEL_CORES, Where, chart_writer, search_options


def meta(
    *,
    seconds: float = 600,
    chart: Path | None = None,
    json: Json = False,
    game: GameOptions = BUILT_IN,
    rules: Rules = NO_RULES,
    where: Where = KERNEL_CORES,
) -> int:
    """Find the mix of defending lineups that concedes least, and the exact best reply to it.

    Args:
        seconds: When to stop and give the best mix so far, as Ctrl-C also does.
        chart: Draw the mix to this .png, .svg or .pdf file.
    """
    check_outputs((chart, CHART), inputs=[game.roster])
    draw, (roster, settings, size) = chart_writer(chart), game.studied()
    with search_options(where, "Solving") as options:
        report = analysis.meta(
            roster,
            size=size,
            rules=rules.joined(),
            seconds=seconds,
            settings=settings,
            **options,
        )
    print_result(report, json)
    draw(report)
    return INTERRUPTED if report.status is analysis.MetaStatus.INTERRUPTED else 0
