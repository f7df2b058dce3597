"""`boss-scenarios risk`."""

from pathlib import Path

from boss_scenarios import analysis
from boss_scenarios.analysis.risks import DEFAULT_TRIALS
from boss_scenarios.cli.options import NO_OPTIONS, JsonFlag, Options, StateText
from gamerules.plumbing.commands import print_result
from gamerules.plumbing.jobs import process_pool, progress_bar
from gamerules.plumbing.options import Whole, WholeOrNone, Workers
from gamerules.plumbing.outputs import CHART, check_outputs


def risk(
    boss: str,
    /,
    *,
    trials: Whole = DEFAULT_TRIALS,
    seed: WholeOrNone = None,
    workers: Workers = None,
    chart: Path | None = None,
    options: Options = NO_OPTIONS,
    state: StateText = None,
    json: JsonFlag = False,
) -> None:
    """Play a fight out by chance, for the odds to survive and the tanks that make it safe.

    Parameters
    ----------
    boss
        The boss to fight.
    trials
        How many fights to play.
    seed
        The seed. Without it a new one is drawn, and reported.
    chart
        Draw the chance to survive by tanks to this .png, .svg or .pdf file.
    """
    check_outputs((chart, CHART), inputs=options.files)
    if chart:
        # Before the long run, which a missing extra would waste.
        from boss_scenarios import charts
    given = options.build()
    with process_pool(workers) as pool, progress_bar("fighting") as progress:
        result = analysis.risk(
            boss,
            given.loadout,
            trials=trials,
            seed=seed,
            state=given.state(state),
            executor=pool,
            progress=progress,
            **given.keywords,
        )
    if chart:
        charts.save_chart(result, chart)
    print_result(result, json)
    if not json and result.survival and not result.trials:
        least = analysis.minimum(boss, given.loadout, packs=True, **given.keywords).sets
        if least:
            counts = least[0].to_json().items()
            flags = (f"--{field.replace('_', '-')} {count}" for field, count in counts if count)
            print(f"These items win the average fight with: {' '.join(flags)}")
