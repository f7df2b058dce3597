"""Which weapons Samus can bring to a kill that no scenario covers."""

import functools
from collections.abc import Iterable, Iterator
from fractions import Fraction

from boss_scenarios.model.combatants import Enemy, Weapon
from boss_scenarios.requirements.leaves import deciding_names
from boss_scenarios.requirements.samus import Context, Linked, Samus, dominates
from gamerules.plumbing.budget import Budget
from gamerules.requirements import outcomes, predicate


@functools.lru_cache(maxsize=1024)
def damage_table(linked: Linked, enemy: Enemy) -> dict[Weapon, Fraction]:
    """Return the weapons that can kill an enemy, each with the damage of one attack."""
    damages = {weapon: enemy.damage_from(weapon) for weapon in linked.weapons}
    return {weapon: damage for weapon, damage in damages.items() if damage and enemy.hp}


@functools.lru_cache(maxsize=8)
def weapons_at_hand(context: Context) -> frozenset[Weapon] | None:
    """Return the weapons that she can use in any state, or None if that depends on her state."""
    if not _names_decide(context.linked):
        return None
    samus = Samus(context.capacity, context)
    return frozenset(each for each, use in context.linked.weapons.items() if predicate(use)(samus))


@functools.lru_cache(maxsize=16)
def _names_decide(linked: Linked) -> bool:
    return all(use.free and deciding_names(use) is not None for use in linked.weapons.values())


def armed(
    samus: Samus, weapons: Iterable[Weapon], work: Budget
) -> Iterator[tuple[Samus, list[Weapon]]]:
    """Yield each way to pay for the use of some weapons, with the weapons that she then has."""
    free, purchases = [], [(samus, list[Weapon]())]
    for weapon in weapons:
        work.spend(len(purchases))
        tree = samus.context.linked.weapons[weapon]
        if not tree.free:
            work.spend(20 * len(purchases))
            purchases += [
                (after, [*bought, weapon])
                for before, bought in purchases
                for after in outcomes(tree, before, dominates=dominates)
            ]
        elif predicate(tree)(samus):
            free.append(weapon)
    for ready, bought in purchases:
        yield ready, free + bought
