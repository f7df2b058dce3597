"""`minicon tune`."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from gamerules import GameRulesError
from gamerules.plumbing.commands import print_json
from gamerules.plumbing.documents import as_float, as_int
from gamerules.plumbing.options import Whole, WholeOrNone
from gamerules.plumbing.outputs import CHART, JSON, check_outputs
from minicon_sim import Settings, analysis, save_roster
from minicon_sim.analysis import Lever, Stat
from minicon_sim.cli.fielding import NO_RULES, Levels, Repeatable, Rules, items, levels_from
from minicon_sim.cli.options import (
    Json,
    Multiplier,
    RosterFile,
    RoundLimit,
    roster_from,
    settings_from,
)
from minicon_sim.cli.searching import KERNEL_CORES, Where, chart_writer, search_options


def tune(
    *,
    roster: RosterFile = None,
    output: Annotated[Path | None, Parameter(alias="-o")] = None,
    band: str = "1",
    stats: Repeatable = None,
    step: Repeatable = None,
    max_change: Repeatable = None,
    least: Annotated[Repeatable, Parameter(name="--min")] = None,
    most: Annotated[Repeatable, Parameter(name="--max")] = None,
    keep: Repeatable = None,
    matches: WholeOrNone = None,
    seed: WholeOrNone = None,
    size: Whole = 5,
    levels: Levels = "1",
    type_multiplier: Multiplier = None,
    round_limit: RoundLimit = None,
    chart: Path | None = None,
    json: Json = False,
    rules: Rules = NO_RULES,
    where: Where = KERNEL_CORES,
) -> None:
    """Propose a small patch that brings every minicon's score within a band.

    Parameters
    ----------
    output
        Write the tuned roster to this file.
    band
        How far from 50 a score may be, or both ends, as in 48-53.
    stats
        What may change: health (the default), attack and perks, with commas between.
    step
        Change in multiples of this: 5 for every stat, or health=10,attack=5.
    max_change
        The largest change in percent, written as --step is. The default is 50.
    least
        The lowest value that a stat may be given, written as --step is.
    most
        The highest value that a stat may be given, written as --step is.
    keep
        Minicons that must not change.
    matches
        The size of each study. By default it follows the band.
    seed
        Decides the pairings. Without it, one is drawn and reported.
    size
        The length of each lineup.
    chart
        Draw the scores before and after to this .png, .svg or .pdf file.
    """
    check_outputs((output, JSON), (chart, CHART))
    draw, minicons = chart_writer(chart), roster_from(roster)
    limits: dict[Stat, dict[str, Any]] = {Stat(name): {} for name in items(stats) or ["health"]}
    _set(limits, "step", step, as_int)
    _set(limits, "max_change", max_change, lambda text: as_float(text.removesuffix("%")))
    _set(limits, "least", least, as_int)
    _set(limits, "most", most, as_int)
    ends = [as_float(end) for end in re.split(r"(?<=\d)\s*(?:[-,:]|\.\.)", band, maxsplit=1)]
    with search_options(where, "Tuning") as options:
        patch = analysis.tune(
            minicons,
            band=ends[0] if len(ends) == 1 else (ends[0], ends[1]),
            levers=[Lever(stat, **given) for stat, given in limits.items()],
            keep=items(keep),
            matches=matches,
            seed=seed,
            size=size,
            rules=rules.joined(),
            levels=levels_from(levels),
            settings=settings_from(Settings(), type_multiplier, round_limit),
            **options,
        )
    if output is not None:
        save_roster(patch.roster, output)
    draw(patch.comparison)
    if json:
        print_json(patch.to_json())
    else:
        print(patch)


def _set(
    limits: dict[Stat, dict[str, Any]],
    key: str,
    option: list[str] | None,
    read: Callable[[str], object],
) -> None:
    """Give a value to every stat, or to the one that is named before it."""
    for item in items(option):
        name, _, value = item.rpartition("=")
        if name and Stat(name) not in limits:
            raise GameRulesError(f"{Stat(name)} has a limit, but is not among --stats")
        for stat in [Stat(name)] if name else limits:
            limits[stat][key] = read(value)
