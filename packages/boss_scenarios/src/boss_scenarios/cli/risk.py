"""`boss-scenarios risk`."""

from pathlib import Path

from boss_scenarios import analysis
from boss_scenarios.analysis.risks import DEFAULT_TRIALS
from boss_scenarios.cli.options import (
    NO_LOADOUT,
    NO_SETTINGS,
    DataFolder,
    JsonFlag,
    LoadoutOptions,
    SettingsOptions,
    StateText,
    open_data,
    print_result,
    read_state,
)
from gamerules.plumbing.charts import chart_format
from gamerules.plumbing.jobs import process_pool, progress_bar
from gamerules.plumbing.options import Whole, WholeOrNone


def risk(
    boss: str,
    /,
    *,
    trials: Whole = DEFAULT_TRIALS,
    seed: WholeOrNone = None,
    workers: Whole = 1,
    chart: Path | None = None,
    loadout: LoadoutOptions = NO_LOADOUT,
    settings: SettingsOptions = NO_SETTINGS,
    state: StateText = None,
    data: DataFolder = None,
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
    workers
        How many processes share the fights. The answer does not depend on it.
    chart
        Draw the chance to survive by tanks to this .png, .svg or .pdf file.
    """
    if chart:
        # Before the long run, which a missing extra or a wrong suffix would waste.
        from boss_scenarios import charts

        chart_format(chart)
    dataset = open_data(data)
    held, player = loadout.build(dataset), settings.build()
    with process_pool(workers) as pool, progress_bar("fighting") as progress:
        result = analysis.risk(
            boss,
            held,
            trials=trials,
            seed=seed,
            settings=player,
            state=read_state(state, held),
            data=dataset,
            executor=pool,
            progress=progress,
        )
    if chart:
        charts.save_chart(result, chart)
    print_result(result, json)
    if not json and result.survival and not result.trials:
        least = analysis.minimum(boss, held, packs=True, settings=player, data=dataset).sets
        if least:
            counts = least[0].to_json().items()
            flags = (f"--{field.replace('_', '-')} {count}" for field, count in counts if count)
            print(f"These items win the average fight with: {' '.join(flags)}")
