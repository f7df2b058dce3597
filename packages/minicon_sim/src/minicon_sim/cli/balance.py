"""`minicon balance`."""

from pathlib import Path
from typing import Annotated

import attrs
from cyclopts import Parameter

from gamerules import GameRulesError
from gamerules.plumbing.atomic import write_file
from gamerules.plumbing.commands import print_json
from gamerules.plumbing.options import Whole, WholeOrNone
from gamerules.plumbing.outputs import CHART, CSV, JSON, check_outputs
from gamerules.plumbing.text import printable
from minicon_sim import analysis, narrate, play, save_match
from minicon_sim.analysis import BalanceReport, Comparison, Verdict
from minicon_sim.analysis.balancing.report import find_subject
from minicon_sim.cli.fielding import (
    BUILT_IN,
    NO_RULES,
    GameOptions,
    Levels,
    Rules,
    Seed,
    levels_from,
)
from minicon_sim.cli.options import Json, settings_from
from minicon_sim.cli.searching import ALL_CORES, Running, chart_writer, search_options


def balance(
    *,
    matches: Whole = 100_000,
    seed: Seed = None,
    compare: Path | None = None,
    compare_type_multiplier: str | None = None,
    compare_round_limit: WholeOrNone = None,
    levels: Levels = "1",
    sample: str | None = None,
    slot: WholeOrNone = None,
    verdict: str | None = None,
    output: Annotated[Path | None, Parameter(alias="-o")] = None,
    chart: Path | None = None,
    csv: Path | None = None,
    json: Json = False,
    game: GameOptions = BUILT_IN,
    rules: Rules = NO_RULES,
    running: Running = ALL_CORES,
) -> None:
    """Score each minicon over random matches: the points of its sides, a draw counting half.

    Args:
        matches: How many matches to play.
        compare: A changed roster to measure beside the first.
        compare_type_multiplier: A changed type multiplier to measure beside the first.
        compare_round_limit: A changed round limit to measure beside the first.
        sample: Also show a match behind a score: a minicon, a type, draws or priority. With
            --compare, it is from the changed roster.
        slot: Take the sample from the minicon's score in this slot.
        verdict: Make the sample a win, draw or loss.
        output: Write the sample to this match file.
        chart: Draw the scores to this .png, .svg or .pdf file.
        csv: Write the scores to this file, for a spreadsheet.
    """
    if sample is None and (slot, verdict, output) != (None, None, None):
        raise GameRulesError("--slot, --verdict and --output need --sample")
    check_outputs((output, JSON), (chart, CHART), (csv, CSV), inputs=[game.roster, compare])
    draw = chart_writer(chart)
    before = game.studied()
    after = before if compare is None else attrs.evolve(game, roster=compare).studied()
    if sample is not None:
        find_subject(after.roster, after.size or after.roster.size, sample, slot)
    wanted = None if verdict is None else Verdict(verdict)
    changes = compare_type_multiplier, compare_round_limit
    report: BalanceReport | Comparison
    with search_options(running, "Playing matches") as options:
        options |= {
            "matches": matches,
            "seed": seed,
            "size": before.size,
            "settings": before.settings,
        }
        options |= {"rules": rules.joined(), "levels": levels_from(levels), "fast": running.fast}
        if compare is None and changes == (None, None):
            report = latest = analysis.balance(before.roster, **options)
        else:
            options["settings_after"] = settings_from(after.settings, *changes)
            report = analysis.compare(before.roster, after.roster, **options)
            latest = report.after

    data, text = report.to_json(), str(report)
    if sample is not None:
        match = latest.sample(sample, slot=slot, verdict=wanted)
        data["sample"] = match.to_json()
        text += f"\n\nA sample for {printable(sample)}\n\n{narrate(play(match))}"
        if output is not None:
            save_match(match, output)
    draw(report)
    if csv is not None:
        write_file(csv, report.to_csv())
    if json:
        print_json(data)
    else:
        print(text)
