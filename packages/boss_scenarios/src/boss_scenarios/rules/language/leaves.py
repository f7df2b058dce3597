"""The plainest leaves: a name held, ammo spent, what is never met, and what is left open."""

from collections.abc import Iterable, Iterator
from typing import Any

import attrs

from boss_scenarios.model.resources import AMMO_FIELD, Ammo, Resources
from boss_scenarios.rules.samus import Samus, Tree
from gamerules.plumbing.text import show
from gamerules.requirements import AllOf, AnyOf, Condition, Leaf, Named, Not

_WIDEST_ARGUMENT = 200

ALWAYS: Tree = AllOf()
NEVER: Tree = AnyOf()


@attrs.frozen
class Holds(Condition[Samus]):
    """An item is held, a flag is set, or a tech is enabled."""

    name: str

    def holds(self, state: Samus) -> bool:
        return self.name in state.context.loadout.held

    def __str__(self) -> str:
        return self.name


@attrs.frozen
class SpendAmmo(Leaf[Samus]):
    """Ammo is spent."""

    ammo: Ammo
    count: int

    def outcomes(self, state: Samus) -> Iterable[Samus]:
        return state.paying(Resources(**{AMMO_FIELD[self.ammo]: self.count}))

    def lacking(self, state: Samus) -> Tree:
        return Shortfall(f"{self} (has {state.resources.ammo(self.ammo)})")

    def __str__(self) -> str:
        return f"{self.count} {self.ammo}"


@attrs.frozen
class Shortfall(Condition[Samus]):
    """Something that is never met, in words: an undefined name, or what another leaf lacks."""

    words: str

    def holds(self, state: Samus) -> bool:
        return False

    def __str__(self) -> str:
        return self.words


@attrs.frozen
class Open(Leaf[Samus]):
    """An element that a loadout does not decide. It fails unless a search decides it."""

    kind: str
    argument: Any

    def outcomes(self, state: Samus) -> Iterable[Samus]:
        return ()

    def __str__(self) -> str:
        return f"{self.kind} {_spelt(self.argument)[:_WIDEST_ARGUMENT]}".rstrip()


def _spelt(argument: object) -> str:
    match argument:
        case dict():
            pairs = ", ".join(f"{key} {_spelt(value)}" for key, value in argument.items())
            return pairs and f"({pairs})"
        case tuple():
            return "/".join(map(_spelt, argument))
        case _:
            return show(argument)


def parts_of(tree: Tree) -> Iterator[Tree]:
    """Yield a tree and each part within it. One that is shared comes once."""
    waiting, seen = [tree], set()
    while waiting:
        part = waiting.pop()
        if id(part) not in seen:
            seen.add(id(part))
            yield part
            if isinstance(part, AllOf | AnyOf):
                waiting.extend(part.parts)
            elif isinstance(part, Named | Not):
                waiting.append(part.part)


def deciding_names(tree: Tree) -> frozenset[str] | None:
    """Return the names that settle a tree's ammo price, or None if anything else bears on it."""
    names = set()
    for part in parts_of(tree):
        match part:
            case Holds():
                names.add(part.name)
            case Not() if part.part.free:
                pass
            case AllOf() | AnyOf() | Named() | SpendAmmo() | Shortfall():
                pass
            case _:
                return None
    return frozenset(names)
