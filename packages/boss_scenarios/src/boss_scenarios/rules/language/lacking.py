"""Putting what is lacking into words."""

from boss_scenarios.rules.language.hazards import Harmless
from boss_scenarios.rules.language.leaves import NEVER
from boss_scenarios.rules.language.situation import Open
from boss_scenarios.rules.samus import Samus, Tree
from gamerules.requirements import AllOf, AnyOf, Named, describe

_WIDEST = 4_000


def lacking_words(lack: Tree) -> tuple[str, ...]:
    """Return each thing that an unmet tree lacks."""
    tidy = _Tidier().tidy(lack, in_helper=False)
    lines = map(describe, tidy.parts if isinstance(tidy, AllOf) else [tidy])
    return tuple(line if len(line) <= _WIDEST else f"{line[:_WIDEST]}..." for line in lines)


def open_kinds(lack: Tree) -> set[str]:
    """Return the open kinds in the branches that lack nothing else."""
    match lack:
        case Open():
            return {lack.kind}
        case Named():
            return open_kinds(lack.part)
        case AllOf() | AnyOf():
            found = [open_kinds(part) for part in lack.parts]
            if isinstance(lack, AnyOf) or all(found):
                return set[str]().union(*found)
    return set()


class _Tidier:
    """Merges like groups, drops repeats, and names only the outermost of nested helpers."""

    def __init__(self) -> None:
        self._inside: dict[int, Tree] = {}

    def tidy(self, lack: Tree, *, in_helper: bool) -> Tree:
        """Return a shorter tree that lacks the same."""
        match lack:
            case Named():
                if id(lack) not in self._inside:
                    self._inside[id(lack)] = self.tidy(lack.part, in_helper=True)
                inside = self._inside[id(lack)]
                # A helper that is never met has nothing but its name to show.
                return inside if in_helper and inside != NEVER else Named(lack.name, inside)
            case AllOf() | AnyOf():
                parts = self._members(lack, in_helper)
                return parts[0] if len(parts) == 1 else type(lack)(parts)
            case _:
                return lack

    def _members(self, group: AllOf[Samus] | AnyOf[Samus], in_helper: bool) -> list[Tree]:
        members: list[Tree] = []
        for written in group.parts:
            part = self.tidy(written, in_helper=in_helper)
            if isinstance(part, AllOf | AnyOf) and type(part) is type(group):
                members += part.parts
            elif not isinstance(part, Harmless):
                members.append(part)
        distinct = {describe(part): part for part in members}
        # `a or (a and b)` is `a`, and so is `a and (a or b)`.
        return [
            part
            for part in distinct.values()
            if not isinstance(part, AllOf | AnyOf)
            or distinct.keys().isdisjoint(map(describe, part.parts))
        ]
