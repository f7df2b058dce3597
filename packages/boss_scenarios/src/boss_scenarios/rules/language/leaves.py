"""The leaves that fights rest on: a name held, ammo spent, and a kind that is not judged."""

from collections.abc import Iterable
from typing import Any

import attrs

from boss_scenarios.model.loadout import EXPANSIONS, Ammo
from boss_scenarios.rules.samus import Samus, Tree
from gamerules.requirements import AllOf, AnyOf, Condition, Leaf, Named, Not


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
        after = state.after(**{EXPANSIONS[self.ammo]: self.count})
        return () if after is None else (after,)

    def __str__(self) -> str:
        return f"{self.count} {self.ammo}"


@attrs.frozen
class Unjudged(Condition[Samus]):
    """A kind that a loadout does not decide. It keeps its argument, and is not met."""

    kind: str
    argument: Any

    def holds(self, state: Samus) -> bool:
        return False

    def __str__(self) -> str:
        return self.kind


def deciding_names(tree: Tree) -> frozenset[str] | None:
    """Return the names that settle a tree's ammo price, or None if anything else bears on it."""
    names, waiting, seen = set(), [tree], set()
    while waiting:
        part = waiting.pop()
        if id(part) in seen:
            continue
        seen.add(id(part))
        match part:
            case Holds():
                names.add(part.name)
            case AllOf() | AnyOf():
                waiting.extend(part.parts)
            case Named():
                waiting.append(part.part)
            case Not() if part.part.free:
                waiting.append(part.part)
            case SpendAmmo():
                pass
            case _:
                return None
    return frozenset(names)
