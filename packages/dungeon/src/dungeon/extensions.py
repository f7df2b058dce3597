"""Adding types of entity, goals and mechanisms from another package.

An extension calls `register` when it is imported. If its package names that module under the entry
point group `gamerules.dungeon`, it is imported along with `dungeon`, so the commands know it too.
"""

import re
import warnings
from collections.abc import Iterator
from importlib.metadata import entry_points
from xml.etree import ElementTree

from dungeon.errors import ExtensionError
from dungeon.files.placements import built_in_reading
from dungeon.model import catalogue
from dungeon.model.builtin import BUILT_IN
from dungeon.model.catalogue import CREATURES, ITEMS, EntityType
from dungeon.model.choices import Mechanism
from dungeon.model.definitions import (
    Addition,
    CreatureDefinition,
    Definition,
    GearDefinition,
    GoalDefinition,
    ItemDefinition,
    Look,
    MechanismDefinition,
    ObstacleDefinition,
    Price,
    Recipe,
    Spawn,
    Special,
    TileDefinition,
    special,
)
from dungeon.model.entities import ALLY, FLOOR
from dungeon.model.goals import GROUPS, OBJECTIVES, goal_name, walk
from dungeon.model.hooks import Actor, Doorway, Scene, Someone, Turn, Visitor
from dungeon.rules.acting import blaming, new_type
from gamerules.plumbing.names import fold, suggestion
from gamerules.plumbing.text import show
from gamerules.requirements import AllOf, AnyOf, Has, Spend

__all__ = [
    "Actor",
    "CreatureDefinition",
    "Definition",
    "Doorway",
    "ExtensionError",
    "GearDefinition",
    "GoalDefinition",
    "ItemDefinition",
    "Look",
    "MechanismDefinition",
    "ObstacleDefinition",
    "Price",
    "Recipe",
    "Scene",
    "Someone",
    "Spawn",
    "TileDefinition",
    "Turn",
    "Visitor",
    "register",
    "registered",
    "unregister",
]

_GROUP = "gamerules.dungeon"
_NAME = re.compile(r"[a-z][a-z0-9_]{1,39}")
_KINDS = (TileDefinition, ObstacleDefinition, ItemDefinition, CreatureDefinition)
# Names that legends, pictures, skins and observations use for something else.
_RESERVED = {
    *("floor", "none", "ally", "item_box", "enemies", "boulders"),
    *("placed_bomb", "unseen", "health", "tick", "invincible_for", "invisible_for"),
}
_BUILT_IN_NAMES = {
    "goal": (*OBJECTIVES, *GROUPS, "boulder", "none"),
    "mechanism": tuple(Mechanism),
}
_TAKEN_SYMBOLS = {
    # A text map's own punctuation.
    *";:",
    FLOOR,
    ALLY,
    *(each.symbol for each in BUILT_IN),
    *(on[1] for each in BUILT_IN if (on := special(each).on)),
}

_extensions: dict[str, tuple[Addition, ...]] = {}


def register(extension: str, *definitions: Addition) -> None:
    """Add an extension's definitions, all or none, in place of any that it added before.

    `extension` is the name to install it by, which a save that needs it tells the user.
    Games that are already in play should not be used afterwards.
    """
    if not isinstance(extension, str) or not extension.strip():
        raise ExtensionError(f"expected the name of the extension first, not {show(extension)}")
    _adopt({**_extensions, extension: definitions})


def unregister(extension: str) -> None:
    """Take an extension's definitions away again, as a test may want to."""
    _adopt({name: each for name, each in _extensions.items() if name != extension})


def registered() -> dict[str, tuple[Addition, ...]]:
    """Return what each extension has added, by the extension's name."""
    return dict(_extensions)


def load_installed() -> None:
    """Import the installed extensions. One that fails is a warning, so other maps still play."""
    for entry in sorted(entry_points(group=_GROUP), key=lambda entry: entry.name):
        try:
            entry.load()
        except Exception as error:
            warnings.warn(f"the extension {entry.name} is left out: {error}", stacklevel=2)


def _adopt(extensions: dict[str, tuple[Addition, ...]]) -> None:
    owners = {(n, fold(name)): "the game" for n, names in _BUILT_IN_NAMES.items() for name in names}
    for extension, each in _entries(extensions):
        with blaming(extension):
            _check_alone(each)
            if not isinstance(each, Recipe):
                key = _noun(each), fold(each.name)
                if other := owners.get(key):
                    raise ExtensionError(f"{other} has already added {show(each.name)}")
                owners[key] = extension
    try:
        catalogue.redefine(extensions)
        for extension, each in _entries(extensions):
            with blaming(f"{extension}: {each.item if isinstance(each, Recipe) else each.name}"):
                _check_references(each)
    except Exception:
        catalogue.redefine(_extensions)
        raise
    _extensions.clear()
    _extensions.update(extensions)


def _entries(extensions: catalogue.Extensions) -> Iterator[tuple[str, Addition]]:
    return ((name, each) for name, added in extensions.items() for each in added)


def _noun(each: Addition) -> str:
    if isinstance(each, Definition):
        return "type"
    return "goal" if isinstance(each, GoalDefinition) else "mechanism"


def _check_alone(each: Addition) -> None:
    is_type = isinstance(each, _KINDS) and special(each) == Special()
    if not is_type and not isinstance(each, Recipe | GoalDefinition | MechanismDefinition):
        raise ExtensionError(
            "expected a tile, obstacle, item, gear, creature, recipe, goal or mechanism, "
            f"not {show(each)}"
        )
    name = each.item if isinstance(each, Recipe) else each.name
    if not isinstance(name, str) or not _NAME.fullmatch(name):
        raise ExtensionError(f'expected a name like "spike_trap", not {show(name)}')
    if not isinstance(each, Definition):
        return
    if kind := built_in_reading(name):
        # Without the extension such a map would load, and silently be another game.
        raise ExtensionError(f"maps already read {show(name)} as a {kind}: choose another name")
    if name in _RESERVED:
        raise ExtensionError(f"the name {show(name)} is reserved: choose another")
    symbol = each.symbol
    if not (isinstance(symbol, str) and len(symbol) == 1 and symbol.strip().isprintable()):
        raise ExtensionError(f"{name}: a symbol is one visible character, not {show(symbol)}")
    if symbol.isspace() or symbol in _TAKEN_SYMBOLS:
        raise ExtensionError(f"{name}: the symbol {show(symbol)} is in use: choose another")
    try:
        ElementTree.fromstring(f"<g>{each.look.sprite}</g>")
    except ElementTree.ParseError as error:
        raise ExtensionError(f"{name}: the sprite is not well-formed SVG: {error}") from None


def _check_references(each: Addition) -> None:
    match each:
        case Recipe(item=item, price=price) | ItemDefinition(name=item, recipe=price):
            new_type(item)
            if price is not None:
                _check_price(price)
                if not _always_spends(price):
                    raise ExtensionError("every way to pay a recipe must spend something")
        case ObstacleDefinition(cleared_by=price) if price is not None:
            _check_price(price)
        case MechanismDefinition(goal=goal) if goal is not None and goal_name(goal) in GROUPS:
            raise ExtensionError(f"expected the name of a goal, not {show(goal)}")
        case CreatureDefinition(loot=loot, spawn=spawn):
            for item in loot:
                new_type(item)
            if spawn and spawn.beside:
                source = EntityType(spawn.beside)
                if source in (*CREATURES, "wall", "player", "older_player"):
                    raise ExtensionError(f"a creature cannot spawn beside each {source}")


def _check_price(price: Price) -> None:
    """Allow only what the solver can reason about: holding more never makes a price fail."""
    for part in walk(price):
        if not isinstance(part, AllOf | AnyOf | Has | Spend):
            raise ExtensionError(f"a price is made of Has and Spend, with & and |: {show(part)}")
        if isinstance(part, Has | Spend) and part.name not in ITEMS:
            hint = suggestion(part.name, ITEMS)
            raise ExtensionError(f"a price names {show(part.name)}, which is no item{hint}")


def _always_spends(price: Price) -> bool:
    if isinstance(price, AllOf | AnyOf):
        return (any if isinstance(price, AllOf) else all)(map(_always_spends, price.parts))
    return isinstance(price, Spend) and price.count > 0
