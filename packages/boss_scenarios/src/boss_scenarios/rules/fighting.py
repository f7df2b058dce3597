"""The questions that users ask about one boss."""

from boss_scenarios.builtin import builtin_data
from boss_scenarios.model.dataset import Dataset
from boss_scenarios.model.fight import Fight, FightVerdict, Lack
from boss_scenarios.model.loadout import DEFAULT_SETTINGS, Loadout, Settings, State
from boss_scenarios.model.plan import Plan
from boss_scenarios.rules.fights.choices import (
    Choice,
    best_choice,
    is_winnable,
    single_weapon_choices,
)
from boss_scenarios.rules.fights.fronts import fronts
from boss_scenarios.rules.fights.pace import Work
from boss_scenarios.rules.fights.working import ammo_counts, write_plan
from boss_scenarios.rules.language.kills import ammo_only_kills
from boss_scenarios.rules.language.lacking import lacking_words
from boss_scenarios.rules.linking import enter
from boss_scenarios.rules.samus import Samus, dominates
from gamerules.requirements import Counts, unmet

Outcome = tuple[Choice | None, Samus | None]
"""The plan, if a scenario applies, and Samus after the boss, if she can kill it."""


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
    return is_winnable(fronts(samus.context.linked, boss, settings), samus, Work())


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
    choice = best_choice(fronts(samus.context.linked, boss, settings), samus, Work())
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
    return write_fight(boss, samus, best_outcome(boss, samus, Work()))


def best_outcome(boss: str, samus: Samus, work: Work) -> Outcome:
    """Return how the boss is best killed from this state, taken alone."""
    linked = samus.context.linked
    among = fronts(linked, boss, samus.context.settings)
    if choice := best_choice(among, samus, work):
        return choice, choice.left(samus)
    if any(front.setups(samus) for front in among):
        return None, None
    return None, next(ammo_only_kills(linked.bosses.find(boss), samus), None)


def write_fight(boss: str, samus: Samus, outcome: Outcome) -> Fight:
    """Return the public form of a fight that has been decided."""
    choice, left = outcome
    linked = samus.context.linked
    among = fronts(linked, boss, samus.context.settings)
    lacking = tuple(
        Lack(front.linked.scenario.name, lacking_words(lack))
        for front in among
        if (lack := unmet(front.linked.requires, samus, dominates=dominates)) is not None
    )
    if choice:
        verdict = FightVerdict.WIN
    else:
        verdict = FightVerdict.LOSE if len(lacking) < len(among) else FightVerdict.UNMODELLED
    options = single_weapon_choices(among, samus, Work())
    return Fight(
        boss=linked.bosses.find(boss).name,
        verdict=verdict,
        best=choice and write_plan(choice, samus),
        options=tuple(write_plan(option, samus) for option in options),
        lacking=lacking,
        ammo_only=ammo_spent(samus, left) if left and not choice else None,
        left=left and left.state,
    )


def ammo_spent(before: Samus, after: Samus) -> Counts:
    """Return the ammo that was spent between two states."""
    return ammo_counts(
        before.missiles - after.missiles,
        before.supers - after.supers,
        before.power_bombs - after.power_bombs,
    )
