"""Choosing among the scenarios and variants of one boss."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

import attrs

from boss_scenarios.model.combatants import Enemy
from boss_scenarios.rules.fights import search
from boss_scenarios.rules.fights.fronts import Front, fronts
from boss_scenarios.rules.fights.guns import ENERGY, FRAMES, UNLIMITED, Armoury, Picks
from boss_scenarios.rules.fights.pace import Pace, Work
from boss_scenarios.rules.fights.variants import Variant
from boss_scenarios.rules.samus import Samus


class Choice(NamedTuple):
    """A plan in a variant of a scenario, with what the fight itself costs."""

    front: Front
    variant: Variant
    pace: Pace
    picks: Picks
    cost: list[int]

    @property
    def frames(self) -> Fraction:
        """How long the fight takes."""
        return self.pace.stretch * self.cost[FRAMES]

    @property
    def rank(self) -> tuple[int, int, int, int, Fraction]:
        """Total energy, Power Bombs, Supers, Missiles and frames. Less is better."""
        return (*self.variant.total(self.cost), self.frames)

    def left(self, samus: Samus) -> Samus | None:
        """Return Samus afterwards, or None if she cannot afford it."""
        return self.variant.left(samus, self.cost)


def ways(among: Iterable[Front], samus: Samus) -> list[tuple[Front, Armoury, Variant, Pace]]:
    """Return each variant in which Samus can attack, with its guns."""
    return [
        (front, armoury, variant, variant.pace)
        for front in among
        for armoury, variants in front.setups(samus)
        for variant in variants
        if variant.pace
    ]


def is_winnable(among: Iterable[Front], samus: Samus, work: Work) -> bool:
    """Return whether any plan is affordable."""
    for front in among:
        for armoury, variants in front.setups(samus):
            for variant in variants:
                if variant.pace and search.find(armoury, variant.pace, variant.budget(samus), work):
                    return True
    return False


def best_choice(
    among: Iterable[Front], samus: Samus, work: Work, most_energy: int | None = None
) -> Choice | None:
    """Return the first affordable plan by rank, of those that cost at most `most_energy`."""
    best = None
    # Later variants avoid more, and finding their low costs first rules the others out quickly.
    for front, armoury, variant, pace in reversed(ways(among, samus)):
        budget = variant.budget(samus)
        if most_energy is not None:
            budget[ENERGY] = min(budget[ENERGY], most_energy - sum(variant.paid[:2]))
        if budget[ENERGY] >= 0 and (picks := search.cheapest(armoury, pace, budget, work)):
            choice = Choice(front, variant, pace, picks, pace.cost(picks))
            if best is None or choice.rank <= best.rank:
                best, most_energy = choice, variant.total(choice.cost)[ENERGY]
    return best


def single_weapon_choices(among: Iterable[Front], samus: Samus, work: Work) -> list[Choice]:
    """Return the best variant of each scenario and weapon, affordable or not, best first."""
    best: dict[tuple[str, str], tuple[tuple[object, ...], Choice]] = {}
    for front, armoury, variant, pace in ways(among, samus):
        work.spend(4 * len(armoury.guns) * (1 + len(variant.avoided)))
        for gun in armoury.guns:
            picks = [(gun, -(-armoury.hp // gun.damage))]
            choice = Choice(front, variant, pace, picks, pace.cost(picks))
            names = front.linked.scenario.name, gun.weapon.name
            rank = (choice.left(samus) is None, *choice.rank, *names)
            if names not in best or rank < best[names][0]:
                best[names] = rank, choice
    return [choice for _, choice in sorted(best.values())]


def undominated_choices(
    among: Iterable[Front], samus: Samus, work: Work, most_energy: int = UNLIMITED
) -> list[Choice]:
    """Return the affordable plans, up to `most_energy`, that no other beats in every resource."""
    # Plans are compared only if they draw alike on the reserves before the fight.
    groups: dict[int, list[tuple[tuple[int, ...], float, int, Choice]]] = {}
    every = ways(among, samus)
    # A plan that needs no ammo beats each plan that costs more energy.
    ceiling = most_energy
    for _, armoury, variant, pace in every:
        no_ammo = [ceiling, 0, 0, 0, UNLIMITED, UNLIMITED]
        if not any(variant.paid) and (picks := search.cheapest(armoury, pace, no_ammo, work)):
            ceiling = pace.cost(picks)[ENERGY]
    for front, armoury, variant, pace in every:
        group, stretch = groups.setdefault(variant.paid[1], []), float(pace.stretch)
        budget = variant.budget(samus)
        if min(variant.paid) >= 0:
            budget[ENERGY] = min(budget[ENERGY], ceiling)
        for picks, cost in search.plans(armoury, pace, budget, work):
            choice = Choice(front, variant, pace, picks, cost)
            group.append((variant.total(cost), stretch * cost[FRAMES], len(group), choice))
    return [choice for group in groups.values() for choice in _undominated(sorted(group), work)]


def _undominated(
    ranked: list[tuple[tuple[int, ...], float, int, Choice]], work: Work
) -> Iterator[Choice]:
    rows, columns = (
        {count: at for at, count in enumerate(sorted({entry[0][slot] for entry in ranked}))}
        for slot in (1, 2)
    )
    work.spend(len(rows) * len(columns) // 16)
    # The fewest Missiles of any plan so far that uses no more Power Bombs and no more Supers.
    fewest = [[float("inf")] * len(columns) for _ in rows]
    for (_, power_bombs, supers, missiles), _, _, choice in ranked:
        top, first = rows[power_bombs], columns[supers]
        if fewest[top][first] <= missiles:
            continue
        yield choice
        for row in fewest[top:]:
            column = first
            while column < len(row) and row[column] > missiles:
                row[column] = missiles
                column += 1
            if column == first:
                break


def scenario_applies(boss: Enemy, samus: Samus) -> bool:
    """Return whether Samus meets the `requires` of any scenario of an enemy."""
    context = samus.context
    return boss.name in context.linked.scenarios and any(
        front.setups(samus) for front in fronts(context.linked, boss.name, context.settings)
    )


def states_after(
    boss: Enemy, samus: Samus, *, allowed: frozenset[str] | None, ammo_drops: bool, work: Work
) -> Iterator[Samus]:
    """Yield the undominated states that an affordable plan can leave.

    The best plan's comes first, and the others are sought only if they are asked for. `allowed`
    names the weapons that may be used. `ammo_drops` turns that setting on for this fight.
    """
    settings = samus.context.settings
    if ammo_drops:
        settings = attrs.evolve(settings, ammo_drops=True)
    among = fronts(samus.context.linked, boss.name, settings, allowed)
    if (best := best_choice(among, samus, work)) and (first := best.left(samus)):
        yield first
        for choice in undominated_choices(among, samus, work):
            if (left := choice.left(samus)) and left != first:
                yield left
