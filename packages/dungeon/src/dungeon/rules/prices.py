"""Paying for recipes and bribes, which are requirement trees over the inventory."""

import functools
from collections import Counter
from typing import TypeAlias

from dungeon.model.catalogue import EntityType
from dungeon.model.definitions import Price
from dungeon.model.goals import walk
from dungeon.model.world import World
from gamerules.requirements import (
    Counts,
    Has,
    Leaf,
    Spend,
    describe,
    first_outcome,
    unmet,
)

Holdings: TypeAlias = tuple[EntityType, ...]

_ARTICLES = {"one ring": "the ", "anduril": ""}


def holdings(world: World) -> Holdings:
    """Return the types held, sorted so that equal holdings share what is cached for them."""
    return tuple(sorted([item.type for item in world.inventory]))


@functools.lru_cache(maxsize=1024)
def can_pay(price: Price, held: Holdings) -> bool:
    return first_outcome(price, Counts(held)) is not None


def lacking(price: Price, held: Holdings) -> str:
    """Return, in words, the part of the price that cannot be paid."""
    lack = unmet(price, Counts(held))
    return in_words(price if lack is None else lack)


def in_words(price: Price) -> str:
    """Return a price as a person would say it: `1 wood and 3 arrows`."""
    return describe(price, _amount)


def ingredients(price: Price) -> set[EntityType]:
    """Return every type that a price mentions."""
    return {EntityType(part.name) for part in walk(price) if isinstance(part, Has | Spend)}


def plural(kind: EntityType) -> str:
    """Return the words for several of a type: `arrows`, but `wood`."""
    uncounted = kind.words.endswith(("wood", "treasure", "armour", "s"))
    return kind.words if uncounted else f"{kind.words}s"


def _amount(leaf: Leaf[Counts]) -> str:
    assert isinstance(leaf, Has | Spend), "a price is checked when it is registered"
    kind = EntityType(leaf.name)
    words, several = kind.words, plural(kind)
    if leaf.count != 1 or several == words:
        return f"{leaf.count} {several}"
    return f"{_ARTICLES.get(words, 'an ' if words[0] in 'aeiou' else 'a ')}{words}"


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
