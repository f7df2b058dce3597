"""Telling positions apart, for searches."""

import operator
from collections.abc import Hashable

import attrs

from dungeon.model.catalogue import EntityType
from dungeon.model.world import Creature, World

_ITEM = operator.attrgetter("type", "key", "logic", "durability")
_CREATURE = operator.attrgetter(*(f.name for f in attrs.fields(Creature) if f.name != "id"))


def position_key(world: World, creatures: bool) -> Hashable:
    return (
        world.status,
        world.cell,
        world.health,
        world.invincible_for,
        world.invisible_for,
        tuple(map(_ITEM, world.inventory)),
        world.scenery.key(),
        _pressed_together(world) if world.setup.layout.has_co_and else None,
        tuple(map(_CREATURE, (*world.creatures, *world.older_players))) if creatures else None,
    )


def _pressed_together(world: World) -> Hashable:
    """Return which switches came on in the same tick, since `co_and` asks only that of time."""
    groups: dict[int, set[int]] = {}
    for switch in world.scenery.of(EntityType.SWITCH):
        if switch.on:
            groups.setdefault(switch.on_since, set()).add(switch.id)
    return frozenset(map(frozenset, groups.values()))
