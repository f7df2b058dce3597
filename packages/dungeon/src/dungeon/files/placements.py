"""One entity's type and detail: read in every spelling that real maps use, and written in one."""

import difflib
import json
import re
from collections.abc import Iterable
from typing import Any

from dungeon.files.advice import Warnings
from dungeon.model.catalogue import DETAILS, SPECIALS, EntityType, until_redefined
from dungeon.model.choices import Logic
from dungeon.model.maps import Placement
from gamerules import GameRulesError
from gamerules.plumbing.documents import Faults, as_int, as_text
from gamerules.plumbing.names import Names
from gamerules.plumbing.text import show

_TYPES = {name: kind for kind in EntityType for name in (str(kind), *SPECIALS[kind].aliases)}
_NAMES = Names("entity type", _TYPES)
_LONGEST_FIRST = sorted(_TYPES, key=len, reverse=True)
_LONGEST_NAME = 100
# `zombie_spawner` is this like `zombie_toast_spawner`, and `switch_on` is less like `switch_door`.
_ALIKE = 0.81


def read_type(written: object, notes: Warnings, *place: str | int) -> EntityType:
    """Return a type by its name, its alias, or its name and a variant, as in `key_gold`."""
    name = as_text(written)
    kind, is_variant, rival = _find(name[:_LONGEST_NAME])
    if kind is EntityType.OLDER_PLAYER:
        raise GameRulesError(f"{show(name)} exists only inside a running game")
    if rival:
        notes.add(f"{show(name)} is read as a {kind}; did you mean {show(rival)}?", *place)
    elif is_variant:
        notes.ignore(f"the variant {show(name)}")
    return kind


def built_in_reading(name: str) -> EntityType | None:
    """Return the built-in type that a map would mean by a name, if any."""
    return _NAMES.get(_known_prefix(name))


def _known_prefix(name: str) -> str:
    if _NAMES.get(name):
        return name
    return next((known for known in _LONGEST_FIRST if _plain(name).startswith(f"{known}_")), name)


def _plain(name: str) -> str:
    return re.sub(r"[\s-]+", "_", name.casefold())


@until_redefined
def _find(name: str) -> tuple[EntityType, bool, str | None]:
    """Return the type, whether the name is a variant, and any type that it may be a slip for."""
    prefix = _known_prefix(name)
    kind = _NAMES.get(prefix) or EntityType(name)
    if prefix == name:
        return kind, False, None
    rivals = [known for known, other in _TYPES.items() if other is not kind and prefix in known]
    return kind, True, next(iter(difflib.get_close_matches(_plain(name), rivals, 1, _ALIKE)), None)


def read_detail(kind: EntityType, value: object, notes: Faults, *place: str | int) -> Any:
    """Return the one detail that the type has. `notes` takes the warnings."""
    if value is None:
        return None
    match DETAILS[kind]:
        case "colour":
            return as_text(value)
        case "logic":
            return Logic(as_text(value))
        case "movement_factor" if as_int(value) == 0:
            notes.add("a movement factor of 0 is taken as 1", *place)
            return 1
        case _:
            return as_int(value)


def meaning_of(stack: Iterable[Placement]) -> str:
    """Return the entities of one cell as a legend gives them."""
    return ", ".join(map(_describe, stack))


def _describe(placement: Placement) -> str:
    name = DETAILS.get(placement.type)
    if name is None or (detail := getattr(placement, name)) is None:
        return str(placement.type)
    plain = re.fullmatch(r"[\w#-]+", str(detail))
    return f"{placement.type} {name}={detail if plain else json.dumps(detail)}"
