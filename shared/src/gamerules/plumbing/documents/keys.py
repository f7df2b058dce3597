"""The keys of a JSON object: their spellings, those that are missing or unknown, and `version`."""

import functools
import itertools
from collections.abc import Callable, Collection, Mapping
from typing import Any

from gamerules.errors import GameRulesError
from gamerules.plumbing.documents.faults import MAX_FAULTS, Faults, located
from gamerules.plumbing.documents.values import as_object, check_version
from gamerules.plumbing.names import fold, suggestion
from gamerules.plumbing.text import show


def match_keys(
    value: object,
    keys: Collection[str],
    faults: Faults,
    *,
    required: Collection[str] = (),
    ignore_unknown: bool = False,
) -> dict[str, Any]:
    """Return an object's entries under the spellings in `keys`, noting keys that fit none.

    Letter case, spaces, hyphens and underscores do not count: `damageWindows` is `damage_windows`.
    Each of the `required` keys that the object lacks is a fault.
    """
    matched: dict[str, Any] = {}
    for written, item in as_object(value).items():
        key = written if written in keys else _folded(tuple(keys)).get(fold(written))
        if key in matched:
            faults.add(f"the key {show(key)} is given twice", written)
        elif key is not None:
            matched[key] = item
        elif not ignore_unknown:
            faults.add(f"unknown key {show(written)}{suggestion(written, keys)}")
    for key in required:
        if key not in matched:
            faults.add(f"the key {show(key)} is missing")
    return matched


def read_keys(
    value: object,
    readers: Mapping[str, Callable[[Any], Any]],
    *,
    required: Collection[str] = (),
    ignore_unknown: bool = False,
) -> dict[str, Any]:
    """Return what each key's reader makes of its entry, or raise every fault at its place."""
    faults, found = Faults(), {}
    entries = match_keys(value, readers, faults, required=required, ignore_unknown=ignore_unknown)
    for key in filter(entries.__contains__, readers):
        try:
            found[key] = readers[key](entries[key])
        except GameRulesError as error:
            faults.note(error, _as_written(key, value))
    faults.raise_any()
    return found


def note_unknown(
    value: object, known: Collection[str], notes: Faults, *place: str | int, noun: str = "key"
) -> None:
    """Warn of each key that is ignored in someone else's format, with the nearest known one."""
    unknown = (
        key
        for key in as_object(value)
        if key not in known and fold(key) not in _folded(tuple(known))
    )
    for key in itertools.islice(unknown, max(0, MAX_FAULTS - len(notes.found))):
        hint = suggestion(key, known, or_list=False)
        notes.add(f"the {noun} {show(key)} is ignored{hint}", *place, key)


def split_version(value: object, newest: int) -> tuple[int, dict[str, Any]]:
    """Return the version of a document in one of our formats, and its other keys.

    A document that states no version is of the first. A newer one than `newest` is refused.
    """
    readers = {"version": lambda item: check_version(item, newest)}
    with located():
        version = read_keys(value, readers, ignore_unknown=True).get("version", 1)
    return version, {key: item for key, item in as_object(value).items() if fold(key) != "version"}


def _as_written(key: str, table: Any) -> str:
    """Return the spelling under which an object holds a key."""
    return key if key in table else next(name for name in table if fold(name) == fold(key))


@functools.lru_cache(maxsize=256)
def _folded(keys: tuple[str, ...]) -> dict[str, str]:
    return {fold(key): key for key in keys}
