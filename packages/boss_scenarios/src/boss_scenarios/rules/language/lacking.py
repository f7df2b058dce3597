"""Putting what is lacking into words."""

from collections.abc import Iterator

from boss_scenarios.rules.language.hazards import Harmless
from boss_scenarios.rules.language.leaves import Open
from boss_scenarios.rules.samus import Samus, Tree
from gamerules.requirements import AllOf, AnyOf, Named, describe


def lacking_words(lack: Tree) -> tuple[str, ...]:
    """Return each thing that an unmet tree lacks."""
    tidy = _tidy(lack)
    return tuple(map(describe, tidy.parts if isinstance(tidy, AllOf) else [tidy]))


def open_kinds(lack: Tree) -> list[str] | None:
    """Return the open kinds in the branches that lack nothing else, or None if none is such."""
    match lack:
        case Open():
            return [lack.kind]
        case Named():
            return open_kinds(lack.part)
        case AllOf() | AnyOf():
            found = [kinds for part in lack.parts if (kinds := open_kinds(part))]
            if found and (isinstance(lack, AnyOf) or len(found) == len(lack.parts)):
                return [kind for kinds in found for kind in kinds]
    return None


def _tidy(lack: Tree) -> Tree:
    """Return the tree with like groups merged, and without repeats or hopeless alternatives."""
    match lack:
        case Named():
            return Named(lack.name, _tidy(lack.part))
        case AllOf() | AnyOf():
            parts = list({describe(part): part for part in _members(lack)}.values())
            return parts[0] if len(parts) == 1 else type(lack)(parts)
        case _:
            return lack


def _members(group: AllOf[Samus] | AnyOf[Samus]) -> Iterator[Tree]:
    for part in map(_tidy, group.parts):
        if isinstance(part, AllOf | AnyOf) and type(part) is type(group):
            yield from part.parts
        elif not isinstance(part, Harmless):
            yield part
