"""Reading one entity's type and detail, in every spelling that real maps use."""

import difflib
import functools
import re
from typing import Any

from dungeon.model.choices import Logic
from dungeon.model.entities import DETAILS, EntityType
from gamerules import GameRulesError
from gamerules.plumbing.documents import Faults, as_int, as_text
from gamerules.plumbing.names import Names
from gamerules.plumbing.text import show

_TYPES = {
    **{str(kind): kind for kind in EntityType},
    "light_bulb_off": EntityType.LIGHT_BULB,
    "light_bulb_on": EntityType.LIGHT_BULB,
    "the_one_ring": EntityType.ONE_RING,
    "zombie": EntityType.ZOMBIE_TOAST,
}
_NAMES = Names("entity type", _TYPES)
_LONGEST_FIRST = sorted(_TYPES, key=len, reverse=True)
_LONGEST_NAME = 100
# `zombie_spawner` is this like `zombie_toast_spawner`, and `switch_on` is less like `switch_door`.
_ALIKE = 0.81


def read_type(written: object, notes: Faults, *place: str | int) -> EntityType:
    """Return a type by its name, its alias, or its name and a variant, as in `key_gold`."""
    name = as_text(written)
    kind, rival = _find(name[:_LONGEST_NAME])
    if kind is EntityType.OLDER_PLAYER:
        raise GameRulesError(f"{show(name)} exists only inside a running game")
    if rival:
        notes.add(f"{show(name)} is read as a {kind}; did you mean {show(rival)}?", *place)
    return kind


@functools.lru_cache(maxsize=256)
def _find(name: str) -> tuple[EntityType, str | None]:
    """Return the type, and any other that the name may be a slip for, as `switch_dor` is."""
    if kind := _NAMES.get(name):
        return kind, None
    plain = re.sub(r"[\s-]+", "_", name.casefold())
    prefix = next((known for known in _LONGEST_FIRST if plain.startswith(f"{known}_")), name)
    kind = _NAMES.find(prefix)
    rivals = [known for known, other in _TYPES.items() if other is not kind and prefix in known]
    return kind, next(iter(difflib.get_close_matches(plain, rivals, n=1, cutoff=_ALIKE)), None)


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
