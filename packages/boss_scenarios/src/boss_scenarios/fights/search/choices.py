"""Choosing a plan among all the approaches to one boss."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from boss_scenarios.fights.search import plans
from boss_scenarios.fights.search.approaches import Approach, approaches
from boss_scenarios.fights.search.knapsack import UNLIMITED
from boss_scenarios.fights.shots import Attacks, window_frames
from boss_scenarios.model.combatants import Enemy
from boss_scenarios.model.resources import Resources
from boss_scenarios.requirements.ranking import undominated
from boss_scenarios.requirements.samus import Samus
from gamerules.plumbing.budget import Budget

_STEPS_AN_OPTION = 4


class Choice(NamedTuple):
    """An approach, the attacks made in it, and what the fight itself costs."""

    approach: Approach
    attacks: Attacks
    cost: Resources

    @property
    def frames(self) -> Fraction:
        """How long the fight takes."""
        return self.approach.variant.rates.stretch * window_frames(self.attacks)

    @property
    def total(self) -> Resources:
        """The cost with what was paid up front."""
        return self.cost.plus(self.approach.variant.paid)

    @property
    def rank(self) -> tuple[int, int, int, int, Fraction]:
        """Total energy, Power Bombs, Supers, Missiles and frames. Less is better."""
        return (*self.total.rank, self.frames)

    def left(self, samus: Samus) -> Samus | None:
        """Return Samus after paying up front and then for the fight, or None if she cannot."""
        left = samus.resources.minus(self.approach.variant.paid).after(self.cost)
        return left and samus.having(left)


def best_choice(among: Sequence[Approach], has: Resources, work: Budget) -> Choice | None:
    """Return the first affordable plan by rank."""
    best = None
    # Later variants avoid more, and finding their low costs first rules the others out quickly.
    for approach in reversed(among):
        _, variant, weapons = approach
        most = best.total.total_energy - variant.paid.total_energy if best else UNLIMITED
        budget = _capped(variant.budget(has), most)
        if most >= 0 and (attacks := plans.cheapest(weapons, variant.rates, budget, work)):
            choice = Choice(approach, attacks, variant.rates.cost(attacks))
            if best is None or choice.rank <= best.rank:
                best = choice
    return best


def single_weapon_choices(among: Sequence[Approach], samus: Samus, work: Budget) -> list[Choice]:
    """Return the best variant of each scenario and weapon, affordable or not, best first."""
    best: dict[tuple[str, str], tuple[tuple[object, ...], Choice]] = {}
    for approach in among:
        encounter, variant, weapons = approach
        work.spend(_STEPS_AN_OPTION * len(weapons.shots) * (1 + len(variant.avoided)))
        for shot in weapons.shots:
            attacks = [(shot, shot.attacks_to_deal(weapons.hp))]
            choice = Choice(approach, attacks, variant.rates.cost(attacks))
            names = encounter.linked.scenario.name, shot.weapon.name
            rank = (choice.left(samus) is None, *choice.rank, *names)
            if names not in best or rank < best[names][0]:
                best[names] = rank, choice
    return [choice for _, choice in sorted(best.values())]


def undominated_choices(
    among: Sequence[Approach], samus: Samus, work: Budget, most_energy: int = UNLIMITED
) -> dict[Samus, Choice]:
    """Return the quickest plan to each state that no other beats, for up to `most_energy`."""
    # A plan that needs no ammo beats each plan that costs more energy.
    for _, variant, weapons in among:
        if not any(variant.paid) and (
            attacks := plans.cheapest(weapons, variant.rates, Resources(most_energy), work)
        ):
            most_energy = variant.rates.cost(attacks).energy
    found: dict[Samus, Choice] = {}
    for approach in among:
        _, variant, weapons = approach
        most = most_energy if min(variant.paid) >= 0 else UNLIMITED
        budget = _capped(variant.budget(samus.resources), most)
        for attacks, cost in plans.every(weapons, variant.rates, budget, work):
            choice = Choice(approach, attacks, cost)
            left = choice.left(samus)
            if left and (left not in found or choice.frames < found[left].frames):
                found[left] = choice
    return {left: found[left] for left in undominated(list(found), work)}


def states_after(
    boss: Enemy, samus: Samus, *, allowed: frozenset[str] | None, ammo_drops: bool, work: Budget
) -> Iterator[Samus]:
    """Yield the undominated states that an affordable plan can leave.

    The best plan's comes first, and the others are sought only if they are asked for. `allowed`
    names the weapons that may be used. `ammo_drops` turns that setting on for this fight.
    """
    among = approaches(boss.name, samus, allowed, ammo_drops=ammo_drops)
    if (best := best_choice(among, samus.resources, work)) and (first := best.left(samus)):
        yield first
        yield from (left for left in undominated_choices(among, samus, work) if left != first)


def _capped(budget: Resources, energy: int) -> Resources:
    return budget if budget.energy <= energy else budget._replace(energy=energy)
