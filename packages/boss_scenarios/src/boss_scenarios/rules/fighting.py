"""The questions that users ask about one boss."""

from boss_scenarios.builtin import builtin_data
from boss_scenarios.model.combatants import Enemy
from boss_scenarios.model.dataset import Dataset
from boss_scenarios.model.fight import Fight, FightVerdict, Lack
from boss_scenarios.model.loadout import DEFAULT_SETTINGS, Loadout, Settings, State
from boss_scenarios.model.plan import Plan
from boss_scenarios.rules.fights.search.approaches import approaches
from boss_scenarios.rules.fights.search.choices import (
    best_choice,
    is_winnable,
    single_weapon_choices,
)
from boss_scenarios.rules.fights.search.sequences import Outcome, best_outcome
from boss_scenarios.rules.fights.working import write_plan
from boss_scenarios.rules.language.lacking import lacking_words
from boss_scenarios.rules.linking import enter
from boss_scenarios.rules.samus import Samus, dominates
from boss_scenarios.rules.work import Work
from gamerules.requirements import unmet


def can_win(
    boss: str,
    loadout: Loadout,
    *,
    settings: Settings = DEFAULT_SETTINGS,
    state: State | None = None,
    data: Dataset | None = None,
) -> bool:
    """Return whether any plan is affordable, mixed ones included: whether `fight` says `win`."""
    samus = enter(data or builtin_data(), loadout, settings, state)
    return is_winnable(approaches(boss, samus), samus.resources, Work())


def best_plan(
    boss: str,
    loadout: Loadout,
    *,
    settings: Settings = DEFAULT_SETTINGS,
    state: State | None = None,
    data: Dataset | None = None,
) -> Plan | None:
    """Return the best affordable plan, or None if the fight is lost or unmodelled.

    Best is least energy, then fewest Power Bombs, Supers, Missiles and frames.
    """
    samus = enter(data or builtin_data(), loadout, settings, state)
    choice = best_choice(approaches(boss, samus), samus.resources, Work())
    return choice and write_plan(choice, samus)


def fight(
    boss: str,
    loadout: Loadout,
    *,
    settings: Settings = DEFAULT_SETTINGS,
    state: State | None = None,
    data: Dataset | None = None,
) -> Fight:
    """Return the verdict, the best plan and every single-weapon option. `state` starts full.

    >>> print(fight("Ridley", Loadout("Varia,Gravity,Morph", supers=30, energy_tanks=4)).best)
    30 Super in Regular Ridley: 410 energy, 30 Super, 40.0 s
    """
    samus = enter(data or builtin_data(), loadout, settings, state)
    enemy = samus.context.linked.bosses.find(boss)
    return write_fight(enemy, samus, best_outcome(enemy, samus, Work()))


def write_fight(boss: Enemy, samus: Samus, outcome: Outcome | None) -> Fight:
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
    options = single_weapon_choices(approaches(boss.name, samus), samus, Work())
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
    )
