"""The definitions and their numbers as tables, so that only behaviour stands twice."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Any, NamedTuple

import attrs
import numpy as np

from dungeon.kernel.ground import ground_under
from dungeon.kernel.kinds import GAITS, KIND_COUNT, KINDS, MOST_LOOT, NONE, NUMBERS, SPAWN_PLACES
from dungeon.kernel.records import Int8, Table, blank
from dungeon.model import catalogue
from dungeon.model.catalogue import CREATURES, GEAR, ITEMS, MERCENARIES, SPECIALS, EntityType
from dungeon.model.definitions import Price, value_of
from dungeon.model.figures import Rules
from dungeon.rules.interacting import price_of
from gamerules.requirements import AllOf, AnyOf, Has, Spend


class Kind:
    """What its definition says of a type, under one set of rules."""

    is_obstacle: bool
    is_item: bool
    is_treasure: bool
    is_gear: bool
    is_mercenary: bool
    is_boss: bool
    stops_regrowth: bool
    regrows: bool
    gait: Int8
    ground: int

    health: float
    attack: float
    regrow_chance: float
    damage: float
    defence: float
    boss_multiplier: float
    durability: int
    wear: int

    loot: Annotated[Table[int], np.int8, MOST_LOOT]
    loot_chances: Annotated[Table[float], np.float64, MOST_LOOT]
    spawns_beside: Int8
    spawns_at: Int8
    most: int
    stand_in: Int8
    stand_in_chance: float


class Way:
    """One way to pay for building a type, or for interacting with it."""

    buys: Int8
    needs: Annotated[Table[int], np.int32, KIND_COUNT]
    spends: Annotated[Table[int], np.int32, KIND_COUNT]


class Figures(NamedTuple):
    """A row of each table for each set of rules."""

    rules: Any
    kinds: Any
    ways: Any


_FAMILIES: dict[str, dict[EntityType, Any]] = {
    "is_obstacle": catalogue.OBSTACLES,
    "is_item": ITEMS,
    "is_treasure": catalogue.TREASURES,
    "is_gear": GEAR,
    "is_mercenary": MERCENARIES,
}


def figures_of(rules: Rules) -> Figures:
    """Return tables of one row. They leave out all that extensions add."""
    prices = {k: i.recipe for k, i in ITEMS.items() if k in NUMBERS and i.recipe is not None} | {
        kind: price_of(kind, rules) for kind in (*MERCENARIES, EntityType.ZOMBIE_TOAST_SPAWNER)
    }
    payments = [(kind, way) for kind, price in prices.items() for way in _ways(price)]
    figures = Figures(blank(Rules, 1), blank(Kind, 1, KIND_COUNT), blank(Way, 1, len(payments)))
    figures.rules[0] = attrs.astuple(rules)
    for record, kind in zip(figures.kinds[0], KINDS, strict=True):
        _describe(record, kind, rules)
    for record, (kind, leaves) in zip(figures.ways[0], payments, strict=True):
        record.buys = NUMBERS[kind]
        spent = Counter[int]()
        for leaf in leaves:
            item = _number(leaf.name)
            record.needs[item] = max(record.needs[item], spent[item] + leaf.count)
            spent[item] += leaf.count * isinstance(leaf, Spend)
            record.spends[item] = spent[item]
    return figures


def _ways(price: Price) -> Iterator[tuple[Has | Spend, ...]]:
    """Yield each way to pay, in the order of preference."""
    if isinstance(price, Has | Spend):
        if price.name in NUMBERS:
            yield (price,)
    elif isinstance(price, AnyOf):
        for part in price.parts:
            yield from _ways(part)
    else:
        assert isinstance(price, AllOf)
        ways: list[tuple[Has | Spend, ...]] = [()]
        for part in price.parts:
            ways = [way + more for way in ways for more in _ways(part)]
        yield from ways


def _number(name: str | None) -> int:
    return NONE if name is None else NUMBERS[EntityType(name)]


def _describe(record: Kind, kind: EntityType, rules: Rules) -> None:
    for name, family in _FAMILIES.items():
        setattr(record, name, kind in family)
    special, record.ground = SPECIALS[kind], ground_under(kind)
    record.stops_regrowth = special.stops_regrowth
    if gear := GEAR.get(kind):
        for name in ("damage", "defence", "durability", "wear"):
            setattr(record, name, value_of(getattr(gear, name), rules))
        record.boss_multiplier = value_of(special.boss_multiplier, rules)
    if kind in CREATURES:
        _describe_creature(record, kind, rules)


def _describe_creature(record: Kind, kind: EntityType, rules: Rules) -> None:
    creature, special = CREATURES[kind], SPECIALS[kind]
    record.health = value_of(creature.health, rules)
    record.attack = value_of(creature.attack, rules)
    record.is_boss, record.gait = creature.boss, GAITS.index(creature.move)
    record.regrows = special.regrow_chance is not None
    record.regrow_chance = value_of(special.regrow_chance or 0, rules)
    for place in range(MOST_LOOT):
        record.loot[place] = NONE
    for place, (item, chance) in enumerate(creature.loot.items()):
        record.loot[place], record.loot_chances[place] = _number(item), value_of(chance, rules)
    if spawn := creature.spawn:
        record.spawns_beside, record.spawns_at = _number(spawn.beside), SPAWN_PLACES.index(spawn.at)
        record.most = NONE if spawn.most is None else value_of(spawn.most, rules)
        stand_in, chance = special.stand_in or (None, 0)
        record.stand_in, record.stand_in_chance = _number(stand_in), value_of(chance, rules)
