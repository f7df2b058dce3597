"""`boss-scenarios risk`."""

import contextlib
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from rich.console import Console
from rich.progress import Progress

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
    Whole,
    WholeOrNone,
    open_data,
    print_result,
    read_state,
)
from boss_scenarios.limits import MAX_WORKERS
from gamerules.validators import Bounded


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
    Bounded(1, limit=MAX_WORKERS).check("--workers", workers)
    dataset = open_data(data)
    held, player = loadout.build(dataset), settings.build()
    console = Console(stderr=True)
    with contextlib.ExitStack() as stack:
        pool = None
        if workers > 1:
            # Not forked, since the progress bar has a thread.
            pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"))
            stack.callback(pool.shutdown, cancel_futures=True)
        bar = Progress(console=console, transient=True, disable=not console.is_terminal)
        task = stack.enter_context(bar).add_task("fighting", total=trials)
        result = analysis.risk(
            boss,
            held,
            trials=trials,
            seed=seed,
            settings=player,
            state=read_state(state, held),
            data=dataset,
            executor=pool,
            progress=lambda done, _: bar.update(task, completed=done),
        )
    if chart:
        from boss_scenarios.charts import save_chart

        save_chart(result, chart)
    print_result(result, json)
    if not json and result.survival and not result.trials:
        least = analysis.minimum(boss, held, packs=True, settings=player, data=dataset).sets
        if least:
            counts = least[0].to_json().items()
            flags = (f"--{field.replace('_', '-')} {count}" for field, count in counts if count)
            print(f"These items win the average fight with: {' '.join(flags)}")
