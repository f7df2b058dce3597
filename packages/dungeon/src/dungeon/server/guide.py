"""The legend, the recipes, the palette and the rules' fields, read from their definitions."""

from collections.abc import Collection
from typing import Any

import attrs

from dungeon.model.catalogue import (
    ADDED_BY,
    DEFINITIONS,
    DETAILS,
    ITEMS,
    OBSTACLES,
    RECIPES,
    TILES,
    EntityType,
    about,
    placeable,
)
from dungeon.model.entities import Entity, Item
from dungeon.model.figures import Rules
from dungeon.rules.prices import in_words

_FAMILIES: dict[str, Collection[EntityType]] = {
    "Obstacles": OBSTACLES,
    "Floor": TILES,
    "Items": ITEMS,
}


def describe(entity: Entity, rules: Rules) -> str:
    """Return what a thing is as it now stands, which may not be what its type starts as."""
    if entity.ally:
        return _about_allies(rules)
    if entity.placed:
        return f"You placed it, and cannot pick it up. {about(entity.type, rules)}"
    if entity.on and entity.type is EntityType.DOOR:
        return "It stays open."
    return about(entity.type, rules)


def legend(seen: Collection[Entity], held: Collection[Item], rules: Rules) -> list[dict[str, Any]]:
    kinds = {each.type for each in seen if not each.ally} | {item.type for item in held}
    entries = [_entry(kind, rules) for kind in DEFINITIONS if kind in kinds]
    ally = {"type": "ally", "name": "ally", "sprite": "ally", "about": _about_allies(rules)}
    return [*entries, ally] if any(each.ally for each in seen) else entries


def rule_fields() -> list[dict[str, Any]]:
    """Return each rule's name, default, group and meaning, and whether it is a whole number."""
    return [
        {"name": field.name, "default": field.default, "whole": field.type is int, **field.metadata}
        for field in attrs.fields(Rules)
    ]


def recipes(rules: Rules) -> list[dict[str, Any]]:
    return [
        {**_entry(kind, rules), "about": f"It takes {in_words(price)}. {about(kind, rules)}"}
        for kind, price in RECIPES.items()
    ]


def palette(rules: Rules) -> list[dict[str, Any]]:
    """Return what can be painted. Things in different layers can share a cell."""
    entries = [
        {
            **_entry(kind, rules),
            "detail": DETAILS.get(kind),
            "family": ADDED_BY.get(kind) or _family(kind),
            "layer": "floor" if kind in TILES else "standing",
        }
        for kind in placeable()
    ]
    order = [*_FAMILIES, _family(EntityType.PLAYER), *ADDED_BY.values()]
    return sorted(entries, key=lambda entry: order.index(entry["family"]))


def _about_allies(rules: Rules) -> str:
    return f"It follows you, and fights for you within {rules.battle_radius} cells."


def _family(kind: EntityType) -> str:
    return next(
        (name for name, kinds in _FAMILIES.items() if kind in kinds), "Player and creatures"
    )


def _entry(kind: EntityType, rules: Rules) -> dict[str, Any]:
    return {
        "type": str(kind),
        "name": kind.words,
        "sprite": Entity(0, kind, (0, 0)).shown_type,
        "about": about(kind, rules),
    }
