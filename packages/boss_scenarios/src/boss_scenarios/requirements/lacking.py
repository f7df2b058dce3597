"""Putting what is lacking into words."""

from typing import NamedTuple

from boss_scenarios.requirements.hazards import Harmless
from boss_scenarios.requirements.samus import Samus, Tree
from boss_scenarios.requirements.situation import Open
from gamerules.requirements import AllOf, AnyOf, Named, describe

_WIDEST = 4_000


def lacking_words(lack: Tree) -> tuple[str, ...]:
    """Return each thing that an unmet tree lacks."""
    return Wording().words(lack)


def open_kinds(lack: Tree | None) -> tuple[str, ...]:
    """Return the open kinds in the branches that lack nothing else, in the order written."""
    match lack:
        case Open():
            return (lack.kind,)
        case Named():
            return open_kinds(lack.part)
        case AllOf() | AnyOf():
            found = [open_kinds(part) for part in lack.parts]
            if isinstance(lack, AnyOf) or all(found):
                return tuple(dict.fromkeys(kind for kinds in found for kind in kinds))
    return ()


class _Phrase(NamedTuple):
    text: str
    joint: str = ""
    """The word between its parts, if it is a group."""
    parts: tuple["_Phrase", ...] = ()

    @property
    def bracketed(self) -> str:
        return f"({self.text})" if self.parts else self.text


_IMPOSSIBLE = _Phrase(describe(AnyOf[Samus]()), "or")


class Wording:
    """Merges like groups, drops repeats, and names only the outermost of nested helpers.

    It remembers each part, since the lacks of many strats share theirs.
    """

    def __init__(self) -> None:
        # Each entry holds on to its tree, so that the id stays that tree's.
        self._known: dict[tuple[int, bool], tuple[_Phrase, Tree]] = {}

    def words(self, lack: Tree) -> tuple[str, ...]:
        """Return each thing that an unmet tree lacks."""
        whole = self._phrase(lack, in_helper=False)
        lines = (part.text for part in (whole.parts if whole.joint == "and" else [whole]))
        return tuple(line if len(line) <= _WIDEST else f"{line[:_WIDEST]}..." for line in lines)

    def _phrase(self, lack: Tree, *, in_helper: bool) -> _Phrase:
        if known := self._known.get(key := (id(lack), in_helper)):
            return known[0]
        match lack:
            case AllOf() | AnyOf():
                phrase = self._group(lack, in_helper)
            case Named():
                phrase = self._phrase(lack.part, in_helper=True)
                # A helper that is never met has nothing but its name to show.
                if not in_helper or phrase is _IMPOSSIBLE:
                    phrase = _Phrase(f"{lack.name} [{phrase.text}]")
            case _:
                phrase = _Phrase(describe(lack))
        self._known[key] = phrase, lack
        return phrase

    def _group(self, group: AllOf[Samus] | AnyOf[Samus], in_helper: bool) -> _Phrase:
        joint, members = "and" if isinstance(group, AllOf) else "or", dict[str, _Phrase]()
        for written in group.parts:
            if not isinstance(written, Harmless):
                phrase = self._phrase(written, in_helper=in_helper)
                for part in phrase.parts if phrase.joint == joint else [phrase]:
                    members[part.text] = part
        # `a or (a and b)` is `a`, and so is `a and (a or b)`.
        parts = [
            part
            for part in members.values()
            if not part.parts or not any(inner.text in members for inner in part.parts)
        ]
        if len(parts) < 2:
            return parts[0] if parts else _IMPOSSIBLE
        return _Phrase(f" {joint} ".join([part.bracketed for part in parts]), joint, tuple(parts))
