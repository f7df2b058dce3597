"""What this package's files have in common."""

import os
from collections.abc import Callable
from typing import Any, TypeVar

import cattrs

from gamerules import GameRulesError, LimitError
from gamerules.plumbing.atomic import write_file
from gamerules.plumbing.documents import (
    MAX_BYTES,
    Faults,
    FilePath,
    as_int,
    as_list,
    dumps,
    make_converter,
)
from gamerules.plumbing.text import printable
from minicon_sim.limits import MAX_TARGETS
from minicon_sim.model.fields import Length
from minicon_sim.model.minicons import Minicon, Perk, check_perk_count
from minicon_sim.model.roster import Roster

T = TypeVar("T")


def each(items: object, read: Callable[[Any], T]) -> tuple[T, ...]:
    """Read every entry of a list, noting each fault at its index."""
    faults, found = Faults(), []
    for index, item in enumerate(as_list(items)):
        # Only a fault pays for its context: a log may have millions of entries.
        try:
            found.append(read(item))
        except GameRulesError:
            with faults.at(index):
                raise
    faults.raise_any()
    return tuple(found)


def limited(items: object, limit: int, read: Callable[[Any], T]) -> tuple[T, ...]:
    """Read a list that must not be empty. One past its limit is refused before it is read."""
    Length(limit).check("the list", len(as_list(items)))
    return each(items, read)


def converter_with(minicon_limit: int, roster: Roster | None = None) -> cattrs.Converter:
    """Return a converter for our formats. With a roster, a name may stand for a minicon."""
    converter = make_converter()

    def minicon(value: object) -> Minicon:
        if roster is not None and isinstance(value, str):
            return roster[value]
        return converter.structure(value, Minicon)

    def perks(items: object, _: object) -> tuple[Perk, ...]:
        check_perk_count(len(as_list(items)))
        return each(items, lambda value: converter.structure(value, Perk))

    hooks: dict[object, Callable[[Any, Any], object]] = {
        tuple[int, ...]: lambda items, _: limited(items, MAX_TARGETS, as_int),
        tuple[Perk, ...]: perks,
        tuple[Minicon, ...]: lambda items, _: limited(items, minicon_limit, minicon),
    }
    converter.register_structure_hook_factory(hooks.__contains__, lambda kind: hooks[kind])
    return converter


def write_json(path: FilePath, data: object, *, indent: int | None = None) -> None:
    """Write a file whole or not at all, unless it would be too large to read again."""
    text = dumps(data, indent=indent) + "\n"
    if len(text) > MAX_BYTES:
        name = printable(os.fspath(path))
        raise LimitError(f"{name}: it would be past the limit of {MAX_BYTES:,} bytes for a file")
    write_file(path, text)
