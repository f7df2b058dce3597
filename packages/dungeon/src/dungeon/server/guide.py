"""The legend, the recipes and the editor's palette, read from the entity definitions."""

from collections.abc import Collection
from typing import Any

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
from dungeon.model.entities import Entity
from dungeon.model.figures import Rules
from dungeon.rules.prices import in_words

_FAMILIES: dict[str, Collection[EntityType]] = {
    "Obstacles": OBSTACLES,
    "Floor": TILES,
    "Items": ITEMS,
}


def legend(kinds: Collection[EntityType], rules: Rules) -> list[dict[str, Any]]:
    return [_entry(kind, rules) for kind in DEFINITIONS if kind in kinds]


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
