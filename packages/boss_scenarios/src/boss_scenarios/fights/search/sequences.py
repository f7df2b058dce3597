"""The best way to kill one boss, or several in order."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from boss_scenarios.fights.search.ammo_kills import ammo_only_kills
from boss_scenarios.fights.search.approaches import (
    approaches,
    costs_are_fixed,
    scenario_applies,
)
from boss_scenarios.fights.search.choices import Choice, best_choice, undominated_choices
from boss_scenarios.fights.search.knapsack import UNLIMITED
from boss_scenarios.fights.search.sharing import Offer, share
from boss_scenarios.model.combatants import Enemy
from boss_scenarios.model.resources import Resources
from boss_scenarios.requirements.samus import Samus
from gamerules.plumbing.budget import Budget

_STEPS_A_FIGHT = 50
_STEPS_A_STATE = 4
_NOTHING = Resources()


class Outcome(NamedTuple):
    """One way in which a boss dies."""

    choice: Choice | None
    """None if no scenario applies, so that the kill costs only ammo."""
    left: Samus

    @property
    def frames(self) -> Fraction:
        """How long the fight takes, as far as that is modelled."""
        return self.choice.frames if self.choice else Fraction(0)


def best_outcome(
    boss: Enemy, samus: Samus, work: Budget, keep: Resources = _NOTHING
) -> Outcome | None:
    """Return how the boss is best killed, taken alone, if it can be with `keep` left over."""
    work.spend(_STEPS_A_FIGHT)
    spare, among = samus.resources.minus(keep), approaches(boss.name, samus)
    among = [approach for approach in among if spare.covers(approach.variant.paid)]
    if choice := best_choice(among, spare, work):
        left = choice.left(samus)
    else:
        kills = () if scenario_applies(boss, samus) else ammo_only_kills(boss, samus, work)
        left = next((end for end in kills if end.resources.covers(keep)), None)
    return left and Outcome(choice, left)


def best_sequence(bosses: Sequence[Enemy], start: Samus, work: Budget) -> list[Outcome] | None:
    """Return the outcome of each fight in the best way to kill them all, if there is a way."""
    return (_shared_out if costs_add_up(bosses, start) else _searched)(bosses, start, work)


def costs_add_up(bosses: Sequence[Enemy], samus: Samus) -> bool:
    """Return whether each plan costs the same, whatever the earlier fights have left."""
    scenarios = samus.context.linked.scenarios
    return all(costs_are_fixed(boss, samus) for boss in bosses) and all(
        each.requires.free for boss in bosses for each in scenarios.get(boss.name, ())
    )


def _shared_out(bosses: Sequence[Enemy], start: Samus, work: Budget) -> list[Outcome] | None:
    """Choose from one list of plans for each boss. What they cost does not depend on the order."""
    alone = [outcome for boss in bosses if (outcome := best_outcome(boss, start, work))]
    if len(alone) < len(bosses):
        return None
    if outcomes := _in_turn(alone, start):
        return outcomes
    budget = start.resources.pooled.minus(Resources(energy=1))
    least = {boss: spent(start, each.left).energy for boss, each in zip(bosses, alone, strict=True)}
    if (floor := sum(least[boss] for boss in bosses)) > budget.energy:
        return None
    # The best sharing costs no more than a greedy one, which bounds what any fight can give up.
    orders = ([*bosses[at:], *bosses[:at]] for at in range(len(bosses)))
    spare = min(budget.energy, *(_greedy_energy(order, start, work) for order in orders)) - floor
    known = {boss: _every_outcome(boss, start, work, least[boss] + spare) for boss in least}
    offers = [[Offer(spent(start, way.left), way.frames) for way in known[b]] for b in bosses]
    if (picks := share(offers, budget, work)) is None:
        return None
    return _in_turn([known[boss][pick] for boss, pick in zip(bosses, picks, strict=True)], start)


def _greedy_energy(bosses: Sequence[Enemy], start: Samus, work: Budget) -> int:
    """Return the energy that it costs to give each boss in turn its own best plan."""
    samus = start
    for boss in bosses:
        if (outcome := best_outcome(boss, samus, work)) is None:
            return UNLIMITED
        samus = outcome.left
    return spent(start, samus).energy


def _in_turn(outcomes: list[Outcome], start: Samus) -> list[Outcome] | None:
    """Return outcomes that were each found from the start as they follow one another."""
    followed, has = [], start.resources
    for choice, alone in outcomes:
        if (left := has.after(spent(start, alone))) is None:
            return None
        followed.append(Outcome(choice, start.having(has := left)))
    return followed


def _searched(bosses: Sequence[Enemy], start: Samus, work: Budget) -> list[Outcome] | None:
    """Follow every state that each fight can leave."""
    reached: dict[Samus, tuple[Fraction, list[Outcome]]] = {start: (Fraction(0), [])}
    for number, boss in enumerate(bosses, start=1):
        before, reached = reached, {}
        for samus, (frames, so_far) in before.items():
            if number == len(bosses):
                outcomes = list(filter(None, [best_outcome(boss, samus, work)]))
            else:
                outcomes = _every_outcome(boss, samus, work)
            work.spend(_STEPS_A_STATE * len(outcomes))
            for outcome in outcomes:
                total = frames + outcome.frames
                if outcome.left not in reached or total < reached[outcome.left][0]:
                    reached[outcome.left] = total, [*so_far, outcome]
    if not reached:
        return None
    return reached[min(reached, key=lambda end: (spent(start, end).rank, reached[end][0]))][1]


def _every_outcome(
    boss: Enemy, samus: Samus, work: Budget, most_energy: int = UNLIMITED
) -> list[Outcome]:
    if not scenario_applies(boss, samus):
        return [Outcome(None, left) for left in ammo_only_kills(boss, samus, work)]
    choices = undominated_choices(approaches(boss.name, samus), samus, work, most_energy)
    work.spend(_STEPS_A_FIGHT)
    return [Outcome(choice, left) for left, choice in choices.items()]


def spent(before: Samus, after: Samus) -> Resources:
    """Return the cost from one state to another, with all energy counted as regular."""
    return before.resources.minus(after.resources).pooled
