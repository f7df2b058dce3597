"""Killing enemies at the cost of ammo alone."""

from collections.abc import Iterator

from boss_scenarios.model.combatants import Enemy
from boss_scenarios.rules.samus import Samus
from gamerules.requirements import predicate


def ammo_only_kills(enemy: Enemy, samus: Samus) -> Iterator[Samus]:
    """Yield the undominated states that killing one enemy can leave, the preferred first."""
    usable = (w for w, tree in samus.context.linked.weapons.items() if predicate(tree)(samus))
    if enemy.hp and any(weapon.ammo is None and enemy.damage_from(weapon) for weapon in usable):
        yield samus
