"""The questions that users ask about a boss, or about several in order."""

from collections.abc import Iterable

from boss_scenarios.builtin import builtin_data
from boss_scenarios.fights.notes import notes_on
from boss_scenarios.fights.search.approaches import approaches
from boss_scenarios.fights.search.choices import best_choice, single_weapon_choices
from boss_scenarios.fights.search.plans import exists, plan_work
from boss_scenarios.fights.search.sampling import workable_sequence
from boss_scenarios.fights.search.sequences import Outcome, best_outcome, best_sequence
from boss_scenarios.fights.start import enter
from boss_scenarios.fights.working import write_plan
from boss_scenarios.limits import MAX_BOSSES_IN_ORDER, MAX_SERIES_STEPS
from boss_scenarios.model.combatants import Enemy
from boss_scenarios.model.dataset import Dataset
from boss_scenarios.model.fields import name_list
from boss_scenarios.model.fight import Fight, FightSeries, FightVerdict, Lack
from boss_scenarios.model.loadout import DEFAULT_SETTINGS, Loadout, Settings, State
from boss_scenarios.model.plan import Plan
from boss_scenarios.model.skill import Skill
from boss_scenarios.requirements.lacking import lacking_words
from boss_scenarios.requirements.samus import Samus, dominates
from gamerules import LimitError
from gamerules.plumbing.budget import Budget, OutOfBudget
from gamerules.requirements import unmet


def can_win(
    boss: str,
    loadout: Loadout,
    *,
    settings: Settings = DEFAULT_SETTINGS,
    skill: Skill | str | None = None,
    state: State | None = None,
    data: Dataset | None = None,
) -> bool:
    """Return whether any plan is affordable, mixed ones included: whether `fight` says `win`."""
    samus = enter(data or builtin_data(), loadout, settings, state, skill)
    work = plan_work()
    for _, variant, weapons in approaches(boss, samus):
        if exists(weapons, variant.rates, variant.budget(samus.resources), work):
            return True
    return False


def best_plan(
    boss: str,
    loadout: Loadout,
    *,
    settings: Settings = DEFAULT_SETTINGS,
    skill: Skill | str | None = None,
    state: State | None = None,
    data: Dataset | None = None,
) -> Plan | None:
    """Return the best affordable plan, or None if the fight is lost or unmodelled.

    Best is least energy, then fewest Power Bombs, Supers, Missiles and frames.
    """
    samus = enter(data or builtin_data(), loadout, settings, state, skill)
    choice = best_choice(approaches(boss, samus), samus.resources, plan_work())
    return choice and write_plan(choice, samus)


def fight(
    boss: str,
    loadout: Loadout,
    *,
    settings: Settings = DEFAULT_SETTINGS,
    skill: Skill | str | None = None,
    state: State | None = None,
    data: Dataset | None = None,
) -> Fight:
    """Return the verdict, the best plan and every single-weapon option. `state` starts full.

    `skill` is a `Skill` or the name of a built-in one. Without it the player is an expert who has
    only the loadout's techs.

    >>> print(fight("Ridley", Loadout("Varia,Gravity,Morph", supers=30, energy_tanks=4)).best)
    30 Super in Regular Ridley: 410 energy, 30 Super, 40.0 s
    """
    samus = enter(data or builtin_data(), loadout, settings, state, skill)
    enemy = samus.context.linked.bosses.find(boss)
    return _write_fight(enemy, samus, best_outcome(enemy, samus, plan_work()))


def fight_in_order(
    bosses: Iterable[str],
    loadout: Loadout,
    *,
    settings: Settings = DEFAULT_SETTINGS,
    skill: Skill | str | None = None,
    state: State | None = None,
    data: Dataset | None = None,
) -> FightSeries:
    """Return the plans that beat all the bosses at the least cost in all, ranked as plans are.

    An early fight may go without its own best plan, to save ammo for a later one. If there are
    too many plans to compare, the result has some that work, and `proved_best` is false.
    """
    start = enter(data or builtin_data(), loadout, settings, state, skill)
    enemies = [start.context.linked.bosses.find(boss) for boss in name_list(bosses)]
    if len(enemies) > MAX_BOSSES_IN_ORDER:
        raise LimitError(f"past the limit of {MAX_BOSSES_IN_ORDER} bosses in order")
    try:
        outcomes, proved_best = best_sequence(enemies, start, Budget(MAX_SERIES_STEPS)), True
    except OutOfBudget:
        outcomes, proved_best = workable_sequence(enemies, start), False
    fights, samus = [], start
    for at, boss in enumerate(enemies):
        outcome = outcomes[at] if outcomes else best_outcome(boss, samus, plan_work())
        fights.append(_write_fight(boss, samus, outcome))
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
        proved_best=proved_best,
    )


def _write_fight(boss: Enemy, samus: Samus, outcome: Outcome | None) -> Fight:
    """Return the public form of a fight that has been decided."""
    choice, left = outcome or (None, None)
    scenarios = samus.context.linked.scenarios.get(boss.name, ())
    lacking = tuple(
        Lack(each.scenario.name, lacking_words(lack))
        for each in scenarios
        if (lack := unmet(each.requires, samus, dominates=dominates)) is not None
    )
    if choice:
        verdict = FightVerdict.WIN
    else:
        verdict = FightVerdict.LOSE if len(lacking) < len(scenarios) else FightVerdict.UNMODELLED
    options = single_weapon_choices(approaches(boss.name, samus), samus, plan_work())
    return Fight(
        boss=boss.name,
        verdict=verdict,
        best=choice and write_plan(choice, samus),
        options=tuple(write_plan(option, samus) for option in options),
        lacking=lacking,
        ammo_only=samus.resources.minus(left.resources).ammo_counts
        if left and not choice
        else None,
        left=left and left.state,
        dies_by_strat=not boss.hp,
        notes=tuple(notes_on(boss, samus.context, modelled=verdict is not FightVerdict.UNMODELLED)),
        warnings=samus.context.warnings,
    )
