"""The plainest leaves: a name held, a fixed cost, equipment switched off, and what is never met."""

import abc
from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

import attrs

from boss_scenarios.model.resources import AMMO_FIELD, Ammo, Resources
from boss_scenarios.requirements.samus import Context, Linked, Samus, Tree
from gamerules.requirements import AllOf, AnyOf, Condition, Leaf, Named, Not

ALWAYS: Tree = AllOf()
NEVER: Tree = AnyOf()

Step: TypeAlias = Callable[[Samus], Sequence[Samus]]
"""Returns the states that paying something can leave: none if it is not met."""

Settled: TypeAlias = bool | Resources | Step
"""What something comes to in one context: met or not from any state, a fixed cost, or a step."""


class Element(Leaf[Samus]):
    """A leaf of this language."""

    __slots__ = ()

    @abc.abstractmethod
    def outcomes(self, state: Samus) -> Sequence[Samus]:
        """Return the states that can follow."""

    @property
    def gives(self) -> bool:
        """Whether paying it may be better than paying nothing."""
        return False

    @property
    def fragile(self) -> bool:
        """Whether a greater capacity may make it fail."""
        return False

    def names(self, linked: Linked) -> frozenset[str]:
        """Return the items, techs and flags that bear on it."""
        return frozenset()

    def settle(self, context: Context) -> Settled:
        """Return what it comes to for all who have the context's `names`, at any capacity.

        The context has none but those, and the least capacities that go with them.
        """
        return self.outcomes


class Check(Condition[Samus], Element):
    """An element that only looks at Samus."""

    __slots__ = ()

    def outcomes(self, state: Samus) -> Sequence[Samus]:
        return (state,) if self.holds(state) else ()


class Fact(Check):
    """An element that the context decides, whatever resources she has left."""

    __slots__ = ()

    @abc.abstractmethod
    def settle(self, context: Context) -> bool:
        """Return whether it is met."""

    def holds(self, state: Samus) -> bool:
        return self.settle(state.context)


@attrs.frozen
class Holds(Fact):
    """An item is held and switched on, or a tech is enabled."""

    name: str

    def settle(self, context: Context) -> bool:
        return self.name in context.loadout.held

    def holds(self, state: Samus) -> bool:
        return self.name in state.context.loadout.held

    def __str__(self) -> str:
        return self.name


class Flag(Holds):
    """A game flag is set: in the loadout, unless a route knows better."""

    __slots__ = ()


@attrs.frozen
class Shortfall(Fact):
    """Something that is never met, in words: an undefined name, or what another leaf lacks."""

    words: str

    def settle(self, context: Context) -> bool:
        return False

    def __str__(self) -> str:
        return self.words


@attrs.frozen
class SpendAmmo(Element):
    """Ammo is spent."""

    ammo: Ammo
    count: int

    @property
    def cost(self) -> Resources:
        """The ammo that it takes."""
        return Resources(**{AMMO_FIELD[self.ammo]: self.count})

    def names(self, linked: Linked) -> frozenset[str]:
        return frozenset([self.ammo.value])

    def settle(self, context: Context) -> Settled:
        return self.cost if self.ammo.value in context.loadout.held else not self.count

    def outcomes(self, state: Samus) -> Sequence[Samus]:
        return state.paying(self.cost)

    def lacking(self, state: Samus) -> Tree:
        return Shortfall(f"{self} (has {state.resources.ammo(self.ammo)})")

    def __str__(self) -> str:
        return f"{self.count} {self.ammo}"


@attrs.frozen
class SwitchOff(Element):
    """An item is switched off, until the `SwitchOn` that ends the requirement."""

    item: str

    @property
    def gives(self) -> bool:
        return True

    def outcomes(self, state: Samus) -> Sequence[Samus]:
        return (state._replace(context=state.context.without(self.item)),)

    def __str__(self) -> str:
        return f"switching off {self.item}"


@attrs.frozen
class SwitchOn(Element):
    """Every item is switched back on."""

    def outcomes(self, state: Samus) -> Sequence[Samus]:
        return (state._replace(context=state.context.equipped),)

    def __str__(self) -> str:
        return "switching everything on"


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


def needed_names(tree: Tree) -> frozenset[str]:
    """Return the names that a tree asks for outside any choice."""
    match tree:
        case Holds():
            return frozenset([tree.name])
        case Named():
            return needed_names(tree.part)
        case AllOf():
            return frozenset().union(*map(needed_names, tree.parts))
    return frozenset()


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
            case Element() if part.free and not isinstance(part, Check):
                # It changes only a route's situation.
                pass
            case _:
                return None
    return frozenset(names)
