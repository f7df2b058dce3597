"""`minicon tune`."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from gamerules import GameRulesError
from gamerules.plumbing.commands import print_result
from gamerules.plumbing.documents import as_float, as_int
from gamerules.plumbing.options import WholeOrNone
from gamerules.plumbing.outputs import CHART, check_outputs
from minicon_sim import analysis, save_roster
from minicon_sim.analysis import Lever, Stat
from minicon_sim.cli.fielding import (
    BUILT_IN,
    NO_RULES,
    GameOptions,
    Levels,
    Repeatable,
    Rules,
    Seed,
    items,
    levels_from,
)
from minicon_sim.cli.options import Json
from minicon_sim.cli.searching import KERNEL_CORES, Where, chart_writer, search_options
from minicon_sim.files.rosters import ROSTER_FILE, roster_bytes


def tune(
    *,
    output: Annotated[Path | None, Parameter(alias="-o")] = None,
    band: str = "1",
    max_share: str | None = None,
    min_worth: WholeOrNone = None,
    max_draws: str | None = None,
    stats: Repeatable = None,
    step: Repeatable = None,
    max_change: Repeatable = None,
    least: Annotated[Repeatable, Parameter(name="--min")] = None,
    most: Annotated[Repeatable, Parameter(name="--max")] = None,
    keep: Repeatable = None,
    seconds: float = 300,
    matches: WholeOrNone = None,
    seed: Seed = None,
    levels: Levels = "1",
    chart: Path | None = None,
    json: Json = False,
    game: GameOptions = BUILT_IN,
    rules: Rules = NO_RULES,
    where: Where = KERNEL_CORES,
) -> None:
    """Propose a small patch that meets goals for the scores, for best play and for draws.

    Args:
        output: Write the tuned roster to this .json, .csv or .xlsx file.
        band: How far from 50 a score may be, or both ends, as in 48-53.
        max_share: The most percent of best play that any minicon may be in. The default is the
            largest now, but at most halfway from an even share to 100.
        min_worth: The fewest minicons that best play must field.
        max_draws: The most percent of random matches that may be drawn. The default is one point
            above now.
        stats: What may change: health (the default), attack and perks, with commas between.
        step: Change in multiples of this: 5 for every stat, or health=10,attack=5.
        max_change: The largest change in percent, written as --step is. The default is 50.
        least: The lowest value that a stat may be given, written as --step is.
        most: The highest value that a stat may be given, written as --step is.
        keep: Minicons that must not change.
        seconds: When to stop and give the best patch so far.
        matches: The size of the search's sample. By default it follows the band.
        chart: Draw the scores before and after to this .png, .svg or .pdf file.
    """
    check_outputs((output, ROSTER_FILE), (chart, CHART))
    draw, (roster, settings, size) = chart_writer(chart), game.studied()
    if output is not None:
        roster_bytes(roster, output)  # What the format cannot hold is refused before the work.
    limits: dict[Stat, dict[str, Any]] = {Stat(name): {} for name in items(stats) or ["health"]}
    _set(limits, "step", step, as_int)
    _set(limits, "max_change", max_change, _percent)
    _set(limits, "least", least, as_int)
    _set(limits, "most", most, as_int)
    ends = [as_float(end) for end in re.split(r"(?<=\d)\s*(?:[-,:]|\.\.)", band, maxsplit=1)]
    with search_options(where, "Tuning") as options:
        patch = analysis.tune(
            roster,
            band=ends[0] if len(ends) == 1 else (ends[0], ends[1]),
            max_share=None if max_share is None else _percent(max_share),
            min_worth=min_worth,
            max_draws=None if max_draws is None else _percent(max_draws),
            seconds=seconds,
            levers=[Lever(stat, **given) for stat, given in limits.items()],
            keep=items(keep),
            matches=matches,
            seed=seed,
            size=size,
            rules=rules.joined(),
            levels=levels_from(levels),
            settings=settings,
            **options,
        )
    if output is not None:
        save_roster(patch.roster, output)
    draw(patch.comparison)
    print_result(patch, json)


def _percent(text: str) -> float:
    return as_float(text.removesuffix("%"))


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
