"""The plainest leaves: a name held, ammo spent, what is never met, and what is left open."""

from collections.abc import Iterable, Iterator
from typing import Any

import attrs

from boss_scenarios.model.loadout import EXPANSIONS, State
from boss_scenarios.model.resources import Ammo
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
        after = state.after(**{EXPANSIONS[self.ammo]: self.count})
        return () if after is None else (after,)

    def lacking(self, state: Samus) -> Tree:
        return Shortfall(f"{self} (has {getattr(state, EXPANSIONS[self.ammo])})")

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
    """An element that a loadout does not decide. It keeps its argument for the caller's judge."""

    kind: str
    argument: Any

    def outcomes(self, state: Samus) -> Iterable[Samus]:
        if (inquiry := state.context.inquiry) is None:
            return ()
        if inquiry.judge and state.context.stand_in:
            # A judge is shown real states only. The most that it could do is to refill everything.
            return (Samus(*state.context.loadout.capacity, state.context),)
        inquiry.spend(10 if inquiry.judge else 1)
        match inquiry.judge and inquiry.judge(self.kind, self.argument, state.state):
            case None:
                inquiry.open_kinds[self.kind] = None
                return (state,) if inquiry.hopeful else ()
            case bool(met):
                return (state,) if met else ()
            case State() as left:
                state.context.loadout.check(left)
                return (Samus._make((*attrs.astuple(left), state.context)),)
            case answer:
                raise TypeError(f"a judge returns True, False, a State or None, not {answer!r}")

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
