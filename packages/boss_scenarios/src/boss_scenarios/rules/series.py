"""Several bosses in order, with nothing refilled between them."""

from collections.abc import Iterable

from boss_scenarios.builtin import builtin_data
from boss_scenarios.limits import MAX_BOSSES_IN_ORDER, MAX_SERIES_STEPS
from boss_scenarios.model.dataset import Dataset
from boss_scenarios.model.fields import name_list
from boss_scenarios.model.fight import FightSeries, FightVerdict
from boss_scenarios.model.loadout import DEFAULT_SETTINGS, Loadout, Settings, State
from boss_scenarios.rules.fighting import write_fight
from boss_scenarios.rules.fights.search.sequences import best_outcome, best_sequence
from boss_scenarios.rules.linking import enter
from boss_scenarios.rules.work import Work
from gamerules import LimitError


def fight_in_order(
    bosses: Iterable[str],
    loadout: Loadout,
    *,
    settings: Settings = DEFAULT_SETTINGS,
    state: State | None = None,
    data: Dataset | None = None,
) -> FightSeries:
    """Return the plans that beat all the bosses at the least cost in all, ranked as plans are.

    An early fight may go without its own best plan, to save ammo for a later one.
    """
    start = enter(data or builtin_data(), loadout, settings, state)
    enemies = [start.context.linked.bosses.find(boss) for boss in name_list(bosses)]
    if len(enemies) > MAX_BOSSES_IN_ORDER:
        raise LimitError(f"past the limit of {MAX_BOSSES_IN_ORDER} bosses in order")
    outcomes = best_sequence(enemies, start, Work(MAX_SERIES_STEPS))
    fights, samus = [], start
    for at, boss in enumerate(enemies):
        outcome = outcomes[at] if outcomes else best_outcome(boss, samus, Work())
        fights.append(write_fight(boss, samus, outcome))
        if outcome is None:
            return FightSeries(
                verdict=FightVerdict.LOSE, fights=tuple(fights), energy=None, ammo=None, left=None
            )
        samus = outcome.left
    spent = start.resources.minus(samus.resources)
    return FightSeries(
        verdict=FightVerdict.WIN if all(each.best for each in fights) else FightVerdict.UNMODELLED,
        fights=tuple(fights),
        energy=max(0, spent.total_energy),
        ammo=spent.ammo_counts,
        left=samus.state,
    )
