"""Paying for recipes and bribes, which are requirement trees over the inventory."""

import functools
from collections import Counter
from typing import TypeAlias

from dungeon.model.entities import EntityType
from dungeon.model.world import World
from gamerules.requirements import Counts, Requirement, describe, first_outcome, unmet

Price: TypeAlias = Requirement[Counts]
Holdings: TypeAlias = tuple[EntityType, ...]


def holdings(world: World) -> Holdings:
    """Return the types held, sorted so that equal holdings share what is cached for them."""
    return tuple(sorted([item.type for item in world.inventory]))


@functools.lru_cache(maxsize=1024)
def can_pay(price: Price, held: Holdings) -> bool:
    return first_outcome(price, Counts(held)) is not None


def lacking(price: Price, held: Holdings) -> str:
    """Return, in words, the part of the price that cannot be paid."""
    lack = unmet(price, Counts(held))
    return describe(price if lack is None else lack).replace("_", " ")


def pay(world: World, price: Price) -> Holdings:
    """Pay in the first way that works, with the earliest items, and return what was spent."""
    before = Counts(holdings(world))
    after = first_outcome(price, before)
    assert after is not None, "the caller has checked the price"
    owed = Counter(before) - Counter(after)
    spent = []
    for item in world.inventory:
        if owed[item.type]:
            owed[item.type] -= 1
            spent.append(item)
    world.discard(*spent)
    return tuple(item.type for item in spent)
