"""Minicons as match and roster files write them out."""

import functools
from collections.abc import Callable
from typing import Any

import cattrs

from gamerules.plumbing.documents import as_int, as_list, make_converter, read_items, read_keys
from gamerules.plumbing.names import Names
from minicon_sim.files.documents import limited
from minicon_sim.limits import MAX_LINEUP, MAX_ROSTER, MAX_SUMMON_DEPTH, MAX_TARGETS
from minicon_sim.model.minicons import (
    Minicon,
    Perk,
    Target,
    as_target,
    check_perk_count,
    nested_too_deep,
)
from minicon_sim.model.roster import Roster
from minicon_sim.model.types import TypeChart, TypeName, as_chart, as_type

_Hook = Callable[[Any, Any], object]


@functools.lru_cache(maxsize=32)
def converter_for(
    types: tuple[TypeName, ...], roster: Roster | None = None, depth: int = 0
) -> cattrs.Converter:
    """Return a converter for our formats, in a game with these types, or with any if none.

    It reads a lineup, in which a name may stand for a minicon of the roster, or with no roster a
    roster's own list. `depth` is the number of summons around what it reads.
    """
    converter, names = make_converter(), Names("type", {kind: kind for kind in types})

    def minicon(value: object) -> Minicon:
        if roster is not None and isinstance(value, str):
            return roster[value]
        return converter.structure(value, Minicon)

    def perk(value: object) -> Perk:
        read = converter.structure(value, Perk)
        if not (read.value or read.minicon):
            # Only a summon may leave its value out.
            read_keys(value, {"value": as_int}, required=["value"], ignore_unknown=True)
        return read

    def perks(items: object, _: object) -> tuple[Perk, ...]:
        check_perk_count(len(as_list(items)))
        return read_items(items, perk)

    def summoned(value: object, _: object) -> Minicon:
        if depth == MAX_SUMMON_DEPTH:
            raise nested_too_deep()
        return converter_for(types, None, depth + 1).structure(value, Minicon)

    most = MAX_ROSTER if roster is None else MAX_LINEUP
    hooks: dict[object, _Hook] = {
        TypeName: lambda name, _: names.find(name) if types else as_type(name),
        TypeChart | None: lambda rows, _: as_chart(rows),
        tuple[int | Target, ...]: lambda items, _: limited(items, MAX_TARGETS, read_target),
        tuple[Perk, ...]: perks,
        Minicon | None: summoned,
        tuple[Minicon, ...]: lambda items, _: limited(items, most, minicon),
    }
    converter.register_structure_hook_factory(hooks.__contains__, lambda kind: hooks[kind])
    return converter


def read_target(value: object) -> int | Target:
    """Return an index or a word."""
    is_word = isinstance(value, str) and value.strip()[:1].isalpha()
    return as_target(value if is_word else as_int(value))
